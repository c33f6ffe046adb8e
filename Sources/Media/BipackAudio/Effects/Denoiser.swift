import BipackCore

/// Lowers steady noise, by a Wiener filter on short overlapping frames. It finds the noise's level by itself, which
/// FFmpeg's `afftdn` must be told.
///
/// Its frames lie on a grid of the project's samples, and it looks only a few seconds each way. So it gives the same
/// wherever reading begins.
final class Denoiser: SoundFilter {
    /// In seconds: the noise floor's window, and time for the gains to settle.
    static let memory = 7.0
    /// The frames that the noise floor looks ahead, so that it is known from the first word on.
    private static let lookahead = 128
    /// In decibels, at an amount of 1.
    private static let deepestCut = 24.0
    /// The weight of the frame before in a bin's ratio of signal to noise. It keeps the noise from twinkling.
    private static let smoothing: Float = 0.96

    private let hop: Int
    /// The root of a Hann window. It is applied before and after, so that overlapping frames sum to 1.
    private let window: [Float]
    private let transform: FourierTransform
    private let leastGain: Float
    private var floor: NoiseFloor
    private var input: [StereoSample]
    private var spectra: [[StereoSample]] = []
    /// Of each bin in the frame before, after its gain.
    private var keptPowers: [Float]
    /// The second half of the frame before.
    private var overlap: [StereoSample]
    private var output: [StereoSample]

    /// Half a frame: a power of two near 11 ms.
    private static func hop(at sampleRate: Int) -> Int { 1 << Int(Double.log2(Double(sampleRate) / 90).rounded()) }

    static func latency(at sampleRate: Int) -> Int { (lookahead + 2) * hop(at: sampleRate) }

    init(amount: Double, sampleRate: Int, firstSample: Int, provider: any SoundProvider) throws {
        let hop = Self.hop(at: sampleRate)
        let firstFrame = Rational(firstSample, hop).floor
        let padding = firstSample - (firstFrame - 1) * hop
        self.hop = hop
        window = (0..<2 * hop).map { Float(Double.sin(.pi * (Double($0) + 0.5) / Double(2 * hop))) }
        transform = try provider.fourierTransform(length: 2 * hop)
        leastGain = Float(Double.pow(10, -amount * Self.deepestCut / 20))
        floor = NoiseFloor(binCount: hop + 1, firstFrame: firstFrame)
        input = Array(repeating: .zero, count: padding)
        keptPowers = Array(repeating: 0, count: hop + 1)
        overlap = Array(repeating: .zero, count: hop)
        output = Array(repeating: .zero, count: Self.latency(at: sampleRate) - padding)
    }

    func process(_ samples: [StereoSample]) -> [StereoSample] {
        input += samples
        var start = 0
        while start + window.count <= input.count {
            take(frame: input[start...])
            start += hop
        }
        input.removeFirst(start)
        defer { output.removeFirst(samples.count) }
        return Array(output.prefix(samples.count))
    }

    private func take(frame: ArraySlice<StereoSample>) {
        let spectrum = transform(zip(frame, window).map { $0 * $1 })
        floor.add(powers(of: spectrum))
        spectra.append(spectrum)
        guard spectra.count > Self.lookahead else { return }
        let cleaned = samples(of: lowered(spectra.removeFirst()))
        output += zip(overlap, cleaned).map(+)
        overlap = Array(cleaned[hop...])
    }

    /// Of both channels together. They are one complex signal, whose negative frequencies belong to the positive ones.
    private func powers(of spectrum: [StereoSample]) -> [Float] {
        (0...hop).map { bin in
            let mirrored = spectrum[(spectrum.count - bin) % spectrum.count]
            return (spectrum[bin] * spectrum[bin] + mirrored * mirrored).sum()
        }
    }

    private func lowered(_ spectrum: [StereoSample]) -> [StereoSample] {
        let gains = powers(of: spectrum).enumerated().map { bin, power -> Float in
            let noise = floor.power(atBin: bin)
            let signal = Self.smoothing * keptPowers[bin] + (1 - Self.smoothing) * max(0, power - noise)
            let gain = noise > 0 ? signal / (signal + noise) : 1
            keptPowers[bin] = gain * gain * power
            return max(gain, leastGain)
        }
        return spectrum.enumerated().map { $1 * gains[min($0, spectrum.count - $0)] }
    }

    /// The inverse transform is the same one, read backwards.
    private func samples(of spectrum: [StereoSample]) -> [StereoSample] {
        let reversed = transform(spectrum)
        let count = reversed.count
        return window.enumerated().map { reversed[(count - $0) % count] * ($1 / Float(count)) }
    }
}
