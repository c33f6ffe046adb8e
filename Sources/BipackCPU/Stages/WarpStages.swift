import BipackCore
import BipackKernelInterface

/// A stored picture, turned. Its edges repeat outwards.
final class TurnStage: Stage {
    let layout = Layout.rgb
    private let surface: PackedSurface
    private let places: Transform
    private let isOpaque: Bool

    /// - Parameter source: From this stage's pixels to the surface's.
    init(_ surface: PackedSurface, source: Transform) {
        self.surface = surface
        places = surface.places * source
        isOpaque = surface.isOpaque
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let (u, v) = places.blocks(over: area, on: bench)
        var tile = surface.read(u: u, v: v, on: bench)
        if isOpaque {
            tile.alpha = nil
        }
        return tile.alpha.map { bench.isClear($0.full) } == true ? nil : tile
    }
}

/// An RGB stage that is twisted within a circle.
final class SwirlStage: Stage {
    let layout = Layout.rgb
    private let picture: any Stage
    private let inside: PackedSurface
    private let turns: Float
    /// From pixels to radii from the centre, and from there to the stored picture.
    private let toRadii: Transform
    private let fromRadii: Transform

    /// - Parameters:
    ///   - inside: The picture under the circle, and under the tiles that touch it.
    ///   - circle: From radii to this stage's pixels.
    ///   - storedCircle: From radii to the pixels of `inside`.
    init(_ picture: any Stage, inside: PackedSurface, circle: Transform, storedCircle: Transform, degrees: Double) {
        self.picture = picture
        self.inside = inside
        // Each pixel looks back along the turn for its colour.
        turns = Float(-degrees / 360)
        toRadii = circle.inverse
        fromRadii = inside.places * storedCircle
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let (start, end) = (toRadii * area.rect.origin, toRadii * area.rect.end)
        guard Point.zero.clamped(lowerBound: start, upperBound: end).length < 1 else {
            return picture.tile(area, on: bench)
        }
        let (u, v) = toRadii.blocks(over: area, on: bench)
        bench.kernels.swirl(u: u, v: v, turns: turns)
        for (axis, block) in [u, v].enumerated() {
            let scale = Float(fromRadii.scale[axis])
            bench.kernels.mix(
                block, kept: scale, with: bench.block(area.size, filledWith: Float(fromRadii.origin[axis])), added: 1)
        }
        var tile = inside.read(u: u, v: v, on: bench)
        if inside.isOpaque {
            tile.alpha = nil
        }
        return tile
    }
}

/// A picture as overlapping discs of flat colour.
final class DotsStage: Stage {
    /// A dot lies up to this share of a cell from the cell's middle.
    private static let jitter = 0.25
    /// Radii from one cell to the next: just so close that even the furthest point from all dots is under one.
    static let spacing = 1 / ((0.5 + jitter) * 2.0.squareRoot())

    let layout = Layout.rgb
    private let colors: PackedSurface
    private let grid: Transform
    private let storedGrid: Transform

    /// - Parameters:
    ///   - grid: From cells to this stage's pixels.
    ///   - storedGrid: From cells to the pixels of `colors`.
    init(colors: PackedSurface, grid: Transform, storedGrid: Transform) {
        self.colors = colors
        self.grid = grid
        self.storedGrid = colors.places * storedGrid
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let dots = dots(near: area)
        let row = PixelSize(dots.count, 1)
        let (u, v) = (bench.block(row), bench.block(row))
        for (index, dot) in dots.enumerated() {
            let place = storedGrid * dot
            (u[0][index], v[0][index]) = (Float(place.x), Float(place.y))
        }
        let found = colors.read(u: u, v: v, on: bench)
        var tile = Tile(.transparent, layout: layout, size: area.size, on: bench)
        // Half a pixel more, so that the soft edge begins where the cover must still be whole.
        let radii = grid.scale / Self.spacing + 0.5
        for (index, dot) in dots.enumerated() {
            let center = grid * dot
            let touched = PixelRect(covering: Rect(origin: center, size: .zero).grown(by: radii + 0.5)).intersection(
                area)
            guard !touched.isEmpty, let opacity = found.alpha?.full[0][index] else { continue }
            let color = SIMD4(
                found.color.first[0][index], found.color.second[0][index], found.color.third[0][index], opacity)
            let disc = Disc(
                center: SIMD2<Float>(center - touched.rect.origin), radii: SIMD2<Float>(radii), color: color)
            let part = tile.part(touched.relative(to: area))
            part.alpha.map { bench.kernels.paint(disc, on: part.color, alpha: $0.full) }
        }
        if colors.isOpaque {
            tile.alpha = nil
        }
        return tile
    }

    /// The centres, in cells, of the dots that can reach an area, from the bottom one up.
    private func dots(near area: PixelRect) -> [Point] {
        let cells = PixelRect(
            covering: grid.inverse.bounds(of: area.rect.grown(by: 1)).grown(by: 1 / Self.spacing + Self.jitter))
        var dots: [(height: Double, center: Point)] = []
        for row in cells.rows {
            for column in cells.columns {
                let shift = (Point(chance(column, row, 1), chance(column, row, 2)) - 0.5) * 2 * Self.jitter
                dots.append((chance(column, row), Point(Double(column), Double(row)) + shift))
            }
        }
        return dots.sorted { $0.height < $1.height }.map(\.center)
    }
}
