import BipackAudio
import BipackCore
import BipackMedia

/// The mixed sound of a range of frames, cut at the frames' edges.
final class MixedSound {
    /// The limiter lowers the loudness again, so a large gain needs several tries.
    private static let loudnessTries = 8
    private static let closeEnough = 0.1
    /// In dBTP. EBU R 128 allows −1, and a lossy encoder adds to the peaks.
    private static let truePeak = (allowed: -1.0, lossless: -1.1, lossy: -2.0)
    private static let peakTries = 5

    /// Why the loudness is not the one that was asked for.
    private(set) var loudnessWarning: String?
    private let composition: Composition
    private let frames: Range<Int>
    private let options: SoundOptions
    private var settings: Mixer.Settings
    private lazy var mixer = newMixer()

    /// - Parameters:
    ///   - loudness: In LUFS. The range is mixed and measured beforehand to find the gain for it.
    ///   - lossyEncoder: What the sound is for. With a loudness, the sound is encoded on trial to measure its peaks.
    init(
        of composition: Composition, frames: Range<Int>, options: SoundOptions, loudness: Double? = nil,
        lossyEncoder: SoundEncoderSettings? = nil
    ) throws {
        self.composition = composition
        self.frames = frames
        self.options = options
        settings = Mixer.Settings(sampleRate: options.sampleRate, isMono: options.channels == 1)
        if let loudness {
            if let lossyEncoder {
                loudnessWarning = try normalize(to: loudness, through: lossyEncoder)
            } else {
                settings.truePeak = Double(decibels: Self.truePeak.lossless)
                loudnessWarning = try normalize(to: loudness)
            }
            loudnessWarning.map { composition.resources.warnings.add(nil, $0) }
        }
    }

    /// Frames must be asked for in order.
    func samples(ofFrame frame: Int) throws -> [StereoSample] {
        try composition.resources.cancellation.check()
        return try mixer.read(firstSample(of: frame + 1) - firstSample(of: frame))
    }

    private func firstSample(of frame: Int) -> Int {
        (composition.timeline.rate.instant(ofFrame: frame) * Rational(options.sampleRate)).rounded
    }

    private func newMixer() -> Mixer {
        Mixer(
            composition.timeline.mix, settings: settings, firstSample: firstSample(of: frames.lowerBound),
            provider: composition.resources.sounds)
    }

    private var sampleCount: Int { firstSample(of: frames.upperBound) - firstSample(of: frames.lowerBound) }

    /// How much an encoder adds to the peaks cannot be foretold, so the limit comes down until its result is low enough.
    private func normalize(to target: Double, through encoder: SoundEncoderSettings) throws -> String? {
        var limit = Self.truePeak.lossy
        var peak = 0.0
        for _ in 0..<Self.peakTries {
            settings.truePeak = Double(decibels: limit)
            let warning = try normalize(to: target)
            peak = try truePeak(through: encoder)
            guard peak > Self.truePeak.allowed else { return warning }
            limit -= min(1, peak - Self.truePeak.allowed) + 0.2
        }
        return "the encoded sound has a true peak of \(peak.short) dB, and may clip; ask for a lower loudness"
    }

    /// In dBTP.
    private func truePeak(through encoder: SoundEncoderSettings) throws -> Double {
        let mixer = newMixer()
        let trip = try SoundRoundTrip(encoder)
        var meter = TruePeakMeter()
        var peak: Float = 0
        for first in stride(from: 0, to: sampleCount, by: options.sampleRate) {
            try composition.resources.cancellation.check()
            let samples = try mixer.read(min(options.sampleRate, sampleCount - first))
            peak = max(peak, meter.peak(of: try trip.heard(of: samples)))
        }
        return Double(max(peak, meter.peak(of: try trip.heard(of: nil)))).decibels
    }

    /// Sets the gain, and returns a warning if no gain gives that loudness.
    private func normalize(to target: Double) throws -> String? {
        var last: (decibels: Double, loudness: Double)?
        for attempt in 1...Self.loudnessTries {
            let measured = try newMixer().loudness(
                ofNext: sampleCount, options: options, cancellation: composition.resources.cancellation)
            guard let loudness = measured else {
                return "the sound is silent or too short to measure, and its loudness is left as it is"
            }
            guard abs(loudness - target) > Self.closeEnough else { break }
            guard attempt < Self.loudnessTries else {
                return abs(loudness - target) > 0.5
                    ? "the sound reaches only \(loudness.short) LUFS without clipping" : nil
            }
            // The loudness that the last try gained for each decibel.
            let decibels = settings.gain.decibels
            let yield = last.map { ((loudness - $0.loudness) / (decibels - $0.decibels)).clamped(to: 0.2...1) } ?? 1
            last = (decibels, loudness)
            settings.gain = Double(decibels: min(80, decibels + (target - loudness) / (yield.isNaN ? 1 : yield)))
        }
        return nil
    }
}

extension Double {
    fileprivate init(decibels: Double) { self = Double.pow(10, decibels / 20) }
    fileprivate var decibels: Double { 20 * Double.log10(self) }
}
