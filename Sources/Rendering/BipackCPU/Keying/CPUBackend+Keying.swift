import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

extension CPUBackend {
    func keyed(_ keying: Drawing<CPUBackend>.Keying) -> any Stage {
        let target = keying.target
        let coarse = keying.coarse
        let frame = { CoarseFrame(self.stage(for: $0), cells: coarse.area, on: self) }
        let maps = KeyMaps(of: frame(keying.quarters), plate: keying.plateQuarters.map(frame)?.colors, key: keying.key)
        var first: PlaneSampler?
        let picture = stage(for: keying.picture)
        let plate = keying.plate.map(stage)
        return ColorDifferenceKeyStage(picture, plate: plate, parameters: .init(keying), maps: maps) { cells in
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
        cells.values.withUnsafeBufferPointer { values in
            let all = Block(
                base: UnsafeMutablePointer(mutating: values.baseAddress!), stride: cells.size.width,
                width: cells.size.width, height: cells.size.height)
            return plane(holding: all, grid: grid)
        }
    }
}

extension ColorDifferenceKeyParameters {
    fileprivate init(_ keying: Drawing<CPUBackend>.Keying) {
        let key = keying.key
        let hues = key.screen.hues
        self.init(
            lowSide: Weights(hues.lowSide), highSide: Weights(hues.highSide), ordinary: Weights(hues.ordinary),
            screen: Weights(key.screen.color), isGreen: key.screen.isGreen, despill: Float(key.despill),
            clipBlack: Float(key.clipBlack), clipWhite: Float(key.clipWhite), ceiling: Float(keying.ceiling),
            sharpensChroma: keying.sharpensChroma)
    }
}
