import BipackCore
import BipackPlan

/// The steps that look at more than one pixel, and so store their input first.
extension DrawingBuilder {
    /// The largest radius of a dilation, in pixels, since its cost grows with it. A wider one is done at a lower
    /// resolution.
    private static var widestDilation: Double { 48 }

    func pixelated(_ input: Input, size: Double, at target: Target) throws -> Drawing<B> {
        guard size * target.scale.max() > 1 else { return try input.make(target) }
        let own = target.intermediate(input.bounds, reach: size, budget: pixelBudget)
        var cells = Target(scale: Size(repeating: 1 / size), area: own.area, layout: .rgb)
        let seen = target.transform.inverse.bounds(of: target.area.rect)
        cells.area = PixelRect(covering: cells.pixels(of: seen).atLeastOnePixel)
        guard cells.area.size.area <= 4 * target.area.size.area else { return try input.make(target) }
        let means = try Drawing<B>.sample(
            stored(input.make, at: own), mapping: cells.mapping(to: own), at: cells, shape: .box)
        return try .sample(
            backend.surface(of: means, area: cells.area), mapping: target.mapping(to: cells), at: target, shape: .box)
    }

    func mixed(_ input: Input, with steps: [Step], amount: Double, at target: Target) throws -> Drawing<B> {
        // Stored, so that the input is computed once however many mixes follow one another.
        let reach = steps.reduce(0) { $0 + ($1.reach ?? input.bounds.size.max()) }
        let kept = try storing(
            input, reach: reach, at: target.with(layout: steps.contains(where: \.mayNeedRGB) ? .rgb : target.layout))
        let changed = apply(steps, to: kept)
        let original = try changed.bounds == input.bounds ? kept.make(target) : cutToBounds(kept, at: target)
        return try .mix(original, with: changed.make(target), amount: amount)
    }

    func swirled(_ input: Input, around center: Point, radius: Double, degrees: Double, at target: Target) throws
        -> Drawing<B>
    {
        let circle = Transform(scale: Size(repeating: radius), move: center)
        let touched = circle.bounds(of: Rect(origin: -.one, size: [2, 2])).grown(by: Swirl.margin / target.scale)
        let region = touched.intersection(input.bounds)
        guard !region.isEmpty, radius * target.scale.min() > 0.01 else { return try input.make(target) }
        let own = target.intermediate(region, reach: 2 * radius, budget: pixelBudget)
        let swirl = Swirl(circle: target.transform * circle, storedCircle: own.transform * circle, degrees: degrees)
        return try .swirl(input.make(target), inside: backend.warpSource(input.make(own), area: own.area), swirl)
    }

    func dots(of input: Input, from center: Point, radius: Double, at target: Target) throws -> Drawing<B> {
        guard radius * target.scale.min() >= 1 else { return try input.make(target) }
        let grid = Transform(scale: Size(repeating: radius * DotGrid.spacing), move: center)
        let own = target.intermediate(input.bounds, reach: 3 * radius, budget: pixelBudget)
        // A dot takes the mean around its centre, since a single pixel's noise would make it flicker.
        let coarse = target.intermediate(
            input.bounds, reach: 3 * radius, density: min(1, 3 / (radius * target.scale.min())), budget: pixelBudget)
        let means = try Drawing<B>.sample(
            stored(input.make, at: own), mapping: coarse.mapping(to: own), at: coarse, shape: .linear)
        let dots = DotGrid(grid: target.transform * grid, storedGrid: coarse.transform * grid)
        return try .dots(dots, colors: backend.warpSource(means, area: coarse.area))
    }

    func shadowed(_ input: Input, color: Color, offset: Point, blur: Double, at target: Target) throws -> Drawing<B> {
        let margin = Step.blurReach * blur
        let (surface, own) = try storedAndCut(
            input, margin: 2 / target.scale.min(), reach: margin + offset.length, at: target)
        guard let alpha = surface.alphaPlane else { return try sampled(surface, from: own, at: target) }
        let moved = target.inside(Rect(origin: offset, size: .one), size: .one)
        let soft = try blur > 0 ? backend.blurred(alpha, deviation: blur * own.scale, reachesOut: true) : alpha
        let shadow = Drawing<B>.matte(
            .solid(working(color), target.layout), by: .plane(soft, moved.mapping(to: own)), at: target)
        let layers = try [shadow, sampled(surface, from: own, at: target)].map {
            Drawing<B>.Layer($0, area: target.area)
        }
        return .stack(layers, background: .transparent, layout: target.layout)
    }

    func outlined(_ input: Input, color: Color, width: Double, at target: Target) throws -> Drawing<B> {
        let (surface, own) = try storedAndCut(input, margin: 2 / target.scale.min(), reach: width, at: target)
        guard let alpha = surface.alphaPlane else { return try sampled(surface, from: own, at: target) }
        let bounds = input.bounds.grown(by: width + 4 / target.scale.min())
        let dilated = try dilate(alpha, at: own, by: width, within: bounds, for: target.widened)
        let ring = Drawing<B>.matte(
            .solid(working(color), target.layout), by: .ring(outer: dilated, inner: alpha, target.mapping(to: own)),
            at: target)
        let layers = try [
            Drawing<B>.Layer(ring, area: target.area),
            Drawing<B>.Layer(sampled(surface, from: own, at: target), area: target.area, blendMode: .plus),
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

    /// The same picture, computed once and then read from memory.
    func storing(_ input: Input, reach: Double, at target: Target) throws -> Input {
        let own = target.intermediate(input.bounds, reach: reach, budget: pixelBudget)
        let surface = try stored(input.make, at: own)
        var kept = input
        kept.make = { try sampled(surface, from: own, at: $0) }
        return kept
    }

    private func cutToBounds(_ input: Input, at target: Target) throws -> Drawing<B> {
        let inside = target.area.nearest(in: PixelRect(covering: target.pixels(of: input.bounds).atLeastOnePixel))
        let place = target.with(area: inside)
        let inner = try Drawing<B>.rectangleMask(
            input.make(place), by: RectangleMask(target.edges(of: input.bounds, grownFrom: input.size)),
            transform: target.transform)
        return .stack(
            [Drawing<B>.Layer(inner, area: place.area)], background: .transparent, layout: target.layout)
    }

    /// The picture with a transparent margin, so that what repeats beyond its border is transparent.
    private func storedAndCut(_ input: Input, margin: Double, reach: Double, at target: Target) throws -> (
        B.Surface, Target
    ) {
        let own = target.intermediate(input.bounds.grown(by: margin), reach: reach, budget: pixelBudget)
        let wider = own.with(area: own.area.grown(by: 2))
        return try (stored({ try cutToBounds(input, at: $0) }, at: wider), wider)
    }

    func stored(_ make: Maker, at target: Target) throws -> B.Surface {
        try backend.surface(of: make(target), area: target.area)
    }

    func sampled(_ surface: B.Surface, from own: Target, at target: Target) throws -> Drawing<B> {
        let make: Maker = { .sample(surface, mapping: $0.mapping(to: own), at: $0) }
        return try own.layout == .rgb ? inRGB(at: target, make) : make(target)
    }
}
