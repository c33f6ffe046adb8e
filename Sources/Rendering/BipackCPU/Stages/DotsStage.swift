import BipackCore
import BipackDrawing
import BipackKernelInterface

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
