import BipackCore
import BipackKernelInterface
import BipackPlan

extension StageBuilder {
    /// About this many cells lie along a picture's shorter side, so that a proxy is keyed like its original.
    private static let cellsAcross = 108.0

    func keyed(_ original: Input, by key: DifferenceKey, at target: Target) -> any Stage {
        // The picture is read twice, coarsely and finely, which only a plain source can afford.
        let input = original.isPlain ? original : storing(original, reach: original.bounds.size.max(), at: target)
        let cell = max(2, 2 * (input.size.min() / (2 * Self.cellsAcross)).rounded(), input.bounds.size.max() / 2000)
        var coarse = Target(scale: Size(repeating: 1 / cell), area: target.area, layout: .rgb)
        coarse.area = PixelRect(covering: coarse.pixels(of: input.bounds).atLeastASpeck)
        coarse.filter = .box

        let plate = key.plate.map { frame -> Maker in
            let source = SourcePlan(.frame(frame), resolution: self.picture(frame).size)
            return { stage(for: source, at: $0.inside(Rect(size: input.size), size: source.resolution.size)) }
        }
        let maps = KeyMaps(
            of: painter.cells(of: input.make(coarse), area: coarse.area),
            plate: plate.map { painter.cells(of: $0(coarse), area: coarse.area) }, key: key)

        var first: PlaneSampler?
        let picture = input.make(target.with(area: target.area.grown(by: DifferenceKeyStage.apron)))
        return DifferenceKeyStage(picture, plate: plate?(target), key: key, maps: maps) { cells in
            let plane = painter.plane(of: cells, grid: .full(at: coarse.area))
            let sampler =
                first?.reading(plane)
                ?? PlaneSampler(
                    plane, mapping: target.mapping(to: coarse), onto: .full, area: target.area,
                    shapes: [.linear, .linear])
            first = sampler
            return sampler
        }
    }

    /// The picture with its alpha shrunk or grown, and softened.
    func refined(_ input: Input, choke: Double, feather: Double, at target: Target) -> any Stage {
        let reach = abs(choke) + Step.blurReach * feather
        let own = target.covering(input.bounds, reach: 3 * reach, budget: pixelBudget)
        let surface = stored(input.make, at: own)
        guard var alpha = surface.alpha.first else { return sampled(surface, from: own, at: target) }
        if choke != 0 {
            alpha = spread(
                alpha, of: surface, at: own, by: abs(choke), shrinks: choke > 0, within: input.bounds, for: own)
        }
        if feather > 0 {
            alpha = painter.blurred(alpha, deviation: feather * own.scale)
        }
        // Where alpha grows there was no colour. A trace of the blurred picture lends it that of its surroundings.
        let surroundings = surface.map { painter.blurred($0, deviation: (reach / 2 + 1) * own.scale) }
        let color = MixStage(
            sampled(surface, from: own, at: target), with: sampled(surroundings, from: own, at: target), amount: 0.05)
        return MatteStage(OpaqueStage(color), matte: matte(alpha, mapping: target.mapping(to: own), at: target))
    }
}

extension Painter {
    /// The straight colour and the alpha of each pixel of an RGB stage.
    fileprivate func cells(of stage: any Stage, area whole: PixelRect) -> CellGrid<SIMD4<Float>> {
        var cells = CellGrid(size: whole.size) { _ in SIMD4<Float>.zero }
        cells.values.withUnsafeMutableBufferPointer { [self] values in
            let all = Block(
                base: values.baseAddress!, stride: whole.size.width, width: whole.size.width, height: whole.size.height)
            forEachTile(of: whole) { area, bench in
                guard var tile = stage.tile(area, on: bench) else { return }
                tile.unpremultiply(on: bench)
                tile.addAlpha(on: bench)
                guard let alpha = tile.alpha?.full else { return }
                let part = all.part(area.relative(to: whole))
                for y in 0..<part.height {
                    let (reds, greens, blues, alphas) = (
                        tile.color.first[y], tile.color.second[y], tile.color.third[y], alpha[y]
                    )
                    for x in 0..<part.width {
                        part[y][x] = SIMD4(reds[x], greens[x], blues[x], alphas[x])
                    }
                }
            }
        }
        return cells
    }

    fileprivate func plane(of cells: CellGrid<Float>, grid: SampleGrid) -> StoredPlane {
        var values = cells.values
        return values.withUnsafeMutableBufferPointer { values in
            let all = Block(
                base: values.baseAddress!, stride: cells.size.width, width: cells.size.width, height: cells.size.height)
            return plane(cells.size, grid: grid) { area, _ in all.part(area) }
        }
    }
}
