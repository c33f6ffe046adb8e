/// A perspective map of the plane. A point (x, y, 1) gives three sums, of which the first two are divided by the third.
/// That one is above 0 in front of the viewer.
package struct Projection: Hashable, Encodable, Sendable {
    package typealias Row = SIMD3<Double>

    package let x: Row
    package let y: Row
    package let w: Row

    private init(x: Row, y: Row, w: Row) {
        self.x = x
        self.y = y
        self.w = w
    }

    package init(_ transform: Transform) {
        self.init(
            x: Row(transform.xAxis.x, transform.yAxis.x, transform.origin.x),
            y: Row(transform.xAxis.y, transform.yAxis.y, transform.origin.y), w: Row(0, 0, 1))
    }

    /// Maps a picture onto four points, given from its top left corner clockwise. If they run the other way round, it is
    /// seen from behind. Nil unless they are the corners of a convex shape.
    package init?(from size: Size, onto corners: [Point]) {
        // A corner's depth is in proportion to the triangle of the other three.
        let areas = (0..<4).map { corner in
            let opposite = corners[(corner + 2) % 4]
            return (corners[(corner + 3) % 4] - opposite).cross(corners[(corner + 1) % 4] - opposite)
        }
        let depths = areas.map { $0 / areas[0] }
        guard abs(areas[0]) > 1e-9, depths.allSatisfy((1e-6...1e6).contains) else { return nil }
        let places = zip(corners, depths).map { Row($0, 1) * $1 }
        let across = (places[1] - places[0]) / size.x
        let down = (places[3] - places[0]) / size.y
        let row = { Row(across[$0], down[$0], places[0][$0]) }
        self.init(x: row(0), y: row(1), w: row(2))
    }

    package static func * (projection: Projection, point: Point) -> Point {
        Point(projection.x.at(point), projection.y.at(point)) / projection.depth(at: point)
    }

    /// The map that applies `earlier` and then `later`.
    package static func * (later: Projection, earlier: Projection) -> Projection {
        let row = { (row: Row) -> Row in row.x * earlier.x + row.y * earlier.y + row.z * earlier.w }
        return Projection(x: row(later.x), y: row(later.y), w: row(later.w))
    }

    /// Nil if it has any perspective.
    package var transform: Transform? {
        guard w.x == 0, w.y == 0 else { return nil }
        return Transform(xAxis: Point(x.x, y.x) / w.z, yAxis: Point(x.y, y.y) / w.z, origin: Point(x.z, y.z) / w.z)
    }

    package var determinant: Double { (x * y.cross(w)).sum() }

    package var inverse: Projection {
        let columns = [y.cross(w), w.cross(x), x.cross(y)].map { $0 / determinant }
        let row = { Row(columns[0][$0], columns[1][$0], columns[2][$0]) }
        return Projection(x: row(0), y: row(1), w: row(2))
    }

    package func depth(at point: Point) -> Double { w.at(point) }

    /// How much it stretches each axis at a point.
    package func scale(at point: Point) -> Size {
        let place = self * point
        let stretch = { (axis: Int) in (Point(x[axis], y[axis]) - place * w[axis]).length }
        return Size(stretch(0), stretch(1)) / depth(at: point)
    }

    /// How far apart the two put a corner of a picture, at most.
    package func distance(to other: Projection, for size: Size) -> Double {
        Rect(size: size).corners.reduce(0) { max($0, (self * $1 - other * $1).length) }
    }

    /// Where the corners of a picture go, clockwise from its own top left.
    package func corners(of size: Size) -> [Point] { Rect(size: size).corners.map { self * $0 } }

    package func mixed(with other: Projection, share: Double) -> Projection {
        Projection(x: x + (other.x - x) * share, y: y + (other.y - y) * share, w: w + (other.w - w) * share)
    }

    /// The part of a convex polygon that it maps into a rectangle, before it is mapped. None of it is behind the viewer.
    package func part(of polygon: [Point], shownIn rect: Rect) -> [Point] {
        let sides: [Row] = [x - rect.origin.x * w, rect.end.x * w - x, y - rect.origin.y * w, rect.end.y * w - y]
        let part = sides.reduce(polygon) { $1.part(of: $0) }
        return part.allSatisfy { depth(at: $0) > 0 } ? part : []
    }
}

extension [Projection] {
    /// How far a picture moves as it passes through these places in order.
    package func travel(for size: Size) -> Double {
        zip(self, dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1, for: size) }
    }
}

extension Projection.Row {
    fileprivate func at(_ point: Point) -> Double { x * point.x + y * point.y + z }

    fileprivate func cross(_ other: Self) -> Self {
        Self(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x)
    }

    /// The part of a convex polygon in which its sum is 0 or more.
    fileprivate func part(of polygon: [Point]) -> [Point] {
        zip(polygon, polygon.dropFirst() + polygon.prefix(1)).flatMap { from, to in
            let kept = at(from) >= 0 ? [from] : []
            guard (at(from) >= 0) != (at(to) >= 0) else { return kept }
            return kept + [from.mixed(with: to, share: at(from) / (at(from) - at(to)))]
        }
    }
}
