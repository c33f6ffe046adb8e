import BipackCore

/// Closed contours that are filled by the non-zero rule.
package struct Polygon {
    /// Coverage is exact along a row, and sampled this many times down it.
    private static let linesPerRow = 16

    private let edges: [(from: Point, to: Point)]

    init(_ contours: [[Point]]) {
        edges = contours.flatMap { zip($0, $0.dropFirst() + $0.prefix(1)) }.filter { $0.y != $1.y }.map { ($0, $1) }
    }

    /// Where the coverage of a row of pixels changes, and by how much, in no order.
    package func crossings(inRow row: Int) -> [(x: Double, change: Double)] {
        let top = Double(row)
        let lines = Double(Self.linesPerRow)
        let near = edges.filter { max($0.from.y, $0.to.y) > top && min($0.from.y, $0.to.y) < top + 1 }
        return (0..<Self.linesPerRow).flatMap { line in
            Self.crossings(of: near, at: top + (Double(line) + 0.5) / lines).map { ($0.x, $0.change / lines) }
        }
    }

    /// Where a line enters the shape (+1) and leaves it (−1), from the left.
    private static func crossings(of edges: [(from: Point, to: Point)], at y: Double) -> [(x: Double, change: Double)] {
        let crossed = edges.filter { ($0.from.y <= y) != ($0.to.y <= y) }.map { from, to in
            (x: from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), turn: to.y > from.y ? 1 : -1)
        }
        var winding = 0
        return crossed.sorted { $0.x < $1.x }.compactMap { x, turn in
            winding += turn
            return winding == 0 ? (x, -1) : winding == turn ? (x, 1) : nil
        }
    }
}
