import BipackCore
import BipackPlan

/// The steps that look at more than one pixel, and so store their input first.
extension DrawingBuilder {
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
        let (original, changed) = try beforeAndAfter(steps, on: input, at: target)
        return .mix(original, with: changed, amount: amount)
    }

    func overlaid(_ input: Input, with steps: [Step], _ layering: Step.Layering, amount: Double, at target: Target)
        throws -> Drawing<B>
    {
        let (original, changed) = try beforeAndAfter(steps, on: input, at: target)
        let layer = { (drawing: Drawing<B>, mode: BlendMode) in
            Drawing<B>.Layer(drawing, area: target.area, blendMode: mode)
        }
        func copies(_ mode: BlendMode) -> [Drawing<B>.Layer] {
            let count = max(1, amount.rounded(.up))
            let copy = Drawing<B>.Layer(changed, area: target.area, opacity: amount / count, blendMode: mode)
            return Array(repeating: copy, count: Int(count))
        }
        switch layering {
        case .under:
            return .stack(copies(.normal) + [layer(original, .normal)], background: .transparent, layout: target.layout)
        case .screen:
            return blended([layer(original, .normal)] + copies(.screen), on: .transparent, at: target)
        case .through(let matte):
            let coverage = try coverage(of: matte, at: target)
            let outside = Drawing<B>.matte(original, by: coverage, at: target, isInverted: !matte.isInverted)
            let inside = Drawing<B>.matte(changed, by: coverage, at: target, isInverted: matte.isInverted)
            let both = Drawing<B>.stack(
                [layer(outside, .normal), layer(inside, .plus)], background: .transparent, layout: target.layout)
            return amount < 1 ? .mix(original, with: both, amount: amount) : both
        }
    }

    /// The input is stored, so that it is computed once however many such steps follow one another.
    private func beforeAndAfter(_ steps: [Step], on input: Input, at target: Target) throws -> (Drawing<B>, Drawing<B>)
    {
        let reach = steps.reduce(0) { $0 + ($1.reach ?? input.bounds.size.max()) }
        let kept = try storing(
            input, reach: reach, at: target.with(layout: steps.contains(where: \.mayNeedRGB) ? .rgb : target.layout))
        let changed = apply(steps, to: kept)
        let original = try changed.bounds == input.bounds ? kept.make(target) : cutToBounds(kept, at: target)
        return try (original, changed.make(target))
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

    /// The same picture, computed once and then read from memory.
    func storing(_ input: Input, reach: Double, at target: Target) throws -> Input {
        let own = target.intermediate(input.bounds, reach: reach, budget: pixelBudget)
        let surface = try stored(input.make, at: own)
        var kept = input
        kept.make = { try sampled(surface, from: own, at: $0) }
        return kept
    }

    func cutToBounds(_ input: Input, at target: Target) throws -> Drawing<B> {
        let inside = target.area.nearest(in: PixelRect(covering: target.pixels(of: input.bounds).atLeastOnePixel))
        let place = target.with(area: inside)
        let inner = try Drawing<B>.rectangleMask(
            input.make(place), by: RectangleMask(target.edges(of: input.bounds, grownFrom: input.size)),
            transform: target.transform)
        return .stack(
            [Drawing<B>.Layer(inner, area: place.area)], background: .transparent, layout: target.layout)
    }

    func stored(_ make: Maker, at target: Target) throws -> B.Surface {
        try backend.surface(of: make(target), area: target.area)
    }

    func sampled(_ surface: B.Surface, from own: Target, at target: Target) throws -> Drawing<B> {
        let make: Maker = { .sample(surface, mapping: $0.mapping(to: own), at: $0) }
        return try own.layout == .rgb ? inRGB(at: target, make) : make(target)
    }
}
