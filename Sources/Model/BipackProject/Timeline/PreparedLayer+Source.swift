import BipackCore
import BipackPlan

/// What a layer shows in one frame, before its effects and its placing. A context's density here counts output pixels
/// for each pixel of the source.
extension PreparedLayer {
    /// The most pixels that text, vector images and custom overlays are drawn with, however far they are enlarged.
    static let mostDrawnPixels = 32e6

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
        guard let picture = picture(natural, in: geometry, drawn: drawn, detail: detail, at: context) else {
            return nil
        }
        var source = picture.source
        addMatte(to: &source, drawn: drawn, at: context.time)
        source.steps += (framing.mask.map { [.mask($0.value(at: context.time).mask(on: natural))] } ?? []) + keys
        source.crop = geometry.crop
        var layer = LayerPlan(source, size: geometry.fitted.size)
        layer.sourceRect = geometry.sourceRect
        // A group's layers are cut at its edges if it has steps of its own, or is flipped.
        let isCut =
            if case .group = source.content { !source.steps.isEmpty || framing.appearance.flip != nil } else { false }
        if picture.reach > 0, !isCut {
            layer.overhang = picture.reach * (geometry.sourceSize / natural).max()
            layer.steps = Self.cut(of: layer)
        }
        return layer
    }

    /// A source overhangs only those sides of its picture at which a crop or a zoom has cut nothing off.
    private static func cut(of layer: LayerPlan) -> [Step] {
        let whole = Rect(around: [layer.sourceRect.origin, layer.sourceRect.end]).grown(by: -1e-6)
        let far = Rect(size: layer.size).grown(by: 2 * layer.overhang)
        let start = far.origin.replacing(with: 0, where: whole.origin .< 0)
        let end = far.end.replacing(with: layer.size, where: whole.end .> layer.size)
        return start == far.origin && end == far.end ? [] : [.rectangleMask(RectangleMask(Rect(around: [start, end])))]
    }

    /// - Parameter detail: How much finer than usual a large still must be held.
    private func picture(
        _ natural: Size, in geometry: Framing.Geometry, drawn: PixelSize, detail: Double, at context: PlanningContext
    )
        -> SourcePicture?
    {
        switch content {
        case .footage(let footage):
            var frame = footage.frame(at: context.time, clock: clock, drawnSize: drawn)
            frame.drawnSize = frame.drawnSize ?? footage.reducedSize(forDensity: context.density * detail)
            return SourcePicture(.frame(frame), resolution: frame.drawnSize ?? footage.facts.pixels)
        case .solid(let paint):
            return SourcePicture(paint.value(at: context.time), size: natural, resolution: drawn)
        case .shape(let shape):
            let painting = shape.painting(size: natural, cornerRadius: geometry.cornerRadius, at: context.time)
            var picture = SourcePicture(.painting(painting), resolution: drawn)
            // Two pixels more keep the outline's soft edge off the picture's own.
            picture.reach = shape.reach(at: context.time) + 2 / Self.stepped(context.density)
            return picture
        case .text(let text):
            return text.picture(drawn: drawn, mostReach: framing.canvas, at: context)
        case .script(let script):
            return script.picture(at: context.time, drawn: drawn)
        case .group(let group):
            return group.picture(drawn: drawn, mostReach: framing.canvas, at: context)
        case .custom(let use):
            let (time, progress) = elapsed(at: context)
            let call = CustomCall(
                name: use.name, parameters: use.parameters, size: natural, time: time, progress: progress)
            return SourcePicture(
                .frame(SourceFrame(.custom(call), drawnSize: drawn, hasAlpha: true)), resolution: drawn)
        case .adjustment:
            return nil
        }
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
