import BipackCore
import BipackKernelInterface

/// The weights that resample a stretch of one axis.
final class FilterTable {
    enum Shape {
        /// For chroma that is only brought to its luma's resolution: it does not ring, which would show in a key.
        case linear
        /// Catmull-Rom: passes through the samples, and stays sharp.
        case cubic

        var radius: Double { self == .linear ? 1 : 2 }

        func weight(at distance: Double) -> Double {
            let x = abs(distance)
            if self == .linear { return max(0, 1 - x) }
            return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0
        }
    }

    private let targets: Range<Int>
    private let tapCount: Int
    private let starts: UnsafeMutablePointer<Int32>
    private let weights: UnsafeMutablePointer<Float>

    /// - Parameters:
    ///   - length: Of the source. Its first and last sample repeat outwards.
    ///   - tapMultiple: The taps are padded with zeros to a multiple of this, and may then reach past the source's end.
    init(_ shape: Shape, mapping: AxisMapping, targets: Range<Int>, length: Int, tapMultiple: Int) {
        // Shrinking widens the filter, so that it averages what it drops.
        let stretch = mapping.step.clamped(to: 1...Double(length))
        let radius = shape.radius * stretch
        let reach = Int((2 * radius).rounded(.up))
        let used = min(reach, length)

        self.targets = targets
        tapCount = (used + tapMultiple - 1) / tapMultiple * tapMultiple
        starts = .allocate(capacity: targets.count)
        weights = .allocate(capacity: targets.count * tapCount)
        weights.initialize(repeating: 0, count: targets.count * tapCount)

        for (entry, target) in targets.enumerated() {
            let center = mapping.position(of: target).clamped(to: -radius...Double(length) + radius)
            let first = Int((center - radius).rounded(.down)) + 1
            let start = first.clamped(to: 0...length - used)
            let row = weights + entry * tapCount
            var total: Float = 0
            for sample in first..<first + reach {
                let weight = Float(shape.weight(at: (Double(sample) - center) / stretch))
                row[sample.clamped(to: 0...length - 1) - start] += weight
                total += weight
            }
            for tap in 0..<used {
                row[tap] /= total
            }
            starts[entry] = Int32(start)
        }
    }

    deinit {
        starts.deallocate()
        weights.deallocate()
    }

    /// The source samples that some targets are made from.
    func footprint(of range: Range<Int>) -> Range<Int> {
        precondition(range.clamped(to: targets) == range, "targets outside the table")
        let (first, last) = (range.lowerBound - targets.lowerBound, range.upperBound - 1 - targets.lowerBound)
        return Int(starts[first])..<Int(starts[last]) + tapCount
    }

    /// The taps of the targets from `target` on, for a block that begins at the source's sample `origin`.
    func taps(from target: Int, origin: Int) -> Taps {
        let entry = target - targets.lowerBound
        return Taps(starts: starts + entry, weights: weights + entry * tapCount, count: tapCount, origin: origin)
    }
}
