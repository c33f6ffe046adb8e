import BipackCore

/// The weights that resample a stretch of one axis.
package final class FilterTable: @unchecked Sendable {
    package struct Parameters: Hashable {
        let mapping: AxisMapping
        let targets: Range<Int>
        let length: Int
        let tapMultiple: Int

        /// - Parameters:
        ///   - length: Of the source. Its first and last sample repeat outwards.
        ///   - tapMultiple: The taps are padded with zeros to a multiple of it, and may then reach past the source's end.
        package init(mapping: AxisMapping, targets: Range<Int>, length: Int, tapMultiple: Int) {
            self.mapping = mapping
            self.targets = targets
            self.length = length
            self.tapMultiple = tapMultiple
        }
    }

    /// Four megabytes of weights.
    private static let mostWeightsKept = 1 << 20
    private static let recent = Locked<(tables: [Parameters: FilterTable], weights: Int)>(([:], 0))

    package let targets: Range<Int>
    package let tapCount: Int
    /// The taps at the end that are only there to fill a vector.
    package let padding: Int
    /// For each target, its first sample in the source, and then its weights.
    package let starts: UnsafeMutablePointer<Int32>
    package let weights: UnsafeMutablePointer<Float>

    /// Most frames are resampled as the one before was, so tables are kept for a while.
    package static func table(for parameters: Parameters) -> FilterTable {
        if let known = recent.withLock({ $0.tables[parameters] }) { return known }
        let table = FilterTable(parameters)
        // A table costs about 64 weights by itself.
        let size = table.targets.count * table.tapCount + 64
        recent.withLock { recent in
            if recent.weights + size > mostWeightsKept {
                recent = ([:], 0)
            }
            recent.tables[parameters] = table
            recent.weights += size
        }
        return table
    }

    /// For a mapping that does not scale: a table of one target, and where the taps of target 0 begin.
    package static func convolution(for mapping: AxisMapping) -> (table: FilterTable, shift: Int)? {
        guard mapping.step == 1, mapping.shape != .box, mapping.radius < 64, abs(mapping.first) < 1e9 else {
            return nil
        }
        // Far enough from the ends of a source that no weight is folded back.
        let inset = 128
        let whole = mapping.first.rounded(.down)
        let moved = AxisMapping(step: 1, first: mapping.first - whole + Double(inset), shape: mapping.shape)
        let table = table(for: Parameters(mapping: moved, targets: 0..<1, length: 2 * inset, tapMultiple: 1))
        return (table, Int(table.starts[0]) - inset + Int(whole))
    }

    private init(_ parameters: Parameters) {
        let shape = parameters.mapping.shape
        let mapping = parameters.mapping
        let length = parameters.length
        // A filter as wide as the source already gives its mean, so it is capped. A box needs no cap, since it ignores
        // what is outside.
        let step = min(abs(mapping.step), shape == .box ? 1e12 : Double(length))
        // A box whose edges fall between samples touches one fewer.
        let firstEdge = mapping.first - step / 2 + 0.5
        let isAligned =
            shape == .box && step > 0.5 && abs(step - step.rounded()) < 1e-9
            && abs(firstEdge - firstEdge.rounded()) < 1e-9
        let radius = isAligned ? step.rounded() / 2 : shape.radius(step: step)
        let reach = Int((2 * radius).rounded(.up))
        let used = min(reach, length)

        targets = parameters.targets
        tapCount = (used + parameters.tapMultiple - 1) / parameters.tapMultiple * parameters.tapMultiple
        padding = tapCount - used
        starts = .allocate(capacity: targets.count)
        weights = .allocate(capacity: targets.count * tapCount)
        weights.initialize(repeating: 0, count: targets.count * tapCount)

        for (entry, target) in targets.enumerated() {
            let center = mapping.position(of: target).clamped(to: -radius...Double(length) + radius)
            let first = Int((center - radius).rounded(.down)) + 1
            let start = first.clamped(to: 0...length - used)
            let row = weights + entry * tapCount
            var total: Float = 0
            for sample in shape == .box ? start..<start + used : first..<first + reach {
                let weight = Float(shape.weight(at: abs(Double(sample) - center), step: step))
                row[sample.clamped(to: 0...length - 1) - start] += weight
                total += weight
            }
            for tap in 0..<used {
                row[tap] = total > 0 ? row[tap] / total : tap == (center < 0 ? 0 : used - 1) ? 1 : 0
            }
            starts[entry] = Int32(start)
        }
    }

    deinit {
        starts.deallocate()
        weights.deallocate()
    }

    /// The source samples that some targets are made from.
    package func footprint(of range: Range<Int>) -> Range<Int> {
        precondition(range.clamped(to: targets) == range, "targets outside the table")
        let first = range.lowerBound - targets.lowerBound
        let last = range.upperBound - 1 - targets.lowerBound
        return Int(min(starts[first], starts[last]))..<Int(max(starts[first], starts[last])) + tapCount
    }
}
