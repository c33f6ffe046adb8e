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
            let (color, alpha) = (GuardedColor(&trial), trial.floats())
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

    @Test(arguments: InstructionSet.runnable)
    func differenceKey(set: InstructionSet) throws {
        let (screen, spill) = (Components(0, 1, 0), Components(-0.7, 0.3, -0.7))
        let key = DifferenceKeyParameters(
            screen: Weights(screen), lowSide: Weights([-1, 1, 0]), highSide: Weights([0, 1, -1]), spill: Weights(spill),
            clipBlack: 0.2, clipWhite: 0.9)
        try Trial.everyWidth(set) { trial in
            let (color, alpha) = (GuardedColor(&trial), trial.floats())
            let amount = { (x: Int, y: Int) in max(0, color[x, y].y - max(color[x, y].x, color[x, y].z)) }
            let opacity = { (x: Int, y: Int) in ((0.8 - amount(x, y)) / 0.7).clamped(to: 0...1) }
            trial.kernels.differenceKey(color.blocks, key, alpha: alpha.block)
            alpha.expect(opacity)
            color.expect { x, y in
                let behind = min(amount(x, y), 1 - opacity(x, y))
                let subject: Components = color[x, y] - behind * screen - (amount(x, y) - behind) * spill
                return opacity(x, y) * (subject / (1 - behind)).clamped(lowerBound: .zero, upperBound: .one)
            }
        }
    }
}
