import BipackCore
import BipackKernelInterface

/// A closed shape that is filled by the non-zero rule.
struct Polygon {
    /// Coverage is exact along a row, and sampled this many times down it.
    private static let linesPerRow = 16

    private let edges: [(from: Point, to: Point)]

    init(_ points: [Point]) {
        edges = zip(points, points.dropFirst() + points.prefix(1)).filter { $0.y != $1.y }.map { ($0, $1) }
    }

    /// The share of each pixel that is inside.
    func coverage(of area: PixelRect, on bench: Workbench) -> Block<Float> {
        let result = bench.block(area.size, filledWith: 0)
        let rect = area.rect
        let near = edges.filter { max($0.from.y, $0.to.y) > rect.origin.y && min($0.from.y, $0.to.y) < rect.end.y }
        for row in 0..<result.height {
            // Each entry is the change of coverage from the pixel before.
            var changes = [Double](repeating: 0, count: result.width + 2)
            for line in 0..<Self.linesPerRow {
                let y = Double(area.y + row) + (Double(line) + 0.5) / Double(Self.linesPerRow)
                for (x, change) in Self.crossings(of: near, at: y) {
                    let place = (x - rect.origin.x).clamped(to: 0...rect.size.x)
                    let part = place - place.rounded(.down)
                    changes[Int(place)] += change * (1 - part)
                    changes[Int(place) + 1] += change * part
                }
            }
            var inside = 0.0
            for column in 0..<result.width {
                inside += changes[column]
                result[row][column] = Float(inside) / Float(Self.linesPerRow)
            }
        }
        return result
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
