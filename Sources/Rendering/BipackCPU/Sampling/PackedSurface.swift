import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackKernels

/// Premultiplied RGBA with each pixel's parts side by side, for reading at any place.
struct PackedSurface: BackendWarpSource {
    /// Where it lies.
    let area: PixelRect
    /// With one column and one row of padding, which interpolation reads and gives no weight.
    let pixels: Block<PackedPixel>
    var isOpaque = false
    var hull: [Point] = []
    private let owner: AnyObject

    init(area: PixelRect, pool: BufferPool) {
        let padded = PixelSize(area.columns.count + 1, area.rows.count + 1)
        let memory = pool.planes(of: [padded], bytesPerSample: MemoryLayout<PackedPixel>.size)
        self.area = area
        pixels = Block(memory.planes[0])
        owner = memory.owner
    }

    /// From the pixels that it lies in to the places that `read` takes.
    var places: Transform { Transform(move: -area.rect.origin - 0.5) }

    /// The colours at the places (u, v).
    func read(u: Block<Float>, v: Block<Float>, on scratch: Scratch) -> Tile {
        let color = ColorBlocks(scratch.block(u.size), scratch.block(u.size), scratch.block(u.size))
        let alpha = scratch.block(u.size)
        scratch.kernels.sample(pixels, CPUBackend.surfaceCoding, u: u, v: v, into: color, alpha: alpha)
        return Tile(layout: .rgb, color: color, alpha: Tile.Alpha(full: alpha, chroma: alpha))
    }
}

extension Transform {
    /// Its two results at each sample of an area of a grid.
    func ramps(over area: PixelRect, grid: SampleGrid = .full) -> (u: Ramp, v: Ramp) {
        let spacing = grid.spacing.size
        // The middle of a sample's block and not its site, so that an edge between blocks is clean in every plane.
        let start = self * ((area.rect.origin + 0.5) * spacing)
        let across = xAxis * spacing.x
        let down = yAxis * spacing.y
        return (
            Ramp(start: start.x, xStep: across.x, yStep: down.x), Ramp(start: start.y, xStep: across.y, yStep: down.y)
        )
    }

    func blocks(over area: PixelRect, on scratch: Scratch) -> (u: Block<Float>, v: Block<Float>) {
        let ramps = ramps(over: area)
        let u = scratch.block(area.size)
        let v = scratch.block(area.size)
        scratch.kernels.fill(u, with: ramps.u)
        scratch.kernels.fill(v, with: ramps.v)
        return (u, v)
    }
}
