import BipackCore

/// Finds the peaks that a wave has between its samples, by oversampling it four times as ITU-R BS.1770 does.
package struct TruePeakMeter {
    /// The samples that the output lags by: half of the filter's length.
    static let delay = 16

    /// A Hann-windowed sinc for each of the three instants between two samples.
    private static let weights = (0..<2 * delay).map { tap in
        let weight = { (phase: Double) in
            let distance = Double.pi * (Double(tap - delay + 1) - phase)
            return Float(Double.sin(distance) / distance * (1 + Double.cos(distance / Double(delay))) / 2)
        }
        return SIMD4(weight(0.25), weight(0.5), weight(0.75), tap == delay - 1 ? 1 : 0)
    }

    private var recent = [StereoSample](repeating: .zero, count: 2 * delay)
    private var oldest = 0

    package init() {}

    /// The highest peak that comes out while these samples go in.
    package mutating func peak(of samples: [StereoSample]) -> Float { samples.reduce(0) { max($0, measure($1).peak) } }

    /// Takes a sample, and returns an earlier one with the peak from there to the next.
    mutating func measure(_ sample: StereoSample) -> (sample: StereoSample, peak: Float) {
        let length = 2 * Self.delay
        recent[oldest] = sample
        oldest = (oldest + 1) % length
        var left = SIMD4<Float>.zero
        var right = SIMD4<Float>.zero
        for (tap, weight) in Self.weights.enumerated() {
            left += weight * recent[(oldest + tap) % length].x
            right += weight * recent[(oldest + tap) % length].y
        }
        return (recent[(oldest + Self.delay - 1) % length], max(left.max(), right.max(), -left.min(), -right.min()))
    }
}
