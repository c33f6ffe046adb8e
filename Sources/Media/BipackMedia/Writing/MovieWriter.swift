import BipackCore

/// One file of video, sound or both. It encodes pictures and samples, and also takes packets that were encoded earlier.
///
/// The video is a run of segments. Each has an encoder of its own, so it begins with a key frame and needs no other.
package final class MovieWriter: MediaWriter {
    private let container: Container
    private let muxer: Muxer
    private let track: VideoTrack?
    private let soundSettings: SoundEncoderSettings?
    /// These two give the streams their headers. The video's also encodes the first segment, if that is not cached.
    private let video: VideoEncoder?
    private let sound: SoundEncoder?
    private var segmentStart = 0
    /// Nil until the current segment has been given a picture.
    private var segmentEncoder: VideoEncoder?
    /// Nil if the sound comes as samples.
    private var encodedSound: PacketQueue?

    package init(_ container: Container, video: VideoTrack?, sound: SoundEncoderSettings?) throws {
        let muxer = try Muxer(format: container.muxer)
        self.muxer = muxer
        self.container = container
        track = video
        soundSettings = sound
        self.video = try video.map { try VideoEncoder($0, flags: muxer.encoderFlags) }
        self.sound = try sound.map { try SoundEncoder($0, flags: muxer.encoderFlags) }
        if let encoder = self.video?.encoder {
            try muxer.addStream(for: encoder, tag: video?.settings.tag)
        }
        if let encoder = self.sound?.encoder {
            try muxer.addStream(for: encoder)
        }
    }

    package func begin(_ path: String, staging: Staging) throws {
        try muxer.begin(staging.create(path, with: FFmpegOutput.init), options: container.muxerOptions)
    }

    package func beginSegment(at frame: Int) throws {
        try flushSegment()
        segmentStart = frame
    }

    package func write(_ picture: Picture?, sound samples: [StereoSample]) throws {
        if let picture, let track {
            let running = segmentEncoder ?? (segmentStart == 0 ? video : nil)
            let encoder = try running ?? VideoEncoder(track, flags: muxer.encoderFlags)
            segmentEncoder = encoder
            try writeVideo(encoder.encode(picture))
        }
        try encodeSound(samples)
    }

    package func finish() throws {
        try flushSegment()
        try encodeSound(nil)
        try writeEncodedSound(upTo: nil)
        try muxer.finish()
    }

    private func flushSegment() throws {
        try writeVideo(segmentEncoder.take()?.encode(nil) ?? [])
    }

    /// The packets' times count from the start of their segment.
    private func writeVideo(_ packets: [Packet]) throws {
        guard let track, let video else { return }
        for packet in packets {
            packet.delay(by: segmentStart)
            try writeEncodedSound(upTo: track.rate.instant(ofFrame: packet.dts ?? 0))
            try muxer.write([packet], from: video.encoder)
        }
    }

    private func encodeSound(_ samples: [StereoSample]?) throws {
        guard let sound, encodedSound == nil else { return }
        try muxer.write(sound.encode(samples), from: sound.encoder)
    }

    /// - Parameter end: In seconds. Nil writes all that is left.
    private func writeEncodedSound(upTo end: Rational?) throws {
        guard let encoder = sound?.encoder else { return }
        let rate = Int(encoder.context.pointee.sample_rate)
        while let packet = encodedSound?.first, end.map({ Rational(packet.pts ?? 0, rate) <= $0 }) ?? true {
            try muxer.write([packet], from: encoder)
            try encodedSound?.advance()
        }
    }
}

/// Packets that are encoded apart from the movie, kept, and written into it later.
extension MovieWriter {
    /// Video packets fit this movie if their encoder had the same identity.
    package var videoIdentity: [String] { video?.encoder.identity ?? [] }
    /// The same for sound. Nil if the movie has none.
    package var soundIdentity: [String]? { sound?.encoder.identity }

    /// An encoder for one segment. Nil ends the segment, and gives the last packets.
    package func newVideoEncoder() throws -> (Picture?) throws -> [PacketRecord] {
        let encoder = try track.map { try VideoEncoder($0, flags: muxer.encoderFlags) }
        return { try encoder?.encode($0).map(\.record) ?? [] }
    }

    /// An encoder for the whole sound. Nil ends it, and gives the last packets.
    package func newSoundEncoder() throws -> ([StereoSample]?) throws -> [PacketRecord] {
        let encoder = try soundSettings.map { try SoundEncoder($0, flags: muxer.encoderFlags) }
        return { try encoder?.encode($0).map(\.record) ?? [] }
    }

    /// Adds a packet to the current segment.
    package func write(video record: PacketRecord) throws { try writeVideo([Packet(record: record)]) }

    /// Takes the sound from packets and not from samples. They are written in step with the video.
    package func useEncodedSound(_ next: @escaping PacketReader) throws { encodedSound = try PacketQueue(next) }
}
