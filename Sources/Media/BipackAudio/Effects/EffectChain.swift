import BipackCore

/// Sound effects in a row. Its filters are made when they are first needed.
final class EffectChain {
    /// The samples that the output lags by.
    let latency: Int
    /// How many samples back the output can depend on, as far as that can be heard.
    let memory: Int

    private let effects: [SoundEffect]
    private let sampleRate: Int
    private let provider: any SoundProvider
    private var filters: [any SoundFilter] = []

    init(_ effects: [SoundEffect], sampleRate: Int, provider: any SoundProvider) {
        self.effects = effects
        self.sampleRate = sampleRate
        self.provider = provider
        latency = effects.reduce(0) { $0 + $1.latency(at: sampleRate) }
        memory = effects.reduce(0) { $0 + Int($1.memory * Double(sampleRate)) }
    }

    /// - Parameter position: Of the first sample, in the project. Blocks must follow one another.
    func process(_ samples: [StereoSample], at position: Int) throws -> [StereoSample] {
        if filters.isEmpty { try start(at: position) }
        return try filters.reduce(samples) { try $1.process($0) }
    }

    private func start(at position: Int) throws {
        var position = position
        for effect in effects {
            if case .denoise(let amount) = effect {
                filters.append(
                    try Denoiser(amount: amount, sampleRate: sampleRate, firstSample: position, provider: provider))
            } else {
                filters.append(try provider.filter(effect, sampleRate: sampleRate))
            }
            position -= effect.latency(at: sampleRate)
        }
    }
}

extension SoundEffect {
    /// After this many time constants, a filter has forgotten all but a 24-bit sample's last step.
    private static let timeConstants = 17.0

    fileprivate func latency(at sampleRate: Int) -> Int {
        if case .denoise = self { Denoiser.latency(at: sampleRate) } else { 0 }
    }

    /// In seconds.
    fileprivate var memory: Double {
        switch self {
        case .highpass(let frequency), .lowpass(let frequency): Self.timeConstants / (.pi * frequency)
        case .equalizer(let frequency, let gain, let q):
            Self.timeConstants * max(q, 1 / q) * Double.pow(10, abs(gain) / 40) / (.pi * frequency)
        // FFmpeg's time constants are a quarter of these times.
        case .compressor(_, _, let attack, let release, _): Self.timeConstants * max(attack, release) / 4
        case .denoise: Denoiser.memory
        }
    }
}
