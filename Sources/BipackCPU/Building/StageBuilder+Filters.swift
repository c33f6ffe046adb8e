import BipackCore
import BipackKernelInterface
import BipackPlan

/// The steps that look at more than one pixel, and so store their input first.
extension StageBuilder {
    /// Spreading costs more with every pixel of its radius. A wider outline is found on coarser pixels.
    private static let widestSpread = 48.0

    func blurred(_ input: Input, by deviation: Double, at target: Target) -> any Stage {
        let own = target.covering(input.bounds, reach: Step.blurReach * deviation, budget: pixelBudget)
        let surface = stored(input.make, at: own).map { painter.blurred($0, deviation: deviation * own.scale) }
        return SampleStage(surface, mapping: target.mapping(to: own), at: target)
    }

    func cells(of input: Input, size: Double, at target: Target) -> any Stage {
        guard size * target.scale.max() > 1 else { return input.make(target) }
        let own = target.covering(input.bounds, reach: size, budget: pixelBudget)
        var cells = Target(scale: Size(repeating: 1 / size), area: own.area, layout: .rgb)
        let seen = target.transform.inverse.bounds(of: target.area.rect)
        cells.area = PixelRect(covering: cells.pixels(of: seen).atLeastASpeck)
        guard cells.area.size.area <= 4 * target.area.size.area else { return input.make(target) }
        let means = SampleStage(stored(input.make, at: own), mapping: cells.mapping(to: own), at: cells, shape: .box)
        return SampleStage(
            painter.surface(of: means, area: cells.area), mapping: target.mapping(to: cells), at: target, shape: .box)
    }

    func mixed(_ input: Input, with steps: [Step], amount: Double, at target: Target) -> any Stage {
        // Stored, so that the input is computed once however many mixes follow one another.
        let reach = steps.reduce(0) { $0 + ($1.reach ?? input.bounds.size.max()) }
        let kept = storing(
            input, reach: reach, at: target.with(layout: steps.contains(where: \.mayNeedRGB) ? .rgb : target.layout))
        let changed = apply(steps, to: kept)
        let original = changed.bounds == input.bounds ? kept.make(target) : cut(kept, at: target)
        return MixStage(original, with: changed.make(target), amount: amount)
    }

    func swirled(_ input: Input, around center: Point, radius: Double, degrees: Double, at target: Target) -> any Stage
    {
        let circle = Transform(scale: Size(repeating: radius), move: center)
        let tile = Size(Double(Tile.size.width + 4), Double(Tile.size.height + 4))
        let touched = circle.bounds(of: Rect(origin: -.one, size: [2, 2])).grown(by: tile / target.scale)
        let region = touched.intersection(input.bounds)
        guard !region.isEmpty, radius * target.scale.min() > 0.01 else { return input.make(target) }
        let own = target.covering(region, reach: 2 * radius, budget: pixelBudget)
        return SwirlStage(
            input.make(target), inside: painter.packed(input.make(own), area: own.area),
            circle: target.transform * circle,
            storedCircle: own.transform * circle, degrees: degrees)
    }

    func dots(of input: Input, from center: Point, radius: Double, at target: Target) -> any Stage {
        guard radius * target.scale.min() >= 1 else { return input.make(target) }
        let grid = Transform(scale: Size(repeating: radius * DotsStage.spacing), move: center)
        let own = target.covering(input.bounds, reach: 3 * radius, budget: pixelBudget)
        // A dot takes the mean around its centre, since a single pixel's noise would make it flicker.
        let coarse = target.covering(
            input.bounds, reach: 3 * radius, density: min(1, 3 / (radius * target.scale.min())), budget: pixelBudget)
        let means = SampleStage(
            stored(input.make, at: own), mapping: coarse.mapping(to: own), at: coarse, shape: .linear)
        return DotsStage(
            colors: painter.packed(means, area: coarse.area), grid: target.transform * grid,
            storedGrid: coarse.transform * grid)
    }

    func shadowed(_ input: Input, color: Color, offset: Point, blur: Double, at target: Target) -> any Stage {
        let margin = Step.blurReach * blur
        let (surface, own) = storedAndCut(
            input, margin: 2 / target.scale.min(), reach: margin + offset.length, at: target)
        guard let alpha = surface.alpha.first else { return sampled(surface, from: own, at: target) }
        let moved = target.inside(Rect(origin: offset, size: .one), size: .one)
        let soft = blur > 0 ? painter.blurred(alpha, deviation: blur * own.scale, reachesOut: true) : alpha
        let shadow = MatteStage(
            SolidStage(color, layout: target.layout), matte: matte(soft, mapping: moved.mapping(to: own), at: target))
        let layers = [shadow, sampled(surface, from: own, at: target)].map {
            StackStage.Layer(stage: $0, area: target.area)
        }
        return StackStage(layers, background: .transparent, layout: target.layout)
    }

    func outlined(_ input: Input, color: Color, width: Double, at target: Target) -> any Stage {
        let (surface, own) = storedAndCut(input, margin: 2 / target.scale.min(), reach: width, at: target)
        guard let alpha = surface.alpha.first else { return sampled(surface, from: own, at: target) }
        let bounds = input.bounds.grown(by: width + 4 / target.scale.min())
        let spread = spread(alpha, of: surface, at: own, by: width, within: bounds, for: target.widened)
        let outer = PlaneSampler(spread, mapping: .identity, onto: .full, area: target.area.withColumnAtLeft)
        let inner = PlaneSampler(
            alpha, mapping: target.mapping(to: own), onto: .full, area: target.area.withColumnAtLeft)
        let ring = MatteStage.Source.computed { area, bench in
            let values = outer.read(area, on: bench)
            bench.kernels.mix(values, kept: 1, with: inner.read(area, on: bench), added: -1)
            return values
        }
        let layers = [
            StackStage.Layer(
                stage: MatteStage(SolidStage(color, layout: target.layout), matte: ring), area: target.area),
            StackStage.Layer(stage: sampled(surface, from: own, at: target), area: target.area, blendMode: .join),
        ]
        return StackStage(layers, background: .transparent, layout: target.layout)
    }

    /// A surface's alpha, grown or shrunk by a distance, in the pixels of `target`.
    func spread(
        _ alpha: StoredPlane, of surface: Surface, at own: Target, by distance: Double, shrinks: Bool = false,
        within bounds: Rect, for target: Target
    ) -> StoredPlane {
        let density = min(1, Self.widestSpread / (distance * target.scale.max()))
        let coarse = target.covering(bounds, reach: 0, density: density, budget: pixelBudget)
        let (mapping, radii) = (coarse.mapping(to: own), distance * coarse.scale)
        // Coarse pixels pale what is thinner than they are, and that must still have its whole effect.
        let coarseness = mapping.scale.max()
        let gain = coarseness <= 1 ? 1 : Float(coarseness * max(1, 4 * coarseness / alpha.size.size.min()))
        let margin = Workbench.margin(toSpreadBy: radii)
        let sampler = PlaneSampler(
            alpha, mapping: mapping, onto: .full(at: coarse.area),
            area: PixelRect(size: coarse.area.size).grown(by: margin))

        let plane = painter.plane(coarse.area.size, grid: .full(at: coarse.area)) { area, bench in
            let around = area.grown(by: margin)
            let state = surface.occupancy?.state(of: sampler.footprint(of: around)) ?? .mixed
            guard state == .mixed else { return bench.block(area.size, filledWith: state == .clear ? 0 : 1) }
            // Shrinking the alpha is growing what it leaves clear.
            let values = sampler.read(around, on: bench)
            bench.kernels.remap(values, gain: shrinks ? -gain : gain, offset: shrinks ? gain : 0)
            let result = bench.spread(values, by: radii)
            bench.kernels.remap(result, gain: shrinks ? -1 : 1, offset: shrinks ? 1 : 0)
            return result
        }
        guard coarse.scale != target.scale else { return plane }
        let enlarging = PlaneSampler(
            plane, mapping: target.mapping(to: coarse), onto: .full(at: target.area),
            area: PixelRect(size: target.area.size))
        return painter.plane(target.area.size, grid: .full(at: target.area), values: enlarging.read)
    }

    /// The same picture, computed once and then read from memory.
    func storing(_ input: Input, reach: Double, at target: Target) -> Input {
        let own = target.covering(input.bounds, reach: reach, budget: pixelBudget)
        let surface = stored(input.make, at: own)
        var kept = input
        kept.make = { sampled(surface, from: own, at: $0) }
        return kept
    }

    private func cut(_ input: Input, at target: Target) -> any Stage {
        let inside = target.area.nearest(in: PixelRect(covering: target.pixels(of: input.bounds).atLeastASpeck))
        let place = target.with(area: inside)
        let stage = CutStage(
            input.make(place), to: Cutout(target.edges(of: input.bounds, grownFrom: input.size)),
            transform: target.transform)
        return StackStage(
            [StackStage.Layer(stage: stage, area: place.area)], background: .transparent, layout: target.layout)
    }

    /// The picture with a transparent margin, which is then the border that repeats.
    private func storedAndCut(_ input: Input, margin: Double, reach: Double, at target: Target) -> (Surface, Target) {
        let own = target.covering(input.bounds.grown(by: margin), reach: reach, budget: pixelBudget)
        let wider = own.with(area: own.area.grown(by: 2))
        return (stored({ cut(input, at: $0) }, at: wider), wider)
    }

    func stored(_ make: Maker, at target: Target) -> Surface {
        painter.surface(of: make(target), area: target.area)
    }

    func sampled(_ surface: Surface, from own: Target, at target: Target) -> any Stage {
        let make: Maker = { SampleStage(surface, mapping: $0.mapping(to: own), at: $0) }
        return own.layout == .rgb ? inRGB(at: target, make) : make(target)
    }
}
