import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

extension CPUBackend {
    func keyed(_ keying: Drawing<CPUBackend>.Keying) -> any Stage {
        let target = keying.target
        let coarse = keying.coarse
        let frame = { CoarseFrame(self.stage(for: $0), cells: coarse.area, hues: keying.key.screen.hues, on: self) }
        let maps = KeyMaps(of: frame(keying.quarters), plate: keying.plateQuarters.map(frame)?.colors, key: keying.key)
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

    private func plane(of cells: CellGrid, grid: SampleGrid) -> StoredPlane {
        var values = cells.values
        return values.withUnsafeMutableBufferPointer { values in
            let all = Block(
                base: values.baseAddress!, stride: cells.size.width, width: cells.size.width, height: cells.size.height)
            return plane(cells.size, grid: grid) { area, _ in all.part(area) }
        }
    }
}
