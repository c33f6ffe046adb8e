/// An outline of straight lines and cubic Bézier curves.
package struct Path: Hashable, Encodable, Sendable {
    package enum Segment: Hashable, Encodable, Sendable {
        case line(to: Point)
        case curve(Point, Point, to: Point)

        package var end: Point {
            switch self {
            case .line(let end), .curve(_, _, let end): end
            }
        }
    }

    /// Segments that are joined end to end.
    package struct Contour: Hashable, Encodable, Sendable {
        package var start: Point
        package var segments: [Segment]
        package var isClosed: Bool

        package init(from start: Point, segments: [Segment] = [], isClosed: Bool = false) {
            self.start = start
            self.segments = segments
            self.isClosed = isClosed
        }
    }

    /// However fine the tolerance, the curves of one path become at most about this many lines.
    private static let mostLines = 100_000

    package let contours: [Contour]

    package init(_ contours: [Contour]) {
        self.contours = contours
    }

    package init(through points: [Point]) {
        self.init([Contour(from: points[0], segments: points.dropFirst().map(Segment.line))])
    }

    /// From the top, clockwise.
    package init(ellipseIn size: Size) {
        let arcs = Self.arc(of: Transform(scale: size / 2, move: size / 2), from: -.pi / 2, through: 2 * .pi)
        self.init([Contour(from: Point(size.x / 2, 0), segments: arcs, isClosed: true)])
    }

    /// From the left end of its top side, clockwise.
    package init(rectangle size: Size, cornerRadius: Double) {
        let radius = min(cornerRadius, size.min() / 2)
        let centers = Rect(size: size).grown(by: -radius).corners
        let segments = (1...4).flatMap { corner in
            let angle = Double(corner - 2) * .pi / 2
            let circle = Transform(scale: Size(repeating: radius), move: centers[corner % 4])
            let side = Segment.line(to: circle * Point(Double.cos(angle), Double.sin(angle)).withoutRoundingError)
            return [side] + (radius > 0 ? Self.arc(of: circle, from: angle, through: .pi / 2) : [])
        }
        self.init([Contour(from: Point(radius, 0), segments: segments, isClosed: true)])
    }

    /// Curves within a few millionths of the radius.
    ///
    /// - Parameters:
    ///   - ellipse: Maps the unit circle onto it.
    ///   - start: In radians, like `sweep`, which is clockwise.
    package static func arc(of ellipse: Transform, from start: Double, through sweep: Double) -> [Segment] {
        let count = max(1, Int((abs(sweep) / (.pi / 4) - 1e-9).rounded(.up)))
        let step = sweep / Double(count)
        let handle = 4 * Double.sin(step / 4) / (3 * Double.cos(step / 4))
        let place = { (index: Int, along: Double) -> Point in
            let angle = start + Double(index) * step
            let point = Point(Double.cos(angle), Double.sin(angle)).withoutRoundingError
            return ellipse * (point + along * Point(-point.y, point.x))
        }
        return (0..<count).map { .curve(place($0, handle), place($0 + 1, -handle), to: place($0 + 1, 0)) }
    }

    /// - Parameter tolerance: How far a line may be from the curve that it stands for.
    package func flattened(tolerance: Double) -> [Polyline] {
        let mostPerCurve = max(4, Self.mostLines / max(1, contours.reduce(0) { $0 + $1.segments.count }))
        return contours.map { contour in
            var points = [contour.start]
            for segment in contour.segments {
                if case .curve(let first, let second, let end) = segment {
                    let controls = [points[points.count - 1], first, second, end]
                    points += Self.points(inside: controls, tolerance: tolerance, atMost: mostPerCurve)
                }
                points.append(segment.end)
            }
            return Polyline(points, isClosed: contour.isClosed)
        }
    }

    private static func points(inside controls: [Point], tolerance: Double, atMost most: Int) -> [Point] {
        let sides = zip(controls.dropFirst(), controls).map { $0 - $1 }
        let bends = zip(sides.dropFirst(), sides).map { ($0 - $1).length }
        // A chord's distance from a cubic is bounded by the second derivative, and falls with the square of the count.
        let needed = (0.75 * max(bends[0], bends[1]) / tolerance).squareRoot().rounded(.up)
        // An even count has a point in the middle, where a symmetric curve reaches furthest.
        let count = 2 * Int((needed < Double(most) ? needed : Double(most)) / 2 + 1)
        return (1..<count).map { index in
            let share = Double(index) / Double(count)
            let rest = 1 - share
            let early: Point = rest * controls[0] + 3 * share * controls[1]
            let late: Point = 3 * rest * controls[2] + share * controls[3]
            return rest * rest * early + share * share * late
        }
    }
}
