import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

extension CPUBackend {
    func keyed(_ keying: Drawing<CPUBackend>.Keying) -> any Stage {
        let target = keying.target
        let coarse = keying.coarse
        let maps = KeyMaps(
            of: cells(of: stage(for: keying.cells), area: coarse.area),
            plate: keying.plateCells.map { cells(of: stage(for: $0), area: coarse.area) }, key: keying.key)
        var first: PlaneSampler?
        let picture = stage(for: keying.picture)
        let plate = keying.plate.map(stage)
        return ColorDifferenceKeyStage(picture, plate: plate, key: keying.key, ceiling: keying.ceiling, maps: maps) {
            cells in
            let plane = plane(of: cells, grid: .full(at: coarse.area))
            let sampler =
                first?.reading(plane)
                ?? PlaneSampler(
                    plane, mapping: target.mapping(to: coarse), onto: .full, area: target.area,
                    shapes: [.linear, .linear])
            first = sampler
            return sampler
        }
    }

    /// The straight colour and the alpha of each pixel of an RGB stage.
    private func cells(of stage: any Stage, area whole: PixelRect) -> CellGrid<SIMD4<Float>> {
        var cells = CellGrid(size: whole.size) { _ in SIMD4<Float>.zero }
        cells.values.withUnsafeMutableBufferPointer { [self] values in
            let all = Block(
                base: values.baseAddress!, stride: whole.size.width, width: whole.size.width, height: whole.size.height)
            forEachTile(of: whole) { area, scratch in
                guard var tile = stage.tile(area, on: scratch) else { return }
                tile.unpremultiply(on: scratch)
                tile.addAlpha(on: scratch)
                guard let alpha = tile.alpha?.full else { return }
                let part = all.part(area.relative(to: whole))
                for y in 0..<part.height {
                    let reds = tile.color.first[y]
                    let greens = tile.color.second[y]
                    let blues = tile.color.third[y]
                    let alphas = alpha[y]
                    for x in 0..<part.width {
                        part[y][x] = SIMD4(reds[x], greens[x], blues[x], alphas[x])
                    }
                }
            }
        }
        return cells
    }

    private func plane(of cells: CellGrid<Float>, grid: SampleGrid) -> StoredPlane {
        var values = cells.values
        return values.withUnsafeMutableBufferPointer { values in
            let all = Block(
                base: values.baseAddress!, stride: cells.size.width, width: cells.size.width, height: cells.size.height)
            return plane(cells.size, grid: grid) { area, _ in all.part(area) }
        }
    }
}
