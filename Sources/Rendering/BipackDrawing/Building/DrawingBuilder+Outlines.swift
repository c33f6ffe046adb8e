import BipackCore
import BipackPlan

/// The steps that draw around a picture's shape.
extension DrawingBuilder {
    /// A picture, and its alpha as a plane in the pixels of `own`.
    private typealias Shape = (picture: Drawing<B>, alpha: B.Plane?, own: Target)

    /// Past this many planes, reading them again for each shadow or border would cost more than storing the picture.
    private static var mostPlanesOfAlpha: Int { 6 }
    /// The largest radius of a dilation, in pixels, since its cost grows with it. A wider one is done at a lower
    /// resolution.
    private static var widestDilation: Double { 48 }

    func shadowed(_ input: Input, color: Color, offset: Point, blur: Double, at target: Target) throws -> Drawing<B> {
        let (picture, plane, own) = try shape(of: input, reach: Step.blurReach * blur + offset.length, at: target)
        guard let alpha = plane else { return picture }
        let moved = target.inside(Rect(origin: offset, size: .one), size: .one)
        let soft = try blur > 0 ? backend.blurred(alpha, deviation: blur * own.scale, reachesOut: true) : alpha
        let shadow = Drawing<B>.matte(
            .solid(working(color), target.layout), by: .plane(soft, moved.mapping(to: own)), at: target)
        let layers = [shadow, picture].map { Drawing<B>.Layer($0, area: target.area) }
        return .stack(layers, background: .transparent, layout: target.layout)
    }

    func outlined(_ input: Input, color: Color, width: Double, at target: Target) throws -> Drawing<B> {
        let (picture, plane, own) = try shape(of: input, reach: width, at: target)
        guard let alpha = plane else { return picture }
        let bounds = input.bounds.grown(by: width + 4 / target.scale.min())
        let dilated = try dilate(alpha, at: own, by: width, within: bounds, for: target.widened)
        let ring = Drawing<B>.matte(
            .solid(working(color), target.layout), by: .ring(outer: dilated, inner: alpha, target.mapping(to: own)),
            at: target)
        let layers = [
            Drawing<B>.Layer(ring, area: target.area),
            Drawing<B>.Layer(picture, area: target.area, blendMode: .plus),
        ]
        return .stack(layers, background: .transparent, layout: target.layout)
    }

    /// Alpha, grown or shrunk by a distance, in the pixels of `target`.
    func dilate(
        _ alpha: B.Plane, at own: Target, by distance: Double, erodes: Bool = false,
        within bounds: Rect, for target: Target
    ) throws -> B.Plane {
        let density = min(1, Self.widestDilation / (distance * target.scale.max()))
        let coarse = target.intermediate(bounds, reach: 0, density: density, budget: pixelBudget)
        let mapping = coarse.mapping(to: own)
        // At a lower resolution, lines thinner than a pixel lose alpha. The gain restores it, so that they dilate
        // fully.
        let coarseness = mapping.scale.max()
        let gain = coarseness <= 1 ? 1 : coarseness * max(1, 4 * coarseness / alpha.size.size.min())
        let dilation = Dilation(
            mapping: mapping, area: coarse.area, radii: distance * coarse.scale, gain: gain, erodes: erodes)
        let plane = try backend.dilate(alpha, dilation)
        guard coarse.scale != target.scale else { return plane }
        return try backend.plane(
            from: plane, mapping: target.mapping(to: coarse), size: target.area.size, grid: .full(at: target.area),
            shapes: nil)
    }

    /// The alpha has a transparent margin, so that what repeats beyond its border is transparent.
    private func shape(of input: Input, reach: Double, at target: Target) throws -> Shape {
        let near = target.intermediate(
            input.bounds.grown(by: 2 / target.scale.min()), reach: reach, budget: pixelBudget)
        let own = near.with(area: near.area.grown(by: 2))
        let picture = try cutToBounds(input, at: own)
        if own.scale == target.scale, let planes = picture.planesOfAlpha, planes <= Self.mostPlanesOfAlpha {
            return try (picture, backend.alpha(of: picture, area: own.area), own)
        }
        let surface = try backend.surface(of: picture, area: own.area)
        return try (sampled(surface, from: own, at: target), surface.alphaPlane, own)
    }
}
