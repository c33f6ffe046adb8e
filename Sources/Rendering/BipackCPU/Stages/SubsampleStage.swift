import BipackCore
import BipackDrawing
import BipackKernelInterface

/// An RGB stage as 4:2:0.
final class SubsampleStage: Stage {
    let layout: PlaneLayout
    private let source: any Stage
    private let luma: Weights
    private let blue: Weights
    private let red: Weights

    init(_ source: any Stage, matrix: YCbCrMatrix) {
        precondition(source.layout == .rgb, "only RGB is subsampled")
        let fromRGB = matrix.fromRGB
        self.source = source
        layout = .ycbcr420(matrix)
        luma = Weights(fromRGB.first)
        blue = Weights(fromRGB.second)
        red = Weights(fromRGB.third)
    }

    func extent(in area: PixelRect) -> Extent? { source.extent(in: area.withColumnAtLeft)?.subsampled(in: area) }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> { source.alpha(area, on: scratch) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let wide = source.tile(area.withColumnAtLeft, on: scratch) else { return nil }
        let chroma = layout.chromaArea(area).size
        let color = ColorBlocks(scratch.block(area.size), scratch.block(chroma), scratch.block(chroma))
        scratch.kernels.subsample(wide.color, luma: luma, blue: blue, red: red, into: color)
        return Tile(
            layout: layout, color: color,
            alpha: wide.alpha.map { Tile.Alpha(full: $0.full.withoutFirstColumn, chroma: scratch.halved($0.full)) })
    }
}
