import BipackCore

/// A look-ahead limiter. It lowers the gain just before the signal would clip, and leaves other samples bit for bit
/// alone.
///
/// Gains are integers and the release is linear, so the state depends on the last `memory` samples alone. A range of a
/// project therefore gets the same gains as the whole.
struct Limiter {
    /// A gain of 1.
    private static let unity = 1 << 24

    /// The samples that the output lags by. The gain comes down over most of them.
    let delay: Int
    /// How many samples back the gain can depend on.
    let memory: Int
    /// How long a gain holds, in samples. It spans a period of the lowest bass, so that the gain does not follow single
    /// waves.
    private let window: Int
    private let releaseStep: Int

    private let ceiling: Float
    private var meter: TruePeakMeter?
    private var position = 0
    /// The gains that loud samples within the window need, rising; the first that is still in force is at `oldest`.
    private var requiredGains: [(position: Int, gain: Int)] = []
    private var oldest = 0
    private var envelope = unity
    /// The samples and envelope values over which the gain comes down.
    private var history: [(sample: StereoSample, envelope: Int)]
    private var envelopeSum: Int

    /// - Parameter truePeak: The level that the wave may reach between its samples too. Nil lets the samples reach 1.
    init(sampleRate: Int, truePeak: Double? = nil) {
        let release = sampleRate / 4
        let attack = sampleRate / 200
        ceiling = Float(truePeak ?? 1)
        meter = truePeak.map { _ in TruePeakMeter() }
        delay = attack + (meter == nil ? 0 : TruePeakMeter.delay)
        window = attack + sampleRate / 40
        memory = window + release + delay + (meter == nil ? 0 : TruePeakMeter.delay)
        releaseStep = Self.unity / release + 1
        history = Array(repeating: (.zero, Self.unity), count: attack + 1)
        envelopeSum = Self.unity * history.count
    }

    mutating func process(_ samples: inout [StereoSample]) {
        for index in samples.indices {
            let given = samples[index]
            let (sample, peak) = meter?.measure(given) ?? (given, max(abs(given.x), abs(given.y)))
            envelope = min(minimumGain(with: peak / ceiling), envelope + releaseStep)
            let slot = position % history.count
            envelopeSum += envelope - history[slot].envelope
            history[slot] = (sample, envelope)
            position += 1
            // Every envelope value in this mean has seen the delayed sample, so the mean is low enough for it too.
            let gain = Float(envelopeSum / history.count) / Float(Self.unity)
            samples[index] = history[position % history.count].sample * gain
        }
    }

    private mutating func minimumGain(with peak: Float) -> Int {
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
