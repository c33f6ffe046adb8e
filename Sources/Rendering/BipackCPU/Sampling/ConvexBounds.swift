import BipackCore
import BipackKernelInterface

/// Finds a convex polygon around the pixels that are not transparent. Most stickers fill only some of their box, and
/// the rest need not be warped. Threads may add different bands of tiles at once.
final class ConvexBounds {
    /// The rows and columns that are looked at together.
    private static let cell = 8

    private let area: PixelRect
    /// For each row of cells, from its first pixel that shows to its last.
    private let columns: UnsafeMutableBufferPointer<Range<Int>?>

    init(area: PixelRect) {
        self.area = area
        columns = .allocate(capacity: (area.rows.count - 1) / Self.cell + 1)
        columns.initialize(repeating: nil)
    }

    deinit { columns.deallocate() }

    /// The tiles of a band must come from left to right.
    func note(_ pixels: Tile, at tile: PixelRect, on scratch: Scratch) {
        let size = tile.size
        for top in stride(from: 0, to: size.height, by: Self.cell) {
            let shows = { (left: Int) in
                let cell = PixelRect(columns: left..<left + Self.cell, rows: top..<top + Self.cell)
                return !scratch.isClear(pixels.part(cell.intersection(PixelRect(size: size))))
            }
            let lefts = stride(from: 0, to: size.width, by: Self.cell)
            guard let first = lefts.first(where: shows), let last = lefts.reversed().first(where: shows) else {
                continue
            }
            let row = (tile.y - area.y + top) / Self.cell
            columns[row] = (columns[row]?.lowerBound ?? tile.x + first)..<tile.x + min(last + Self.cell, size.width)
        }
    }

    /// The corners of a convex shape around all that shows, and around the pixel that interpolation adds to it.
    func hull() -> [Point] {
        let rects = columns.enumerated().compactMap { row, columns -> Rect? in
            let top = area.y + row * Self.cell
            return columns.map {
                PixelRect(columns: $0, rows: top..<top + Self.cell).intersection(area).rect.grown(by: 1)
            }
        }
        let downTheLeft = rects.flatMap { [$0.origin, Point($0.origin.x, $0.end.y)] }.sorted { $0.y < $1.y }
        let upTheRight = rects.flatMap { [Point($0.end.x, $0.origin.y), $0.end] }.sorted { $0.y > $1.y }
        return Self.convexSide(downTheLeft) + Self.convexSide(upTheRight)
    }

    private static func convexSide(_ side: [Point]) -> [Point] {
        var kept: [Point] = []
        for point in side {
            while kept.count > 1 {
                let before = kept[kept.count - 1] - kept[kept.count - 2]
                let after = point - kept[kept.count - 1]
                guard before.x * after.y >= before.y * after.x else { break }
                kept.removeLast()
            }
            kept.append(point)
        }
        return kept
    }
}
