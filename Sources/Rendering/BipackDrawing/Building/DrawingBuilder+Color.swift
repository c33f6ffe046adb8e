import BipackCore
import BipackPlan

/// Colours, effects and blend modes are defined on SDR values. In an HDR working space they act on extended SDR: BT.709
/// values with reference white at 1, which go on above 1 for highlights and below 0 for the wider gamut.
extension DrawingBuilder {
    var toSDR: [ColorOperation] { space.conversion(to: .bt709) }
    var fromSDR: [ColorOperation] { ColorSpace.bt709.conversion(to: space) }

    /// What SDR values are clamped to.
    var limits: ClosedRange<Double> { space.isHDR ? ColorOperation.extendedLimits : 0...1 }

    /// A project's colour in the working space.
    func working(_ color: Color) -> Color {
        Color(rgb: ColorSpace.bt709.values(color.rgb, in: space), alpha: color.alpha)
    }

    func graded(_ drawing: Drawing<B>, by operation: ColorOperation) -> Drawing<B> {
        drawing.applying(toSDR + [operation] + fromSDR)
    }

    /// What an RGB drawing gives in 4:2:0, if all that it does is to look opaque video up in a cube.
    func gradingPlanes(as rgb: Drawing<B>, at target: Target) -> Drawing<B>? {
        guard case .recolored(.sample(let surface, let mapping, let place, nil), let operations) = rgb,
            case .ycbcr(let matrix) = surface.model, surface.alphaPlane == nil, place.filter == nil,
            operations.count == 1, case .table(let table, let amount) = operations[0], table.fitsPlanes,
            amount == 1 || target.layout == .ycbcr420(matrix)
        else { return nil }
        return .gradedPlanes(surface, mapping: mapping, at: target, table, amount: amount)
    }

    /// In HDR the picture is made in RGB, whatever the target's layout.
    func inSDR(_ input: Input, at target: Target, _ change: (Drawing<B>) -> Drawing<B>) throws -> Drawing<B> {
        guard space.isHDR else { return try change(input.make(target)) }
        return try withoutActuallyEscaping(change) { change in
            try inRGB(at: target, within: input.bounds) { try change(input.make($0).applying(toSDR)).applying(fromSDR) }
        }
    }

    /// A stack in RGB of which some layers have a blend mode.
    func blended(_ layers: [Drawing<B>.Layer], on background: Color, at target: Target) -> Drawing<B> {
        guard space.isHDR, let first = layers.firstIndex(where: \.blendMode.needsRGB) else {
            return .stack(layers, background: background, layout: .rgb)
        }
        let below = Drawing<B>.stack(Array(layers[..<first]), background: background, layout: .rgb)
        let converted = ([Drawing<B>.Layer(below, area: target.area)] + layers[first...]).map { original in
            var layer = original
            layer.drawing = original.drawing.applying(toSDR)
            layer.limits = limits
            return layer
        }
        return Drawing<B>.stack(converted, background: .transparent, layout: .rgb).applying(fromSDR)
    }

    /// The same layer with its first exposure handed on to the HDR footage in it, so that it acts before the tone map.
    func exposingFootage(of layer: LayerPlan) -> LayerPlan {
        guard !space.isHDR, let index = layer.steps.firstIndex(where: { !$0.commutesWithExposure }),
            let (stops, rest) = layer.steps[index].leadingExposure, let source = exposed(layer.source, by: stops)
        else { return layer }
        var result = layer
        result.source = source
        result.steps.replaceSubrange(index...index, with: rest)
        return exposingFootage(of: result)
    }

    /// Nil if it has no HDR footage that the exposure can reach.
    private func exposed(_ original: SourcePlan, by stops: Double) -> SourcePlan? {
        let isHDR = { (frame: SourceFrame) in picture(frame).format.space.isHDR }
        guard original.steps.allSatisfy(\.commutesWithExposure) else { return nil }
        var source = original
        switch original.content {
        case .frame(let frame) where isHDR(frame):
            source.exposure += stops
        case .group(var group)
        where original.frames.contains(where: isHDR) && !group.layers.contains(where: \.blendMode.needsRGB):
            group.background.rgb = pointwiseMin(group.background.rgb * Step.gain(ofExposure: stops), .one)
            for index in group.layers.indices {
                group.layers[index].steps.append(.exposure(stops))
            }
            source.content = .group(group)
        case .frame, .group, .solid, .painting:
            return nil
        }
        return source
    }
}

extension Step {
    /// The factor on SDR values.
    static func gain(ofExposure stops: Double) -> Double { Double.exp2(stops / ColorSpace.Transfer.sdrGamma) }

    /// The exposure that it begins with, and what is left of it. A mix takes its share of the stops.
    fileprivate var leadingExposure: (stops: Double, rest: [Step])? {
        if case .exposure(let stops) = self { return (stops, []) }
        guard case .mix(let steps, let amount) = self, case .exposure(let stops) = steps.first else { return nil }
        return (stops * amount, steps.count > 1 ? [.mix(Array(steps.dropFirst()), amount: amount)] : [])
    }
}

extension ColorTable {
    /// Whether it is a plain cube from 0 to 1, whose entries can be converted to Y′CbCr before they are interpolated.
    /// A larger one would take too much memory in that form.
    fileprivate var fitsPlanes: Bool {
        guard let cube, curves == nil, !outputsLinearLight, !leavesRange else { return false }
        return cube.size <= 65 && cube.low == .zero && cube.high == .one
    }
}
