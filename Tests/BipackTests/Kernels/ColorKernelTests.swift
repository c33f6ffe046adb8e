import BipackCore
import BipackKernelInterface
import BipackKernels
import Foundation
import Testing

@Suite struct ColorKernelTests {
    private static let luma = Weights(YCbCrMatrix.bt2020.lumaWeights)

    @Test(arguments: InstructionSet.runnable, Standard.allCases)
    func transfersFollowTheStandard(set: InstructionSet, kind: Standard) throws {
        try Trial.everyWidth(set) { trial in
            let kernels = trial.kernels
            let color = GuardedColor(&trial, 0...(trial.width.isMultiple(of: 2) ? 700 : 0.5))
            let planes = color.planes.map(\.block)
            if kind == .hlg { kernels.encodeHLG(color.blocks, luma: Self.luma, peak: 1000) }
            for plane in planes where kind == .pq { kernels.encodePQ(plane, peak: 10_000) }
            color.expect(within: 3e-5) { pointwiseMin(kind.signal(ofNits: color[$0, $1]), .one) }

            let dim = GuardedColor((0..<3).map { _ in trial.floats(0.2...0.7) })
            if kind == .hlg { kernels.decodeHLG(dim.blocks, luma: Self.luma, peak: 1000) }
            for plane in dim.planes where kind == .pq { kernels.decodePQ(plane.block, peak: 10_000) }
            let light = GuardedColor(dim.planes)
            let back = (0..<trial.width).map { kind.signal(ofNits: light[$0, 1]) - dim[$0, 1] }
            #expect(back.allSatisfy { max($0.max(), -$0.min()) < 3e-5 } && dim.planes.allSatisfy(\.isIntact))
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func powersAreMirroredAndHighlightsScaledToWhite(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let color = GuardedColor(&trial, -2...2)
            trial.kernels.power(color.blocks.first, exponent: 2.4)
            color.planes[0].expect { copysign(pow(abs(color[$0, $1].x), 2.4), color[$0, $1].x) }

            let bright = GuardedColor(&trial, 0...1.5)
            let divisors = trial.floats(0.5...1)
            let least = divisors.rows
            let wanted = { (x: Int, y: Int) in max(Double(least[y][x]), bright[x, y].max()) }
            trial.kernels.scaleToWhite(bright.blocks, divisors: divisors.block)
            divisors.expect { wanted($0, $1) }
            bright.expect { bright[$0, $1] / wanted($0, $1) }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func ditherDependsOnThePlaceAloneAndColumnsAreHalved(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let noise = trial.floats(0...0)
            trial.kernels.dither(noise.block, x: 16_000, y: 9000, step: 1)
            noise.expect { 0.96 * (Double((($0 + 16_000) * 49_471 + ($1 + 9000) * 37_345) % 65_536) / 65_536 - 0.5) }

            let source = trial.floats(width: 2 * trial.width + 1)
            let halved = trial.floats()
            let values = source.values
            trial.kernels.halveColumns(source.block, into: halved.block)
            halved.expect { x, y in
                let row = values[y]
                return (row[2 * x] + row[2 * x + 2]) / 4 + row[2 * x + 1] / 2
            }
        }
    }
}
