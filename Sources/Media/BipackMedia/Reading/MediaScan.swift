import BipackCore
import CFFmpeg

/// One pass over a file's packets, which finds its tracks and all their times.
struct MediaScan {
    private(set) var picture: PictureTrack?
    private(set) var sound: SoundTrack?
    private(set) var copyableVideo: Result<CopyableVideo, CopyObstacle>?
    private(set) var copyableSound: CopyableSound?
    let date: String?

    init(_ path: String, warnings: Warnings, cancellation: Cancellation?) throws {
        let demuxer = try Demuxer(path)
        date = demuxer.date
        // Cover art is a video stream too.
        let pictureStream = Self.streams(of: AVMEDIA_TYPE_VIDEO, in: demuxer).first {
            !$0.has(AV_DISPOSITION_ATTACHED_PIC)
        }
        let soundStreams = Self.streams(of: AVMEDIA_TYPE_AUDIO, in: demuxer)
        let pictures = try within(path) { try pictureStream.map(Self.checkedSize).map(TrackScan.init(pictures:)) }
        // Phones add spatial tracks that FFmpeg has no decoder for.
        let sounds = soundStreams.lazy.compactMap { try? TrackScan(sound: $0) }.first

        let end = try Self.read(demuxer, into: [pictures, sounds].compactMap { $0 }, cancellation: cancellation)
        picture = try within(path) { try pictures.map { try PictureTrack($0, of: demuxer, warnings: warnings) } }
        sound = sounds.flatMap(SoundTrack.init)

        if let pictures, let first = pictures.firstFrame, let picture {
            copyableVideo = Result { () throws(CopyObstacle) in
                try CopyableVideo(pictures, first: first, track: picture)
            }
        }
        copyableSound = try sounds.flatMap { try CopyableSound($0, container: demuxer.format) }
        guard picture != nil || sound != nil else {
            throw Problem.failed(path, "has no picture or sound that can be decoded")
        }
        if sound == nil, let lost = soundStreams.first, sounds?.stamps.isEmpty != true {
            warnings.add(path, "its \(lost.codecName) sound cannot be decoded, and is left out")
        }
        if Self.isCutShort(demuxer, readUntil: end) {
            warnings.add(path, "is cut short or damaged; only its first \(end.short) s can be read")
        }
    }

    /// The default stream first.
    private static func streams(of type: AVMediaType, in demuxer: Demuxer) -> [Demuxer.Stream] {
        let streams = demuxer.streams.filter { $0.codec.codec_type == type }
        return streams.filter { $0.has(AV_DISPOSITION_DEFAULT) } + streams.filter { !$0.has(AV_DISPOSITION_DEFAULT) }
    }

    private static func checkedSize(_ stream: Demuxer.Stream) throws -> Demuxer.Stream {
        try Limits.check(source: PixelSize(Int(stream.codec.width), Int(stream.codec.height)))
        return stream
    }

    /// Returns the time, in seconds, at which the last packet of any stream ends.
    private static func read(_ demuxer: Demuxer, into tracks: [TrackScan], cancellation: Cancellation?) throws
        -> Double
    {
        let secondsPerTick = demuxer.streams.map(\.timeBase.double)
        var end = 0.0
        while let packet = try demuxer.nextPacket() {
            try cancellation?.check()
            try tracks.first { $0.stream.index == packet.stream }?.take(packet)
            if let pts = packet.pts, packet.stream < secondsPerTick.count {
                end = max(end, Double(pts + (packet.duration ?? 0)) * secondsPerTick[packet.stream])
            }
            // What follows a still's first picture is a thumbnail, a depth map or the like.
            if demuxer.isStill { break }
        }
        for track in tracks {
            try track.finish(reading: demuxer.file.name)
        }
        return end
    }

    private static func isCutShort(_ demuxer: Demuxer, readUntil end: Double) -> Bool {
        let indexPassesEnd = demuxer.streams.contains { stream in
            let last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1)
            return last.map { $0.pointee.pos > demuxer.file.status.byteCount - Int($0.pointee.size) } ?? false
        }
        let endsEarly = demuxer.format == "matroska" && end < (demuxer.declaredDuration ?? 0) - 0.5
        return indexPassesEnd || endsEarly || demuxer.stoppedAtDamage
    }
}
