import BipackCore
import CFFmpeg

/// One file of video, sound or both. It encodes pictures and samples, and also takes packets that were encoded earlier
/// or are copied from a source.
///
/// The video is a run of segments. Each has an encoder of its own, so it begins with a key frame and needs no other.
package final class MovieWriter: MediaWriter {
    private let container: Container
    private let muxer: Muxer
    private let streams: MovieStreams
    /// These two give the streams their headers. The video's also encodes the first segment that is drawn.
    private let video: VideoEncoder?
    private var sound: SoundEncoder?
    private var videoStream: Muxer.Stream?
    private var soundStream: Muxer.Stream?
    private var subtitles: [SubtitleWriter] = []
    /// Nil unless some of the video is copied.
    private var splicer: Splicer?
    private var segmentStart = 0
    private var hasEncodedVideo = false
    /// Nil until the current segment has been given a picture.
    private var segmentEncoder: VideoEncoder?
    /// Nil if the sound comes as samples.
    private var encodedSound: PacketQueue?
    /// The sound that has been encoded ahead of the video, whose encoder holds frames back for longer.
    private var earlySound: ArraySlice<Packet> = []

    package init(_ container: Container, streams: MovieStreams) throws {
        let muxer = try Muxer(format: container.muxer)
        self.muxer = muxer
        self.container = container
        self.streams = streams
        video = try streams.video.map { try VideoEncoder($0, flags: muxer.encoderFlags) }
        try addVideoStream()
        try addSoundStream()
        try annotate()
    }

    package func begin(_ path: String, staging: Staging) throws {
        let options = indexRoom.map { ["moov_size": "\($0)"] } ?? container.muxerOptions
        try muxer.begin(staging.create(path, with: FFmpegOutput.init), options: options)
    }

    package func beginSegment(at frame: Int) throws {
        try flushSegment()
        segmentStart = frame
    }

    package func write(_ picture: Picture?, sound samples: [StereoSample]) throws {
        if let picture, let track = streams.video {
            let running = segmentEncoder ?? (hasEncodedVideo ? nil : video)
            let encoder = try running ?? VideoEncoder(track, flags: muxer.encoderFlags)
            segmentEncoder = encoder
            hasEncodedVideo = true
            try writeVideo(encoder.encode(picture))
        }
        try encodeSound(samples)
    }

    package func finish() throws {
        try flushSegment()
        try encodeSound(nil)
        try writeOtherStreams(upTo: nil)
        try muxer.finish()
    }

    private var indexRoom: Int? {
        guard container.isQuickTimeFamily, let copied = streams.copiedVideo else { return nil }
        let peakPacketRate =
            if case .copied(let copy) = streams.sound { copy.peakPacketRate } else { sound?.peakPacketRate ?? 0 }
        return IndexRoom.bytes(
            for: copied, soundPacketRate: peakPacketRate, headerBytes: muxer.headerBytes,
            annotations: streams.annotations)
    }

    private func addVideoStream() throws {
        if let copied = streams.copiedVideo {
            let splicer = try Splicer(copied.splice, times: copied.times, encoder: video)
            self.splicer = splicer
            videoStream = try muxer.addStream(
                splicer.parameters, timeBase: copied.times.timeBase, rate: copied.times.rate,
                tag: copied.splice.format.tag(in: container))
        } else if let video {
            videoStream = try muxer.addStream(for: video.encoder, tag: streams.video?.settings.tag)
        }
        try videoStream.map(describe)
    }

    private func describe(_ stream: Muxer.Stream) throws {
        if let format = streams.copiedVideo?.splice.format ?? streams.video?.matched {
            try muxer.orient(stream, as: format)
        }
        for (type, bytes) in streams.hdr.sideData {
            try muxer.add(sideData: bytes, ofType: type, to: stream)
        }
        // Every frame has Dolby Vision data of its own, which an encoded one lacks.
        if streams.video == nil, let record = streams.copiedVideo?.splice.format.dolbyVision {
            try muxer.add(sideData: record, ofType: AV_PKT_DATA_DOVI_CONF, to: stream)
        }
    }

    private func annotate() throws {
        let annotations = streams.annotations
        try streams.date.map { try muxer.tag("creation_time", $0) }
        try muxer.annotate(with: annotations, in: container)
        subtitles = try (container.holdsSubtitles ? annotations.subtitles : []).map {
            try SubtitleWriter($0, in: container, muxer: muxer)
        }
    }

    private func addSoundStream() throws {
        switch streams.sound {
        case .encoded(let settings):
            let sound = try SoundEncoder(settings, flags: muxer.encoderFlags)
            self.sound = sound
            soundStream = try muxer.addStream(for: sound.encoder)
        case .copied(let copy):
            let copier = try SoundCopier(copy)
            soundStream = try muxer.addStream(copier.parameters, timeBase: copier.timeBase)
            try useEncodedSound(PacketPrefetcher(isThreaded: streams.isThreaded, read: copier.next).next)
        case nil:
            break
        }
    }

    private func flushSegment() throws {
        try writeVideo(segmentEncoder.take()?.encode(nil) ?? [])
    }

    /// The packets' times count frames from the start of their segment.
    private func writeVideo(_ packets: [Packet], copiedFrom source: StreamHeader? = nil) throws {
        guard let videoStream else { return }
        for packet in packets {
            packet.delay(by: segmentStart)
            try splicer?.splice(packet, from: source, segmentStart: segmentStart)
            try writeOtherStreams(upTo: Rational(packet.dts ?? 0) * videoStream.timeBase)
            try muxer.write([packet], to: videoStream)
        }
    }

    private func encodeSound(_ samples: [StereoSample]?) throws {
        guard let sound, let soundStream, encodedSound == nil else { return }
        earlySound += try sound.encode(samples)
        if videoStream == nil {
            try writeSound(upTo: nil, to: soundStream)
        }
    }

    /// - Parameter end: In seconds. Nil writes all that is left.
    private func writeOtherStreams(upTo end: Rational?) throws {
        if let soundStream {
            try writeSound(upTo: end, to: soundStream)
        }
        for index in subtitles.indices {
            try subtitles[index].write(upTo: end, to: muxer)
        }
    }

    private func writeSound(upTo end: Rational?, to soundStream: Muxer.Stream) throws {
        let lastTick = end.map { ($0 / soundStream.timeBase).floor } ?? .max
        while let packet = earlySound.first, packet.pts ?? 0 <= lastTick {
            try muxer.write([earlySound.removeFirst()], to: soundStream)
        }
        while let packet = encodedSound?.first, packet.pts ?? 0 <= lastTick {
            try muxer.write([packet], to: soundStream)
            try encodedSound?.advance()
        }
    }
}

/// Packets that are encoded apart from the movie, or copied, and then written into it.
extension MovieWriter {
    /// Video packets fit this movie if their encoder had the same identity.
    package var videoIdentity: [String] {
        (video?.encoder.identity ?? []) + (streams.video?.matched.map { ["\($0)"] } ?? [])
    }

    /// The same for sound. Nil if the movie encodes none.
    package var soundIdentity: [String]? { sound?.encoder.identity }

    /// An encoder for one segment. Nil ends the segment, and gives the last packets.
    package func newVideoEncoder() throws -> (Picture?) throws -> [Packet] {
        let encoder = try streams.video.map { try VideoEncoder($0, flags: muxer.encoderFlags) }
        return { try encoder?.encode($0) ?? [] }
    }

    /// An encoder for the whole sound. Nil ends it, and gives the last packets.
    package func newSoundEncoder() throws -> ([StereoSample]?) throws -> [Packet] {
        guard case .encoded(let settings) = streams.sound else { return { _ in [] } }
        return try SoundEncoder(settings, flags: muxer.encoderFlags).encode
    }

    /// Adds a packet to the current segment.
    ///
    /// - Parameter reader: Where it was copied from; nil if one of this movie's encoders made it.
    package func write(video packet: Packet, from reader: GOPReader? = nil) throws {
        try writeVideo([packet], copiedFrom: reader?.header)
    }

    /// Takes the sound from packets and not from samples. They are written in step with the video.
    package func useEncodedSound(_ next: @escaping PacketReader) throws { encodedSound = try PacketQueue(next) }
}
