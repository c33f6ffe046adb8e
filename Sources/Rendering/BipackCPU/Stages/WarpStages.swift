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

/// An RGB stage that is twisted within a circle.
final class SwirlStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let inside: PackedSurface
    private let turns: Float
    /// From pixels to radii from the centre, and from there to the stored picture.
    private let toRadii: Transform
    private let fromRadii: Transform

    init(_ picture: any Stage, inside: PackedSurface, _ swirl: Swirl) {
        self.picture = picture
        self.inside = inside
        turns = Float(swirl.turns)
        toRadii = swirl.circle.inverse
        fromRadii = inside.places * swirl.storedCircle
    }

    func extent(in area: PixelRect) -> Extent? {
        Extent(area, isOpaque: inside.isOpaque && picture.extent(in: area)?.fills(area) == true)
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let start = toRadii * area.rect.origin
        let end = toRadii * area.rect.end
        guard Point.zero.clamped(lowerBound: start, upperBound: end).length < 1 else {
            return picture.tile(area, on: scratch)
        }
        let (u, v) = toRadii.blocks(over: area, on: scratch)
        scratch.kernels.swirl(u: u, v: v, turns: turns)
        for (axis, block) in [u, v].enumerated() {
            let scale = Float(fromRadii.scale[axis])
            scratch.kernels.mix(
                block, kept: scale, with: scratch.block(area.size, filledWith: Float(fromRadii.origin[axis])), added: 1)
        }
        var tile = inside.read(u: u, v: v, on: scratch)
        if inside.isOpaque {
            tile.alpha = nil
        }
        return tile
    }
}

/// A picture as overlapping discs of flat colour.
final class DotsStage: Stage {
    let layout = PlaneLayout.rgb
    private let colors: PackedSurface
    private let pattern: DotGrid
    private let storedGrid: Transform

    init(_ pattern: DotGrid, colors: PackedSurface) {
        self.colors = colors
        self.pattern = pattern
        storedGrid = colors.places * pattern.storedGrid
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area, isOpaque: colors.isOpaque) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let dots = DotGrid.dots(in: pattern.cells(near: area)).sorted { $0.height < $1.height }.map(\.center)
        let row = PixelSize(dots.count, 1)
        let u = scratch.block(row)
        let v = scratch.block(row)
        for (index, dot) in dots.enumerated() {
            let place = storedGrid * dot
            u[0][index] = Float(place.x)
            v[0][index] = Float(place.y)
        }
        let found = colors.read(u: u, v: v, on: scratch)
        var tile = Tile(.transparent, layout: layout, size: area.size, on: scratch)
        let radii = pattern.radii
        for (index, dot) in dots.enumerated() {
            let center = pattern.grid * dot
            let touched = Self.pixels(near: center, within: radii + 0.5, in: area)
            guard !touched.isEmpty, let opacity = found.alpha?.full[0][index] else { continue }
            let color = SIMD4(
                found.color.first[0][index], found.color.second[0][index], found.color.third[0][index], opacity)
            let disc = Disc(
                center: SIMD2<Float>(center - touched.rect.origin), radii: SIMD2<Float>(radii), color: color)
            let part = tile.part(touched.relative(to: area))
            part.alpha.map { scratch.kernels.paint(disc, on: part.color, alpha: $0.full) }
        }
        if colors.isOpaque {
            tile.alpha = nil
        }
        return tile
    }

    /// In whole vectors from the area's left, which are painted far more quickly than single columns.
    private static func pixels(near center: Point, within reach: Size, in area: PixelRect) -> PixelRect {
        let corner = Point(Double(area.x), Double(area.y))
        let size = area.size.size
        let start = (center - reach - corner).clamped(lowerBound: .zero, upperBound: size)
        let end = (center + reach - corner + 1).clamped(lowerBound: start, upperBound: size)
        let columns = area.x + Int(start.x) & -8..<area.x + (Int(end.x) + 7) & -8
        return PixelRect(columns: columns.clamped(to: area.columns), rows: area.y + Int(start.y)..<area.y + Int(end.y))
    }
}
