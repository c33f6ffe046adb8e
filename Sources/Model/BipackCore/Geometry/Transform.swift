/// An affine map of the plane: where the two unit vectors and the origin go.
package struct Transform: Hashable, Encodable, Sendable {
    package var xAxis: Point
    package var yAxis: Point
    package var origin: Point

    package static let identity = Transform()

    package init(xAxis: Point, yAxis: Point, origin: Point) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.origin = origin
    }

    /// Scales, then rotates clockwise, then moves.
    package init(scale: Size = .one, degrees: Double = 0, move: Point = .zero) {
        // Right angles are exact, so that a picture which is rotated by one keeps its pixels.
        let turn = degrees.remainder(dividingBy: 360)
        let exact = { (value: Double) in turn.remainder(dividingBy: 90) == 0 ? value.rounded() : value }
        let cosine = exact(Double.cos(turn * .pi / 180))
        let sine = exact(Double.sin(turn * .pi / 180))
        self.init(xAxis: scale.x * Point(cosine, sine), yAxis: scale.y * Point(-sine, cosine), origin: move)
    }

    package static func * (transform: Transform, point: Point) -> Point { transform.turn(point) + transform.origin }

    /// The map that applies `earlier` and then `later`.
    package static func * (later: Transform, earlier: Transform) -> Transform {
        Transform(xAxis: later.turn(earlier.xAxis), yAxis: later.turn(earlier.yAxis), origin: later * earlier.origin)
    }

    /// The factor on areas; negative if it mirrors.
    package var determinant: Double { xAxis.x * yAxis.y - xAxis.y * yAxis.x }

    package var inverse: Transform {
        var result = Transform(
            xAxis: Point(yAxis.y, -xAxis.y) / determinant, yAxis: Point(-yAxis.x, xAxis.x) / determinant, origin: .zero)
        result.origin = -result.turn(origin)
        return result
    }

    /// How much it stretches each axis.
    package var scale: Size { Size(xAxis.length, yAxis.length) }

    /// Whether it only scales and moves.
    package var isUpright: Bool { xAxis.y == 0 && yAxis.x == 0 && xAxis.x > 0 && yAxis.y > 0 }

    package func corners(of rect: Rect) -> [Point] { rect.corners.map { self * $0 } }

    package func bounds(of rect: Rect) -> Rect { Rect(around: corners(of: rect)) }

    private func turn(_ point: Point) -> Point { point.x * xAxis + point.y * yAxis }
}

extension Point {
    package var length: Double { (x * x + y * y).squareRoot() }

    /// Above 0 if `other` points clockwise of it.
    package func cross(_ other: Point) -> Double { x * other.y - y * other.x }

    /// Without the last bits of rounding error, so that an edge meant to lie between pixels does so exactly.
    package var withoutRoundingError: Point {
        let whole = rounded(.toNearestOrEven)
        return replacing(with: whole, where: (self - whole) * (self - whole) .< 1e-12)
    }
}

extension SIMD where Scalar: FloatingPoint {
    @inlinable package var magnitudes: Self { pointwiseMax(self, -self) }
}
