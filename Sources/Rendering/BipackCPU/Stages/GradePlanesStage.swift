import BipackCore
import BipackDrawing
import BipackKernelInterface

/// An opaque Y′CbCr surface that is resampled and looked up in a cube, as 4:2:0.
final class GradePlanesStage: Stage {
    /// The rows whose chroma is enlarged at a time, which leaves room in the cache for the cube.
    private static let stripHeight = 8

    let layout: PlaneLayout
    private let luma: PlaneSampler
    /// The chroma for each pixel, and for each sample of the result's chroma.
    private let fullChroma: (blue: PlaneSampler, red: PlaneSampler)
    private let chroma: (blue: PlaneSampler, red: PlaneSampler)
    private let weights: ChromaWeights
    private let cubes: PlaneCubes
    private let amount: Float

    init(_ surface: Surface, mapping: Mapping, at target: Target, cubes: PlaneCubes, amount: Double) {
        func samplers(onto grid: SampleGrid, area: PixelRect) -> (PlaneSampler, PlaneSampler) {
            let blue = PlaneSampler(surface.color[1], mapping: mapping, onto: grid, area: area)
            return (blue, blue.reading(surface.color[2]))
        }
        let toRGB = surface.model.toRGB
        layout = target.layout
        luma = PlaneSampler(surface.color[0], mapping: mapping, onto: .full, area: target.area.withColumnAtLeft)
        fullChroma = samplers(onto: .full, area: target.area)
        chroma = samplers(onto: layout.chroma, area: layout.chromaArea(target.area))
        weights = ChromaWeights(red: toRGB.first, green: toRGB.second, blue: toRGB.third)
        self.cubes = cubes
        self.amount = Float(amount)
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area, isOpaque: true) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let wide = luma.read(area.withColumnAtLeft, on: scratch)
        let samples = layout.chromaArea(area)
        let color = ColorBlocks(
            wide.withoutFirstColumn, chroma.blue.read(samples, on: scratch), chroma.red.read(samples, on: scratch))
        var tile = Tile(layout: layout, color: color)
        let mark = scratch.mark
        defer { scratch.mark = mark }
        let original = amount < 1 ? scratch.copy(color) : nil

        let rows = scratch.block(PixelSize(area.columns.count, 4))
        let coarse = ColorBlocks(scratch.halved(wide), color.second, color.third)
        scratch.kernels.lookUp(coarse, weights, blue: cubes.blue, red: cubes.red, scratch: rows)
        lookUpLuma(color.first, at: area, scratch: rows, on: scratch)
        if let original {
            tile.mix(kept: amount, with: Tile(layout: layout, color: original), added: 1 - amount, on: scratch)
        }
        return tile
    }

    private func lookUpLuma(_ values: Block<Float>, at area: PixelRect, scratch rows: Block<Float>, on scratch: Scratch)
    {
        let mark = scratch.mark
        for top in stride(from: area.y, to: area.rows.upperBound, by: Self.stripHeight) {
            let strip = PixelRect(columns: area.columns, rows: top..<min(top + Self.stripHeight, area.rows.upperBound))
            let planes = ColorBlocks(
                values.part(strip.relative(to: area)), fullChroma.blue.read(strip, on: scratch),
                fullChroma.red.read(strip, on: scratch))
            scratch.kernels.lookUp(planes, weights, luma: cubes.luma, scratch: rows)
            scratch.mark = mark
        }
    }
}
