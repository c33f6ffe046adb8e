import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A stored picture in perspective. Its edges repeat outwards.
final class ProjectStage: Stage {
    let layout = PlaneLayout.rgb
    private let surface: PackedSurface
    private let places: Projection

    /// - Parameter source: From this stage's pixels to the surface's.
    init(_ surface: PackedSurface, source: Projection) {
        self.surface = surface
        places = Projection(surface.places) * source
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let first = Projection.Row(area.rect.origin + 0.5, 1)
        let ramp = { (row: Projection.Row) in Ramp(start: (row * first).sum(), xStep: row.x, yStep: row.y) }
        let color = ColorBlocks(scratch.block(area.size), scratch.block(area.size), scratch.block(area.size))
        let alpha = scratch.block(area.size)
        scratch.kernels.project(
            surface.pixels, CPUBackend.surfaceCoding, u: ramp(places.x), v: ramp(places.y), w: ramp(places.w),
            into: color,
            alpha: alpha)
        return Tile(layout: .rgb, color: color, alpha: Tile.Alpha(full: alpha, chroma: alpha))
    }
}
