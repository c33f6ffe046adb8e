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

    private typealias K = KeyTuning

    private static let usual = Components(0, 1, 0)
    private let key = ColorDifferenceKeyParameters(
        lowSide: Weights([-1, 1, 0]), highSide: Weights([0, 1, -1]), ordinary: Weights([-0.5, 1, -0.5]),
        screen: Weights(usual), isGreen: true, despill: 0.9, clipBlack: 0.1, clipWhite: 0.9, sharpensChroma: true)

    /// The maps at one pixel.
    private struct Guides {
        let screen: Components
        let subject: Components
        let presence: Double
        let core: Double
        let interior: Double
        /// Of the chroma against the luma.
        let slope: Components
        let detail: Double
        let fineDetail: Double
    }

    private func amount(_ color: Components) -> Double { color.y - max(color.x, color.z) }
    private func greenness(_ color: Components) -> Double { color.y - (color.x + color.z) / 2 }
    private func luma(_ color: Components) -> Double { (color * YCbCrMatrix.bt709.lumaWeights).sum() }
    private func unit(_ value: Double) -> Double { value.clamped(to: 0...1) }
    private func mix(_ a: Float, _ b: Float, _ share: Double) -> Double {
        Double(a).mixed(with: Double(b), share: share)
    }

    private func lightness(_ color: Components) -> Double {
        unit((color.max() - Double(K.lightLevel.from)) / Double(K.lightLevel.to - K.lightLevel.from))
    }

    private func likelyAmount(_ color: Components) -> Double {
        max(amount(color), min((1 + lightness(color)) * amount(color), greenness(color)))
    }

    private func despilled(_ color: Components, alpha: Double, interior: Double) -> Components {
        let sheer = min(color.y - color.x, greenness(color)) * unit((1 - alpha) / Double(K.sheerTransparency))
        let warm = (color.y - color.x).mixed(with: greenness(color), share: Double(K.warming))
        let olive = min(warm, greenness(color), color.y - color.z, Double(K.mostWarming) * alpha)
        let scale = max(alpha, 0.05)
        let atEdge = (1 - interior) * (1 - lightness(color / scale)) * olive
        let excess = max(0, scale * likelyAmount(color / scale), sheer, atEdge)
        let shift = Double(K.spillLuma) * (luma(Self.usual) - luma(color) / max(alpha, 0.05))
        let spill: Components = Self.usual - luma(Self.usual) + shift
        return (color - 0.9 * excess * spill).clamped(lowerBound: .zero, upperBound: Components(repeating: alpha))
    }

    private func coverage(of pixel: Components, _ guides: Guides) -> (coverage: Double, trust: Double) {
        let byHue = unit(1 - likelyAmount(pixel) / max(amount(guides.screen), 0.1))
        let weights = Components(
            mix(K.clearWeights.luma, K.solidWeights.luma, byHue),
            mix(K.clearWeights.warmth, K.solidWeights.warmth, byHue), 1)
        let axes = { (color: Components) in Components(luma(color), color.x - color.z, greenness(color)) }
        let line = axes(guides.subject - guides.screen)
        let offset = axes(pixel - guides.screen)
        let along = (weights * line * offset).sum() / ((weights * line * line).sum() + 1e-4)
        let missed: Components = offset - along * line
        let trust = 1 / (1 + pow((weights * missed * offset).sum() / pow(Double(K.trustDistance), 2), 2))
        return (byHue.mixed(with: unit(along), share: trust), trust)
    }

    private func withoutNoise(_ detail: Double) -> Double {
        copysign(max(0, abs(detail) - Double(K.lumaNoise)), detail)
    }

    private func chroma(red: Double, blue: Double) -> Components {
        [red, -luma([red, 0, blue]) / luma([0, 1, 0]), blue]
    }

    private func sharpened(_ coarse: Double, of pixel: Components, _ guides: Guides) -> Double {
        let detail = withoutNoise(guides.detail)
        let lighter = luma(pixel - guides.screen)
        let rise = -greenness(guides.slope) / max(greenness(guides.screen), 0.1)
        let steepest = Double(K.steepestSlope)
        let slope = mix(K.slopeGain.clear, K.slopeGain.solid, coarse) * rise.clamped(to: -steepest...steepest)
        let faintness = pow(luma(guides.subject - guides.screen), 2) + pow(Double(K.faintContrast), 2)
        let strand = Double(K.strandGain) * (abs(lighter) - abs(lighter - detail)) / faintness
        return unit(coarse + unit(Double(K.edgeGain) * coarse * (1 - coarse)) * (slope * detail + strand))
    }

    private func reference(_ source: Components, _ guides: Guides) -> (color: Components, alpha: Double) {
        let step = Double(K.chromaGain) * (1 - guides.interior) * withoutNoise(guides.fineDetail)
        let pixel: Components = source + step * guides.slope
        let (coarse, trust) = coverage(of: pixel, guides)
        let fine = sharpened(coarse, of: pixel, guides)
        let clipped = unit((fine - 0.1) / 0.8)
        let warmth = Double(K.liftByWarmth) * max(guides.subject.x - guides.subject.z, 0)
        let darkness = (luma(Self.usual) - Double(K.liftedLuma.from)) / Double(K.liftedLuma.to - K.liftedLuma.from)
        let lift = Double(K.lift) * unit(darkness) + warmth
        let alpha = max(guides.core, guides.presence * unit(clipped + lift * clipped * (1 - clipped)))
        let left: Components = pixel - (1 - alpha) * guides.screen
        let own: Components = left + (fine - coarse) * (1 - guides.core) * (guides.subject - guides.screen)
        let borrowed = Double(K.borrowedChroma) * (1 - guides.core) * trust
        let hue: Components = (1 - borrowed) * own + borrowed * alpha * guides.subject
        let mixed = luma(left).mixed(with: alpha * luma(guides.subject), share: Double(K.borrowedLuma) * (1 - alpha))
        let contrast = Double(K.contrastGain) * (1 - guides.core) * luma(pixel - guides.screen)
        let level = mixed + alpha * (1 - alpha) * contrast
        let kept: Components = unit(Double(K.chromaFade) * alpha) * (hue - luma(hue)) + level.clamped(to: 0...alpha)
        return (despilled(kept, alpha: alpha, interior: guides.interior), alpha)
    }

    /// The maps say in turn that it is an edge, solid, and bare screen.
    @Test(arguments: InstructionSet.runnable, [(0.5...1.0, 0.0...0.3), (0...1, 1...1), (0...0, 0...0)])
    func colorDifferenceKey(set: InstructionSet, maps: (presence: ClosedRange<Double>, core: ClosedRange<Double>))
        throws
    {
        try Trial.everyWidth(set) { trial in
            let screen = GuardedColor([trial.floats(0...0.2), trial.floats(0.6...1), trial.floats(0...0.3)])
            let color = GuardedColor(&trial)
            let subject = GuardedColor(&trial)
            let result = GuardedColor(&trial)
            let alpha = trial.floats()
            let bounds = GuardedColor([trial.floats(maps.presence), trial.floats(maps.core), trial.floats(0...1)])
            let slopes = GuardedColor([trial.floats(-0.3...0.3), trial.floats(-0.3...0.3), trial.floats()])
            let details = GuardedColor([trial.floats(-0.1...0.1), trial.floats(-0.05...0.05), trial.floats()])
            let guides = KeyGuides(
                screen: screen.blocks, subject: subject.blocks, presence: bounds.blocks.first,
                core: bounds.blocks.second, interior: bounds.blocks.third, redSlope: slopes.blocks.first,
                blueSlope: slopes.blocks.second, detail: details.blocks.first, fineDetail: details.blocks.second)
            let wanted = { (x: Int, y: Int) in
                let slope = Double(K.steepestChroma) * chroma(red: slopes[x, y].x, blue: slopes[x, y].y)
                let guides = Guides(
                    screen: screen[x, y], subject: subject[x, y], presence: bounds[x, y].x, core: bounds[x, y].y,
                    interior: bounds[x, y].z, slope: slope, detail: details[x, y].x, fineDetail: details[x, y].y)
                return reference(color[x, y], guides)
            }
            trial.kernels.colorDifferenceKey(color.blocks, guides, key, into: result.blocks, alpha: alpha.block)
            alpha.expect(within: 1e-4) { wanted($0, $1).alpha }
            result.expect(within: 1e-4) { wanted($0, $1).color }
            trial.kernels.despill(color.blocks, key, into: result.blocks)
            result.expect { despilled(color[$0, $1], alpha: 1, interior: 1) }
        }
    }

    @Test(arguments: InstructionSet.runnable, [[1.0, 3, 4, 4, 4, 3, 1], [1, 2, 1]])
    func detail(set: InstructionSet, weights: [Double]) throws {
        let taps = weights.count
        let total = pow(weights.reduce(0, +), 2)
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(width: trial.width + taps - 1, height: taps + 1)
            let scratch = trial.floats(width: trial.width + taps - 1, height: 1)
            let result = trial.floats()
            let values = source.values
            let kernel = taps == 3 ? trial.kernels.fineDetail : trial.kernels.detail
            kernel(source.block, scratch.block, result.block)
            result.expect { x, y in
                (0..<taps * taps).reduce(values[y + taps / 2][x + taps / 2]) { (rest: Double, tap: Int) in
                    rest - weights[tap / taps] * weights[tap % taps] * values[y + tap / taps][x + tap % taps] / total
                }
            }
            #expect(scratch.isIntact)
        }
    }
}
