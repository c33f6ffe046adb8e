import BipackCore
import BipackKernelInterface
import BipackKernels
import Foundation
import Testing

/// Each kernel against a scalar reference in doubles, at every small width, under each instruction set.
@Suite struct KernelTests {
    private let coding = SampleCoding(zero: 16, span: 219)

    @Test func avx2IsTestedWhereItRuns() throws {
        let hasAVX2 = try Workspace().shell("grep -qw avx2 /proc/cpuinfo").status == 0
        #expect(InstructionSet.runnable.count == (hasAVX2 ? 2 : 1))
    }

    @Test(arguments: InstructionSet.runnable)
    func load(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let bytes = trial.samples(UInt8.self)
            let words = trial.samples(UInt16.self)
            let result = trial.floats()
            trial.kernels.load(bytes.block, coding, into: result.block)
            result.expect { (Double(bytes.block[$1][$0]) - 16) / 219 }
            trial.kernels.load(words.block, SampleCoding(zero: 32768, span: 16384), into: result.block)
            result.expect { (Double(words.block[$1][$0]) - 32768) / 16384 }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func store(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(-0.5...1.5)
            let bytes = trial.samples(UInt8.self)
            let words = trial.samples(UInt16.self)
            trial.kernels.store(source.block, coding, into: bytes.block)
            trial.kernels.store(source.block, SampleCoding(zero: 0, span: 65535), into: words.block)
            let values = source.values.joined()
            expectNear(
                bytes.rows.joined().map(Double.init), values.map { (16 + 219 * $0).clamped(to: 0...255) }, within: 0.501
            )
            expectNear(
                words.rows.joined().map(Double.init), values.map { (65535 * $0).clamped(to: 0...65535) }, within: 0.51)
            #expect(bytes.isIntact && words.isIntact)
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func gather(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let tall = trial.samples(UInt8.self, width: 2, height: trial.width)
            let turned = trial.samples(UInt8.self)
            trial.kernels.gather(tall.block[trial.width - 1], xStep: -tall.block.stride, yStep: 1, into: turned.block)
            #expect(turned.rows == (0..<2).map { y in tall.rows.reversed().map { $0[y] } } && turned.isIntact)

            let packed = trial.samples(UInt16.self, width: 3 * trial.width)
            let plane = trial.samples(UInt16.self)
            trial.kernels.gather(packed.block.base + 1, xStep: 3, yStep: packed.block.stride, into: plane.block)
            #expect(
                plane.rows == packed.rows.map { row in (0..<trial.width).map { row[3 * $0 + 1] } } && plane.isIntact)
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func arithmetic(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let block = trial.floats(-1...2)
            let other = trial.floats(0.1...1)
            let third = trial.floats()
            let kernels = trial.kernels
            let b = other.values
            let c = third.values
            func check(_ run: () -> Void, _ reference: (_ a: Double, _ b: Double, _ c: Double) -> Double) {
                let a = block.values
                run()
                block.expect { reference(a[$1][$0], b[$1][$0], c[$1][$0]) }
            }
            check({ kernels.multiply(block.block, by: 0.7) }, { a, _, _ in 0.7 * a })
            check({ kernels.multiply(block.block, by: other.block) }, { a, b, _ in a * b })
            check({ kernels.unpremultiply(block.block, alpha: other.block) }, { a, b, _ in a / b })
            check(
                { kernels.composite(third.block, alpha: other.block, over: block.block) },
                { a, b, c in c + (1 - b) * a })
            check({ kernels.remap(block.block, gain: -1, offset: 1) }, { a, _, _ in (1 - a).clamped(to: 0...1) })
            check({ kernels.copy(other.block, into: block.block) }, { _, b, _ in b })
            check({ kernels.fill(block.block, with: 0) }, { _, _, _ in 0 })
            check({ kernels.unpremultiply(block.block, alpha: block.block) }, { _, _, _ in 0 })
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func isNear(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let block = trial.floats(0.75...1.25)
            #expect(trial.kernels.isNear(block.block, to: 1, within: 0.25))
            block.block[1][trial.random.int(0...trial.width - 1)] = trial.width.isMultiple(of: 2) ? 0.74 : 1.26
            #expect(!trial.kernels.isNear(block.block, to: 1, within: 0.25))
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func colorMatrices(set: InstructionSet) throws {
        let matrix = YCbCrMatrix.bt601.toRGB
        try Trial.everyWidth(set) { trial in
            let color = GuardedColor(&trial, -0.5...0.9)
            let sums = trial.floats()
            trial.kernels.weightedSum(color.blocks, by: Weights(matrix.second), into: sums.block)
            sums.expect { (matrix * color[$0, $1]).y }
            trial.kernels.convertToRGB(
                color.blocks, red: Weights(matrix.first), green: Weights(matrix.second), blue: Weights(matrix.third))
            color.expect { (matrix * color[$0, $1]).clamped(lowerBound: .zero, upperBound: .one) }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func changeMatrix(set: InstructionSet) throws {
        let change = YCbCrMatrix.bt709.fromRGB * YCbCrMatrix.bt601.toRGB
        try Trial.everyWidth(set) { trial in
            let planes = [
                trial.floats(width: 2 * trial.width, height: 4), trial.floats(-0.5...0.5), trial.floats(-0.5...0.5),
            ]
            let luma = planes[0].values
            let blue = planes[1].values
            let red = planes[2].values
            trial.kernels.changeMatrix(
                GuardedColor(planes).blocks, luma: Weights(change.first), blue: Weights(change.second),
                red: Weights(change.third))
            planes[0].expect { x, y in (change * Components(luma[y][x], blue[y / 2][x / 2], red[y / 2][x / 2])).x }
            planes[1].expect { x, y in (change * Components(0, blue[y][x], red[y][x])).y }
            planes[2].expect { x, y in (change * Components(0, blue[y][x], red[y][x])).z }
        }
    }
}
