import BipackCore
import CFFmpeg

/// Encodes sound and decodes it again, to learn what a lossy codec makes of it.
package final class SoundRoundTrip {
    private let encoder: SoundEncoder
    private let decoder: Decoder
    private var downmix: Downmix?

    package init(_ settings: SoundEncoderSettings) throws {
        encoder = try SoundEncoder(settings, flags: AV_CODEC_FLAG_GLOBAL_HEADER)
        decoder = try Decoder(for: encoder.encoder)
    }

    /// What is heard so far. Nil ends the sound, and gives the rest.
    package func heard(of samples: [StereoSample]?) throws -> [StereoSample] {
        var heard: [StereoSample] = []
        for packet in try encoder.encode(samples) {
            try decoder.send(packet)
            while let frame = try decoder.receive() {
                let downmix = try downmix ?? Downmix(for: frame, rate: Int(frame.raw.pointee.sample_rate))
                self.downmix = downmix
                heard += try downmix.stereo(from: frame)
            }
        }
        return heard
    }
}
