import BipackCore
import BipackKernelInterface
import BipackKernels
import BipackPlan
import Foundation
import Testing

@Suite struct KeyKernelTests {
    @Test(arguments: InstructionSet.runnable)
    func distanceKey(set: InstructionSet) throws {
        func chroma(_ color: Components) -> (red: Double, blue: Double) {
            let luma = 0.2989 * color.x + 0.5866 * color.y + 0.1145 * color.z
            return (0.7132 * (color.x - luma), 0.5647 * (color.z - luma))
        }
        let green = chroma([0, 1, 0])
        let key = DistanceKeyParameters(
            redAxis: Weights(DistanceKey.redAxis), blueAxis: Weights(DistanceKey.blueAxis), keyRed: Float(green.red),
            keyBlue: Float(green.blue), threshold: 0.4, smoothing: 0.3)
        try Trial.everyWidth(set) { trial in
            let color = GuardedColor(&trial)
            let alpha = trial.floats()
            func opacity(_ x: Int, _ y: Int) -> Double {
                let (red, blue) = chroma(color[x, y])
                let rise = ((hypot(red - green.red, blue - green.blue) - 0.4) / 0.3).clamped(to: 0...1)
                return rise * rise * (3 - 2 * rise)
            }
            trial.kernels.distanceKey(color.blocks, key, alpha: alpha.block)
            alpha.expect(opacity)
            color.expect { opacity($0, $1) * color[$0, $1] }
        }
    }

    private static let spill = Components(-0.7, 0.3, -0.7)
    private let key = ColorDifferenceKeyParameters(
        lowSide: Weights([-1, 1, 0]), highSide: Weights([0, 1, -1]), spill: Weights(spill), clipBlack: 0.1,
        clipWhite: 0.9)

    private func amount(_ color: Components) -> Double { color.y - max(color.x, color.z) }
    private func luma(_ color: Components) -> Double { (color * YCbCrMatrix.bt709.lumaWeights).sum() }
    private func unit(_ value: Double) -> Double { value.clamped(to: 0...1) }

    private func despilled(_ color: Components, upTo limit: Double) -> Components {
        (color - max(0, amount(color)) * Self.spill).clamped(
            lowerBound: .zero, upperBound: Components(repeating: limit))
    }

    private func reference(_ pixel: Components, screen: Components, subject: Components, guides: Components) -> (
        color: Components, alpha: Double
    ) {
        let presence = guides.x
        let core = guides.y
        let detail = guides.z
        func product(_ a: Components, _ b: Components) -> Double {
            ((a - luma(a)) * (b - luma(b))).sum() + 0.3 * luma(a) * luma(b)
        }
        let line = subject - screen
        let along = product(line, pixel - screen) / (product(line, line) + 1e-4)
        let missed: Components = pixel - screen - along * line
        let trust = 1 / (1 + pow(product(missed, missed) / 0.0064, 2))
        let coarse = unit(1 - amount(pixel) / max(amount(screen), 0.1)).mixed(with: unit(along), share: trust)
        let gain: Double = 0.7 * unit(6 * coarse * (1 - coarse)) * luma(line) / (pow(luma(line), 2) + 0.0144)
        let coverage = unit(coarse + gain * detail)
        let clipped = unit((coverage - 0.1) / 0.8)
        let alpha = max(core, presence * (clipped + 0.12 * clipped * (1 - clipped)))
        let sharpened: Components = pixel + (coverage - coarse) * (1 - guides.y) * (line - luma(line))
        let left: Components = sharpened - (1 - alpha) * screen
        let borrowed = unit(trust * (2.1 - 2 * alpha - 0.1 * core))
        let chroma: Components = (1 - borrowed) * (left - luma(left)) + borrowed * alpha * (subject - luma(subject))
        return (despilled(unit(8 * alpha) * chroma + luma(left).clamped(to: 0...alpha), upTo: alpha), alpha)
    }

    @Test(arguments: InstructionSet.runnable)
    func colorDifferenceKey(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let screen = GuardedColor([trial.floats(0...0.2), trial.floats(0.6...1), trial.floats(0...0.3)])
            let color = GuardedColor(&trial)
            let subject = GuardedColor(&trial)
            let result = GuardedColor(&trial)
            let alpha = trial.floats()
            let others = GuardedColor([trial.floats(0.5...1), trial.floats(0...0.3), trial.floats(-0.1...0.1)])
            let guides = KeyGuides(
                screen: screen.blocks, subject: subject.blocks, presence: others.blocks.first,
                core: others.blocks.second,
                detail: others.blocks.third)
            let wanted = { (x: Int, y: Int) in
                reference(color[x, y], screen: screen[x, y], subject: subject[x, y], guides: others[x, y])
            }
            trial.kernels.colorDifferenceKey(color.blocks, guides, key, into: result.blocks, alpha: alpha.block)
            alpha.expect(within: 1e-4) { wanted($0, $1).alpha }
            result.expect(within: 1e-4) { wanted($0, $1).color }
            trial.kernels.despill(color.blocks, key, into: result.blocks)
            result.expect { despilled(color[$0, $1], upTo: 1) }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func detail(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(width: trial.width + 4, height: 6)
            let scratch = trial.floats(width: trial.width + 4, height: 1)
            let result = trial.floats()
            let values = source.values
            let weights = [1.0, 2, 2, 2, 1]
            trial.kernels.detail(source.block, scratch: scratch.block, into: result.block)
            result.expect { x, y in
                (0..<25).reduce(values[y + 2][x + 2]) { (rest: Double, tap: Int) in
                    rest - weights[tap / 5] * weights[tap % 5] * values[y + tap / 5][x + tap % 5] / 64
                }
            }
            #expect(scratch.isIntact)
        }
    }
}
