import BipackCore
import CFFmpeg

/// Finds a file's tracks and all their times.
struct MediaScan {
    /// More than any recorder writes. Each takes a decoder.
    private static let mostSoundTracks = 64

    private(set) var picture: PictureTrack?
    private(set) var alpha: AlphaTrack?
    /// In the order of the file, with nil for one that cannot be decoded.
    private(set) var sounds: [SoundTrack?] = []
    /// The number of the default one among those that can.
    private(set) var defaultSound: Int?
    /// Nil unless all the video's data had to be read.
    private(set) var copyableVideo: Result<CopyableVideo, CopyObstacle>?
    let date: String?
    let timecode: String?
    let hasChapters: Bool
    let hasSubtitles: Bool

    init(_ path: String, warnings: Warnings, cancellation: Cancellation?, memory: (any ScanMemory)?) throws {
        let demuxer = try Demuxer(path)
        date = demuxer.date
        timecode = demuxer.timecode
        hasChapters = demuxer.hasChapters
        hasSubtitles = demuxer.streams.contains { $0.isSubtitles }
        let sequence = AVIFSequence(of: demuxer)
        let pictures = try within(path) {
            try (sequence?.color ?? Self.pictureStream(of: demuxer)).map(Self.pictureScan)
        }
        let alphas = try within(path) { try sequence?.alpha.map(Self.pictureScan) }
        let soundStreams = Array(
            demuxer.streams.filter { $0.isSound }.prefix(Self.mostSoundTracks))
        // Phones add spatial tracks that FFmpeg has no decoder for.
        let soundScans = soundStreams.map { try? TrackScan($0) }
        let pass = PacketPass(
            demuxer: demuxer, tracks: ([pictures, alphas] + soundScans).compactMap { $0 }, cancellation: cancellation)
        var inspection: VideoInspection?
        let damage = try Self.read(pass, memory: memory, inspecting: pictures, into: &inspection)
        if demuxer.mayJump {
            Self.closeJumps(of: pictures, and: soundScans.compactMap { $0 })
        }
        for track in pass.tracks {
            try track.finish(reading: path)
        }
        let track = { (scan: TrackScan) in try within(path) { try PictureTrack(scan, of: demuxer, warnings: warnings) }
        }
        picture = try pictures.map(track)
        alpha = try alphas.map { AlphaTrack(track: try track($0), isPremultiplied: sequence?.isPremultiplied == true) }
        copyableVideo = picture.flatMap { inspection?.video(of: $0) }
        sounds = try soundScans.map { try $0.flatMap { try SoundTrack($0, container: demuxer.format) } }
        let decodable = sounds.indices.filter { sounds[$0] != nil }
        defaultSound = decodable.first { soundStreams[$0].has(AV_DISPOSITION_DEFAULT) } ?? decodable.first
        guard picture != nil || defaultSound != nil else {
            throw Problem.failed(path, "has no picture or sound that can be decoded")
        }
        if defaultSound == nil, let lost = soundScans.firstIndex(where: { $0?.stamps.isEmpty != true }) {
            try MemoryCap.ruleOut()
            warnings.add(path, "its \(soundStreams[lost].codecName) sound cannot be decoded, and is left out")
        }
        if let damage {
            try MemoryCap.ruleOut()
            warnings.add(path, damage)
        }
    }

    /// The default one, or else the first.
    private static func pictureStream(of demuxer: Demuxer) -> Demuxer.Stream? {
        let streams = demuxer.streams.filter {
            $0.isVideo && !$0.isCoverArt
        }
        return streams.first { $0.has(AV_DISPOSITION_DEFAULT) } ?? streams.first
    }

    private static func pictureScan(of stream: Demuxer.Stream) throws -> TrackScan {
        try Limits.check(source: PixelSize(Int(stream.codec.width), Int(stream.codec.height)))
        return try TrackScan(stream)
    }

    /// Fills the tracks, from the memory if it has them, and returns the warning about the file's damage. Video that
    /// must be read through is inspected on the way.
    private static func read(
        _ pass: PacketPass, memory: (any ScanMemory)?, inspecting pictures: TrackScan?,
        into inspection: inout VideoInspection?
    ) throws -> String? {
        let file = pass.demuxer.file
        guard !pass.demuxer.isIndexed, !pass.demuxer.isStill else { return try pass.readAll { _ in }.damage }
        if let log = memory?.records(of: file.name, status: file.status).map(PacketLog.init) {
            try pass.readOpening(andRestore: log)
            return log.damage
        }
        inspection = pictures.map { VideoInspection(of: $0.stream) }
        let log = try pass.readAll { inspection?.take($0) }
        if !MemoryCap.mayHaveRefused() {
            memory?.keep(log.records, of: file.name, status: file.status)
        }
        return log.damage
    }

    private static func closeJumps(of pictures: TrackScan?, and sounds: [TrackScan]) {
        let jumps = pictures?.closeJumps(following: nil, beside: sounds.first)
        for sound in sounds {
            // Where the sound alone pauses, the picture has not been moved, and goes on through the gap.
            _ = sound.closeJumps(following: jumps, beside: jumps?.jumps.isEmpty == true ? pictures : nil)
        }
    }
}
