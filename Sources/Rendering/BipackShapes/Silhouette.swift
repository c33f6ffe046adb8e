import BipackCore
import BipackPlan

/// The fill or the stroke of a path as straight lines, with its trim and its arrowheads worked out.
package struct Silhouette {
    /// A stretch of a stroke, and how far along its contour it begins. Its dashes stay put while the trim moves.
    typealias Line = (line: Polyline, start: Double)

    /// In pixels.
    private static let tolerance = 0.03
    /// The share of an arrowhead that the line leaves free. It ends where the head is wide enough to hide any cap.
    private static let freeOfHead = 2.0 / 3

    private(set) var areas: [[Point]] = []
    private(set) var lines: [Line] = []
    private(set) var stroke: PathStroke?

    /// - Parameter scale: Pixels for each of the path's units, at most.
    package init(inside path: Path, scale: Double) {
        areas = path.flattened(tolerance: Self.tolerance / scale).map(\.points)
    }

    package init(along path: Path, _ stroke: PathStroke, scale: Double) {
        guard stroke.width > 0 else { return }
        self.stroke = stroke
        lines = Self.trimmed(path.flattened(tolerance: Self.tolerance / scale), to: stroke.trim)
        addArrowheads(of: stroke)
    }

    /// Nil if nothing shows.
    package var bounds: Rect? {
        let points = Array(areas.joined()) + lines.flatMap(\.line.points)
        return points.isEmpty ? nil : Rect(around: points).grown(by: (stroke?.width ?? 0) * PathStroke.miterLimit / 2)
    }

    /// The contours count as one line, in their order.
    private static func trimmed(_ contours: [Polyline], to shares: ClosedRange<Double>) -> [Line] {
        guard shares != 0...1 else { return contours.map { ($0, 0) } }
        let total = contours.reduce(0) { $0 + $1.length }
        var passed = 0.0
        return contours.compactMap { contour in
            defer { passed += contour.length }
            let start = max(0, shares.lowerBound * total - passed)
            let end = min(contour.length, shares.upperBound * total - passed)
            return start < end ? (contour.part(start...end), start) : nil
        }
    }

    private mutating func addArrowheads(of stroke: PathStroke) {
        guard stroke.arrow != .none, let first = lines.first?.line, let last = lines.last?.line else { return }
        let full = PathStroke.arrowSize * stroke.width
        let headsOnLine = stroke.arrow == .both && lines.count == 1 ? 2.0 : 1
        // A head grows with a line that is still shorter than it, and then takes all of that line.
        func head(on line: Polyline) -> (size: Double, free: Double) {
            let room = line.length / headsOnLine
            return room < full ? (room, room) : (full, Self.freeOfHead * full)
        }
        if stroke.arrow != .start {
            let (size, free) = head(on: last)
            addHead(at: last.point(at: last.length), from: last.point(at: last.length - size), size: size)
            lines[lines.count - 1].line = last.part(0...max(0, last.length - free))
        }
        if stroke.arrow != .end {
            let (size, free) = head(on: first)
            addHead(at: first.point(at: 0), from: first.point(at: size), size: size)
            let rest = lines[0].line
            lines[0] = (rest.part(min(free, rest.length)...rest.length), lines[0].start + free)
        }
        lines.removeAll { $0.line.length < 1e-9 }
    }

    private mutating func addHead(at tip: Point, from behind: Point, size: Double) {
        guard (tip - behind).length > 0 else { return }
        let along = (tip - behind) / (tip - behind).length * size
        let across = Point(-along.y, along.x) / 2
        areas.append([tip, tip - along + across, tip - along - across])
    }
}
