import BipackCore
import BipackKernelInterface

/// What the key's maps are made from: the colour of each cell of a frame, and the detail within it.
///
/// Detail is what a blur by 1, 2, 1 takes from the four quarters of a cell.
struct CoarseFrame {
    /// Straight.
    let colors: ColorGrid
    let alphas: CellGrid
    /// The mean magnitude of luma's detail. Hair has it, and a shadow has not.
    let texture: CellGrid
    /// The means of the square of luma's detail, and of its products with the details of R − Y and B − Y.
    let variance: CellGrid
    let covariances: [CellGrid]

    var size: PixelSize { alphas.size }

    /// - Parameter quarters: An RGB stage with two pixels each way for each cell, and one more on every side.
    init(_ quarters: any Stage, cells whole: PixelRect, on backend: CPUBackend) {
        let size = whole.size
        var values = [Float](repeating: 0, count: Self.planeCount * size.area)
        let grids = values.withUnsafeMutableBufferPointer { values in
            let planes = (0..<Self.planeCount).map {
                Block(
                    base: values.baseAddress! + $0 * size.area, stride: size.width, width: size.width,
                    height: size.height)
            }
            backend.forEachTile(of: whole) { area, scratch in
                guard var tile = quarters.tile(area.doubled.grown(by: 1), on: scratch) else { return }
                tile.addAlpha(on: scratch)
                Self.measure(tile, into: planes.map { $0.part(area.relative(to: whole)) }, on: scratch)
            }
            return planes.map { plane in CellGrid(size: size) { $0.update(from: plane.base, count: size.area) } }
        }
        let premultiplied = ColorGrid(planes: grids)
        let scales = grids[3].map { $0 > 1e-4 ? 1 / $0 : 0 }
        colors = ColorGrid(size: size) { scales[$0] * premultiplied[$0] }
        alphas = grids[3]
        texture = grids[4]
        variance = grids[5]
        covariances = Array(grids[6...])
    }

    private static let planeCount = 8

    private static func measure(_ tile: Tile, into planes: [Block<Float>], on scratch: Scratch) {
        let sources = [tile.color.first, tile.color.second, tile.color.third, tile.alpha?.full].compactMap { $0 }
        for (source, result) in zip(sources, planes) {
            let inner = source.part(PixelRect(size: source.size).grown(by: -1))
            result.setToMeans { inner[$1][$0] }
        }
        let lumaWeights = YCbCrMatrix.bt709.lumaWeights
        let luma = detail(of: tile.color, along: lumaWeights, on: scratch)
        let red = detail(of: tile.color, along: [1, 0, 0] - lumaWeights, on: scratch)
        let blue = detail(of: tile.color, along: [0, 0, 1] - lumaWeights, on: scratch)
        planes[4].setToMeans { abs(luma[$1][$0]) }
        planes[5].setToMeans { luma[$1][$0] * luma[$1][$0] }
        planes[6].setToMeans { luma[$1][$0] * red[$1][$0] }
        planes[7].setToMeans { luma[$1][$0] * blue[$1][$0] }
    }

    private static func detail(of color: ColorBlocks, along weights: Components, on scratch: Scratch) -> Block<Float> {
        let values = scratch.block(color.first.size)
        let result = scratch.block(PixelSize(values.width - 2, values.height - 2))
        scratch.kernels.weightedSum(color, by: Weights(weights), into: values)
        scratch.kernels.fineDetail(values, scratch: scratch.block(PixelSize(values.width, 1)), into: result)
        return result
    }
}

extension Block<Float> {
    /// Sets each cell to the mean of its quarters.
    @inline(__always)
    fileprivate func setToMeans(of quarter: (_ x: Int, _ y: Int) -> Float) {
        for y in 0..<height {
            let row = self[y]
            for x in 0..<width {
                let left = quarter(2 &* x, 2 * y) + quarter(2 &* x, 2 * y + 1)
                let right = quarter(2 &* x &+ 1, 2 * y) + quarter(2 &* x &+ 1, 2 * y + 1)
                row[x] = 0.25 * (left + right)
            }
        }
    }
}
