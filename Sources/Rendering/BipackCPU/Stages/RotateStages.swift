import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A stored picture, rotated. Its edges repeat outwards.
final class RotateStage: Stage {
    let layout = PlaneLayout.rgb
    private let surface: PackedSurface
    private let places: Transform

    /// - Parameter source: From this stage's pixels to the surface's.
    init(_ surface: PackedSurface, source: Transform) {
        self.surface = surface
        places = surface.places * source
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area, isOpaque: surface.isOpaque) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let (u, v) = places.blocks(over: area, on: scratch)
        var tile = surface.read(u: u, v: v, on: scratch)
        if surface.isOpaque {
            tile.alpha = nil
        }
        return scratch.isClear(tile) ? nil : tile
    }
}

/// An opaque Y′CbCr surface, rotated plane by plane. Its edges repeat outwards.
final class RotatePlanesStage: Stage {
    let layout: PlaneLayout
    private let planes: [StoredPlane]
    /// For each plane, from the middles of this stage's samples to the stored ones.
    private let places: [Transform]

    /// - Parameter source: From this stage's pixels to the surface's.
    init(_ surface: Surface, source: Transform, layout: PlaneLayout) {
        self.layout = layout
        planes = surface.color
        places = zip(planes, [.full, layout.chroma, layout.chroma]).map { plane, grid in
            plane.grid.transform.inverse * source * grid.transform * Transform(move: [-0.5, -0.5])
        }
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area, isOpaque: true) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        func read(_ index: Int, at samples: PixelRect) -> Block<Float> {
            let (u, v) = places[index].ramps(over: samples)
            return planes[index].read(u: u, v: v, size: samples.size, on: scratch)
        }
        let chroma = layout.chromaArea(area)
        return Tile(layout: layout, color: ColorBlocks(read(0, at: area), read(1, at: chroma), read(2, at: chroma)))
    }
}

extension SampleGrid {
    /// From a sample's column and row to where it lies.
    fileprivate var transform: Transform { Transform(scale: spacing.size, move: origin) }
}
