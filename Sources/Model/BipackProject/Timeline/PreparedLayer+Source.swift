import BipackCore
import BipackPlan

/// What a layer shows in one frame, before its effects and its placing. A context's density here counts output pixels
/// for each pixel of the source.
extension PreparedLayer {
    /// The most pixels that text, vector images and custom overlays are drawn with, however far they are enlarged.
    private static let mostDrawnPixels = 32e6
    /// A painting is drawn straight onto the output, so its resolution serves only its mask and its keys.
    private static let longestPaintedSide = 8192

    /// The density is rounded up to half-octaves, so that a text which grows is not drawn again for every frame.
    static func drawnSize(of natural: Size, density: Double) -> PixelSize {
        PixelSize(covering: natural * min(stepped(density), (mostDrawnPixels / (natural.x * natural.y)).squareRoot()))
    }

    private static func stepped(_ density: Double) -> Double {
        Double.exp2((2 * Double.log2(max(density, 1e-3)) - 1e-6).rounded(.up) / 2)
    }

    /// The source with its matte, its mask and its leading keys, laid into the fitted picture.
    func fitted(_ natural: Size, in geometry: Framing.Geometry, keys: [Step], at context: PlanningContext) -> LayerPlan?
    {
        let drawn = Self.drawnSize(of: natural, density: context.density)
        // What is cropped away must not show in a reduced pixel at the edge.
        let detail: Double = !keys.isEmpty ? .infinity : geometry.crop == Rect(size: .one) ? 1 : 2
        guard var source = source(natural, in: geometry, drawn: drawn, detail: detail, at: context) else { return nil }
        addMatte(to: &source, drawn: drawn, at: context.time)
        source.steps += (framing.mask.map { [.mask($0.value(at: context.time).mask(on: natural))] } ?? []) + keys
        source.crop = geometry.crop
        var layer = LayerPlan(source, size: geometry.fitted.size)
        layer.sourceRect = geometry.sourceRect
        if case .shape(let shape) = content {
            // Two pixels more keep the outline's soft edge off the picture's own.
            let reach = shape.reach(at: context.time) + 2 / Self.stepped(context.density)
            layer.overhang = reach * (geometry.sourceSize / natural).max()
            layer.steps = Self.cut(of: layer)
        }
        return layer
    }

    /// A shape overhangs only those sides of its picture at which a crop or a zoom has cut nothing off.
    private static func cut(of layer: LayerPlan) -> [Step] {
        let whole = Rect(around: [layer.sourceRect.origin, layer.sourceRect.end]).grown(by: -1e-6)
        let far = Rect(size: layer.size).grown(by: 2 * layer.overhang)
        let start = far.origin.replacing(with: 0, where: whole.origin .< 0)
        let end = far.end.replacing(with: layer.size, where: whole.end .> layer.size)
        return start == far.origin && end == far.end ? [] : [.rectangleMask(RectangleMask(Rect(around: [start, end])))]
    }

    /// - Parameter detail: How much finer than usual a large still must be held.
    private func source(
        _ natural: Size, in geometry: Framing.Geometry, drawn: PixelSize, detail: Double, at context: PlanningContext
    )
        -> SourcePlan?
    {
        let planned: SourcePlan.Content?
        switch content {
        case .footage(let footage):
            var frame = footage.frame(at: context.time, clock: clock, drawnSize: drawn)
            frame.drawnSize = frame.drawnSize ?? footage.reducedSize(forDensity: context.density * detail)
            return SourcePlan(.frame(frame), resolution: frame.drawnSize ?? footage.facts.pixels)
        case .solid(let paint):
            planned = Self.content(of: paint.value(at: context.time), size: natural)
        case .shape(let shape):
            planned = .painting(shape.painting(size: natural, cornerRadius: geometry.cornerRadius, at: context.time))
        case .text(_, let paint):
            planned = timedText(at: context.frame).map {
                Self.content(of: $0, in: paint?.value(at: context.time), drawn: drawn)
            }
        case .group(let group):
            planned = .group(group.plan(at: context))
        case .custom(let use):
            let (time, progress) = elapsed(at: context)
            let call = CustomCall(
                name: use.name, parameters: use.parameters, size: natural, time: time, progress: progress)
            planned = .frame(SourceFrame(.custom(call), drawnSize: drawn, hasAlpha: true))
        case .adjustment:
            planned = nil
        }
        guard case .painting = planned else { return planned.map { SourcePlan($0, resolution: drawn) } }
        let capped = PixelSize(min(drawn.width, Self.longestPaintedSide), min(drawn.height, Self.longestPaintedSide))
        return planned.map { SourcePlan($0, resolution: capped) }
    }

    private static func content(of paint: PreparedPaint, size: Size) -> SourcePlan.Content {
        if case .color(let color) = paint { return .solid(color) }
        let box = Rect(size: size)
        return .painting(Painting(in: box, coats: [Painting.Coat(paint.paint(over: box), .everywhere)]))
    }

    private static func content(of text: TimedText, in paint: PreparedPaint?, drawn: PixelSize) -> SourcePlan.Content {
        func frame(of part: TextBlock.Part) -> SourceFrame {
            var block = text.block
            block.part = part
            return SourceFrame(.text(block), drawnSize: drawn, isStill: true, hasAlpha: true)
        }
        guard let paint else { return .frame(frame(of: .whole)) }
        let box = Rect(size: text.size)
        let letters = Painting.Coat(paint.paint(over: box), .alpha(of: frame(of: .letters)))
        return .painting(Painting(in: box, base: frame(of: .rest), coats: [letters]))
    }

    private func addMatte(to source: inout SourcePlan, drawn: PixelSize, at time: Rational) {
        guard let matte, let settings = framing.appearance.matte else { return }
        let frame = matte.frame(at: time, clock: clock, drawnSize: drawn)
        source.steps.append(
            .matte(
                Matte(
                    frame: frame, channel: settings.channel, isInverted: settings.isInverted,
                    isPremultiplied: settings.isPremultiplied)))
        // A matte that is finer than its picture keeps its detail.
        let pixels = frame.drawnSize ?? matte.facts.pixels
        source.resolution = pixels.area > source.resolution.area ? pixels : source.resolution
    }
}
