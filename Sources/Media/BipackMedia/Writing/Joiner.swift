import BipackCore
import CFFmpeg

/// Makes one movie of packets that were encoded apart: segments of video, and the sound of the whole.
///
/// Its own encoders get no frame. They are opened for their headers, which every piece's encoder shares.
package final class Joiner {
    /// A packet as bytes.
    package typealias Record = [UInt8]

    package let track: VideoTrack
    private let soundRecipe: SoundRecipe?
    private let movie: MovieWriter
    private var nextSound: () throws -> Record? = { nil }
    private var waitingSound: Packet?

    package init(_ container: Container, video: VideoTrack, sound: SoundRecipe?) throws {
        track = video
        soundRecipe = sound
        movie = try MovieWriter(container, video: video, sound: sound)
    }

    /// Pieces fit this movie if they were encoded under the same.
    package var videoIdentity: [String] { movie.video?.encoder.identity ?? [] }
    /// Nil if it has no sound.
    package var soundIdentity: [String]? { movie.sound?.encoder.identity }

    /// An encoder for one segment, which so begins with a key frame and needs no other. Nil ends it.
    package func newVideoEncoder() throws -> (Picture?) throws -> [Record] {
        let encoder = try VideoEncoder(track, flags: movie.muxer.encoderFlags)
        return { try encoder.encode($0).map(\.record) }
    }

    package func newSoundEncoder() throws -> ([StereoSample]?) throws -> [Record] {
        let encoder = try soundRecipe.map { try SoundEncoder($0, flags: movie.muxer.encoderFlags) }
        return { try encoder?.encode($0).map(\.record) ?? [] }
    }

    package func begin(_ path: String, staging: Staging) throws { try movie.begin(path, staging: staging) }

    /// - Parameter next: Gives the sound's packets, and then nil. They are written in step with the video.
    package func setSound(_ next: @escaping () throws -> Record?) throws {
        nextSound = next
        waitingSound = try next().map(Packet.init)
    }

    /// - Parameter firstFrame: Where the packet's segment begins in the movie.
    package func write(_ record: Record, firstFrame: Int) throws {
        guard let encoder = movie.video?.encoder else { return }
        let packet = try Packet(record: record)
        packet.raw.pointee.pts = packet.pts.map { Int64($0 + firstFrame) } ?? BIPACK_NOPTS
        packet.raw.pointee.dts = packet.dts.map { Int64($0 + firstFrame) } ?? BIPACK_NOPTS
        try writeSound(upTo: track.rate.instant(ofFrame: packet.dts ?? 0))
        try movie.muxer.write([packet], from: encoder)
    }

    package func finish() throws {
        try writeSound(upTo: nil)
        try movie.muxer.finish()
    }

    private func writeSound(upTo end: Rational?) throws {
        guard let encoder = movie.sound?.encoder else { return }
        let rate = Int(encoder.context.pointee.sample_rate)
        while let packet = waitingSound, end.map({ Rational(packet.pts ?? 0, rate) <= $0 }) ?? true {
            try movie.muxer.write([packet], from: encoder)
            waitingSound = try nextSound().map(Packet.init)
        }
    }
}
