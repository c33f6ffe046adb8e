import BipackCore

/// A look-ahead limiter. It lowers the gain just before the signal would clip, and leaves other samples bit for bit
/// alone.
///
/// Gains are integers and the release is linear, so the state depends on the last `memory` samples alone. A range of a
/// project therefore gets the same gains as the whole.
struct Limiter {
    /// A gain of 1.
    private static let unity = 1 << 24

    /// The samples that the output lags by, over which the gain comes down.
    let delay: Int
    /// How many samples back the gain can depend on.
    let memory: Int
    /// How long a gain holds, in samples. It spans a period of the lowest bass, so that the gain does not follow single
    /// waves.
    private let window: Int
    private let releaseStep: Int

    private var position = 0
    /// The gains that loud samples within the window need, rising; the first that is still in force is at `oldest`.
    private var requiredGains: [(position: Int, gain: Int)] = []
    private var oldest = 0
    private var envelope = unity
    /// The last `delay` + 1 samples and envelope values.
    private var history: [(sample: StereoSample, envelope: Int)]
    private var envelopeSum: Int

    init(sampleRate: Int) {
        let release = sampleRate / 4
        delay = sampleRate / 200
        window = delay + sampleRate / 40
        memory = window + release + delay
        releaseStep = Self.unity / release + 1
        history = Array(repeating: (.zero, Self.unity), count: delay + 1)
        envelopeSum = Self.unity * history.count
    }

    mutating func process(_ samples: inout [StereoSample]) {
        for index in samples.indices {
            envelope = min(minimumGain(with: samples[index]), envelope + releaseStep)
            let slot = position % history.count
            envelopeSum += envelope - history[slot].envelope
            history[slot] = (samples[index], envelope)
            position += 1
            // Every envelope value in this mean has seen the delayed sample, so the mean is low enough for it too.
            let gain = Float(envelopeSum / history.count) / Float(Self.unity)
            samples[index] = history[position % history.count].sample * gain
        }
    }

    private mutating func minimumGain(with sample: StereoSample) -> Int {
        let peak = max(abs(sample.x), abs(sample.y))
        if peak > 1 {
            let gain = Int(Double(Self.unity) / Double(peak))
            while requiredGains.count > oldest, requiredGains[requiredGains.count - 1].gain >= gain {
                requiredGains.removeLast()
            }
            requiredGains.append((position, gain))
        }
        if oldest < requiredGains.count, requiredGains[oldest].position < position - window {
            oldest += 1
        }
        if oldest > window {
            requiredGains.removeFirst(oldest)
            oldest = 0
        }
        return oldest < requiredGains.count ? requiredGains[oldest].gain : Self.unity
    }
}
