import BipackCore
import BipackKernelInterface
import BipackKernels
import Foundation
import Testing

/// Each filter against a scalar reference in doubles, at every small width, under each instruction set.
@Suite struct ResamplingKernelTests {
    private let coding = SampleCoding(zero: 16, span: 219)

    @Test(arguments: InstructionSet.runnable, [1, 2, 3, 4, 5, 12, 32, 33])
    func filterRows(set: InstructionSet, count: Int) throws {
        try Trial.everyWidth(set) { trial in
            let bytes = trial.samples(UInt8.self, height: count + 1)
            let words = trial.samples(UInt16.self, height: count + 1)
            let result = trial.floats()
            let whole = TestTaps(starts: [7, 8], count: count, origin: 7, .whole, random: &trial.random)
            trial.kernels.filterRows(bytes.block, coding, whole.taps, into: result.block)
            result.expect { x, y in whole.sum(y) { (Double(bytes.block[$0][x]) - 16) / 219 } }
            let taps = TestTaps(starts: [7, 8], count: count, origin: 7, .normalised, random: &trial.random)
            trial.kernels.filterRows(words.block, SampleCoding(zero: 0, span: 65535), taps.taps, into: result.block)
            result.expect { x, y in taps.sum(y) { Double(words.block[$0][x]) / 65535 } }
            let floats = trial.floats(height: count + 1)
            trial.kernels.filterRows(floats.block, taps.taps, into: result.block)
            result.expect { x, y in taps.sum(y) { Double(floats.block[$0][x]) } }
        }
    }

    @Test(arguments: InstructionSet.runnable, [3, 12, 32])
    func roundedWeightsStayNearAndKeepFlatRowsFlat(set: InstructionSet, count: Int) throws {
        try Trial.everyWidth(set) { trial in
            let bytes = trial.samples(UInt8.self, height: count + 1)
            let result = trial.floats()
            let taps = TestTaps(starts: [0, 1], count: count, origin: 0, .normalised, random: &trial.random)
            trial.kernels.filterRows(bytes.block, coding, taps.taps, into: result.block)
            result.expect(within: 0.05 / 219) { x, y in taps.sum(y) { (Double(bytes.block[$0][x]) - 16) / 219 } }

            let lastColumn = trial.floats(width: 1)
            let narrow = bytes.block.part(x: trial.width - 1, y: 0, width: 1, height: count + 1)
            trial.kernels.filterRows(narrow, coding, taps.taps, into: lastColumn.block)
            #expect(lastColumn.rows.map(\.last) == result.rows.map(\.last))

            let white = Guarded<UInt8>(trial.width, count + 1, guardValue: 0) { 235 }
            trial.kernels.filterRows(white.block, coding, taps.taps, into: result.block)
            result.expect(within: 2e-7) { _, _ in 1 }
        }
    }

    @Test(arguments: InstructionSet.runnable, [(4, 1), (4, 3), (4, 4), (8, 8), (12, 12), (16, 24), (20, 30), (28, 40)])
    func filterColumns(set: InstructionSet, filter: (count: Int, sixthsApart: Int)) throws {
        try Trial.everyWidth(set) { trial in
            let count = filter.count
            let starts = (0..<trial.width).map { 5 + $0 * filter.sixthsApart / 6 }
            let source = trial.floats(width: starts[trial.width - 1] - 5 + count)
            let result = trial.floats()
            let taps = TestTaps(starts: starts, count: count, origin: 5, .any, random: &trial.random)
            trial.kernels.filterColumns(source.block, taps.taps, into: result.block)
            result.expect { x, y in taps.sum(x) { Double(source.block[y][$0]) } }
        }
    }

    @Test(arguments: InstructionSet.runnable, [0, 0.25, 0.75])
    func doubleColumns(set: InstructionSet, phase: Double) throws {
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(width: trial.width + 2)
            let result = trial.floats(width: 2 * trial.width)
            trial.kernels.doubleColumns(source.block, phase: Float(phase), into: result.block)
            let values = source.values
            result.expect { x, y in
                let (whole, part) = modf(phase + Double(x) / 2)
                return values[y][Int(whole)] * (1 - part) + values[y][Int(whole) + 1] * part
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func halve(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(width: 2 * trial.width + 1, height: 4)
            let result = trial.floats()
            trial.kernels.halve(source.block, into: result.block)
            let values = source.values
            result.expect { x, y in
                values[2 * y...2 * y + 1].map { (row: [Double]) in row[2 * x] + 2 * row[2 * x + 1] + row[2 * x + 2] }
                    .reduce(0, +) / 8
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func subsample(set: InstructionSet) throws {
        let matrix = YCbCrMatrix.bt709.fromRGB
        try Trial.everyWidth(set) { trial in
            let color = GuardedColor((0..<3).map { _ in trial.floats(width: 2 * trial.width + 1, height: 4) })
            let luma = trial.floats(width: 2 * trial.width, height: 4)
            let blue = trial.floats()
            let red = trial.floats()
            trial.kernels.subsample(
                color.blocks, luma: Weights(matrix.first), blue: Weights(matrix.second), red: Weights(matrix.third),
                into: ColorBlocks(luma.block, blue.block, red.block))
            func mean(_ x: Int, _ y: Int) -> SIMD3<Double> {
                let around = [0, 1, 1, 2].flatMap { [color[2 * x + $0, 2 * y], color[2 * x + $0, 2 * y + 1]] }
                return matrix * (around.reduce(.zero, +) / 8)
            }
            luma.expect { (matrix * color[$0 + 1, $1]).x }
            blue.expect { mean($0, $1).y }
            red.expect { mean($0, $1).z }
        }
    }
}

private final class TestTaps {
    enum Kind {
        case any
        /// They add up to 1, and every fourth is negative.
        case normalised
        /// The same, in the steps that weights are rounded to for rows of bytes.
        case whole

        func weights(_ count: Int, random: inout Seeded) -> [Float] {
            let raw = (1...count).map { Float(random.double(0.1...1)) * ($0.isMultiple(of: 4) ? -0.1 : 1) }
            guard self != .any else { return raw }
            let shares = raw.map { $0 / raw.reduce(0, +) }
            let others = shares.dropFirst().map { self == .whole ? ($0 * 16384).rounded() / 16384 : $0 }
            return [1 - others.reduce(0, +)] + others
        }
    }

    let taps: Taps

    init(starts: [Int], count: Int, origin: Int, _ kind: Kind, random: inout Seeded) {
        let weights = starts.flatMap { _ in kind.weights(count, random: &random) }
        func copied<Value>(_ values: [Value]) -> UnsafePointer<Value> {
            let memory = UnsafeMutablePointer<Value>.allocate(capacity: values.count)
            memory.initialize(from: values, count: values.count)
            return UnsafePointer(memory)
        }
        taps = Taps(starts: copied(starts.map(Int32.init)), weights: copied(weights), count: count, origin: origin)
    }

    deinit {
        taps.starts.deallocate()
        taps.weights.deallocate()
    }

    func sum(_ entry: Int, source: (Int) -> Double) -> Double {
        (0..<taps.count).reduce(0) {
            $0 + Double(taps.weights[entry * taps.count + $1]) * source(Int(taps.starts[entry]) - taps.origin + $1)
        }
    }
}
