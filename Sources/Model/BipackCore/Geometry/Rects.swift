/// A place in pixels. The origin is the top left corner, y runs down, and pixel (0, 0) has its centre at (0.5, 0.5).
package typealias Point = SIMD2<Double>
/// A width and a height in pixels, as x and y.
package typealias Size = SIMD2<Double>

/// A rectangle whose edges may lie inside pixels.
package struct Rect: Hashable, Encodable, Sendable, CustomStringConvertible {
    package var origin: Point
    package var size: Size

    package init(origin: Point = .zero, size: Size) {
        self.origin = origin
        self.size = size
    }

    /// The smallest that holds all the points.
    package init(around points: [Point]) {
        origin = points.reduce(points.first ?? .zero, pointwiseMin)
        size = points.reduce(points.first ?? .zero, pointwiseMax) - origin
    }

    /// The smallest that holds all of them. Nil if there are none.
    package init?(joining rects: some Collection<Rect>) {
        guard let first = rects.first else { return nil }
        self = rects.dropFirst().reduce(first) { $0.union($1) }
    }

    /// Clockwise from the top left.
    package var corners: [Point] { [origin, Point(end.x, origin.y), end, Point(origin.x, end.y)] }
    /// The bottom right corner.
    package var end: Point { origin + size }
    package var isEmpty: Bool { !(size.x > 0 && size.y > 0) }

    package var description: String { "\(origin.x.short),\(origin.y.short) \(size.x.short)×\(size.y.short)" }
    package var center: Point { origin + size / 2 }
    package var withoutRoundingError: Rect {
        Rect(origin: origin.withoutRoundingError, size: end.withoutRoundingError - origin.withoutRoundingError)
    }

    package func grown(by margin: Double) -> Rect { grown(by: Size(repeating: margin)) }
    package func grown(by margin: Size) -> Rect { Rect(origin: origin - margin, size: size + 2 * margin) }

    package func union(_ other: Rect) -> Rect {
        let start = pointwiseMin(origin, other.origin)
        return Rect(origin: start, size: pointwiseMax(end, other.end) - start)
    }

    package func contains(_ other: Rect) -> Bool { all(origin .<= other.origin) && all(other.end .<= end) }

    package func intersection(_ other: Rect) -> Rect {
        let start = pointwiseMax(origin, other.origin)
        return Rect(origin: start, size: pointwiseMax(.zero, pointwiseMin(end, other.end) - start))
    }
}

@usableFromInline
package struct PixelSize: Hashable, Encodable, Sendable, CustomStringConvertible {
    @usableFromInline package var width: Int
    @usableFromInline package var height: Int

    @inlinable package init(_ width: Int, _ height: Int) {
        self.width = width
        self.height = height
    }

    /// At least one pixel and at most the largest canvas's area, in the same shape if it must shrink.
    package init(covering size: Size) {
        let fitting = min(
            1, Limits.length / size.max(), (Double(Limits.canvasArea) / (size.x * size.y)).squareRoot())
        let pixels = (size * fitting).withoutRoundingError.rounded(.up)
        self.init(pixels.x >= 1 ? Int(pixels.x) : 1, pixels.y >= 1 ? Int(pixels.y) : 1)
    }

    @inlinable package var area: Int { width * height }
    @inlinable package var size: SIMD2<Double> { SIMD2(Double(width), Double(height)) }
    @inlinable package var transposed: PixelSize { PixelSize(height, width) }
    @inlinable package var roundedUpToEven: PixelSize { PixelSize(width + width & 1, height + height & 1) }
    @usableFromInline package var description: String { "\(width)×\(height)" }
}

/// A rectangle of whole pixels.
@usableFromInline
package struct PixelRect: Hashable, Sendable {
    @usableFromInline package var columns: Range<Int>
    @usableFromInline package var rows: Range<Int>

    @inlinable package init(columns: Range<Int>, rows: Range<Int>) {
        self.columns = columns
        self.rows = rows
    }

    @inlinable package init(size: PixelSize) { self.init(columns: 0..<size.width, rows: 0..<size.height) }

    /// Every pixel that `rect` touches. Coordinates are clamped to ±10⁹.
    package init(covering rect: Rect) {
        let far = Point(repeating: 1e9)
        let start = rect.origin.withoutRoundingError.rounded(.down).clamped(lowerBound: -far, upperBound: far)
        let end = rect.end.withoutRoundingError.rounded(.up).clamped(lowerBound: start, upperBound: far)
        self.init(columns: Int(start.x)..<Int(end.x), rows: Int(start.y)..<Int(end.y))
    }

    @inlinable package var x: Int { columns.lowerBound }
    @inlinable package var y: Int { rows.lowerBound }
    @inlinable package var size: PixelSize { PixelSize(columns.count, rows.count) }
    @inlinable package var isEmpty: Bool { columns.isEmpty || rows.isEmpty }
    package var rect: Rect { Rect(origin: Point(Double(x), Double(y)), size: size.size) }

    @inlinable package func intersection(_ other: PixelRect) -> PixelRect {
        PixelRect(columns: columns.clamped(to: other.columns), rows: rows.clamped(to: other.rows))
    }

    /// The same area in pixels of half the size.
    package var doubled: PixelRect {
        PixelRect(columns: 2 * x..<2 * columns.upperBound, rows: 2 * y..<2 * rows.upperBound)
    }

    @inlinable package func grown(by margin: Int) -> PixelRect {
        PixelRect(columns: x - margin..<columns.upperBound + margin, rows: y - margin..<rows.upperBound + margin)
    }

    /// The intersection with `other`. Along an axis where that is empty, it is the nearest row or column of `other`.
    @inlinable package func nearest(in other: PixelRect) -> PixelRect {
        func nearest(_ range: Range<Int>, in limit: Range<Int>) -> Range<Int> {
            let first = range.lowerBound.clamped(to: limit.lowerBound...limit.upperBound - 1)
            return first..<range.upperBound.clamped(to: first + 1...limit.upperBound)
        }
        return PixelRect(columns: nearest(columns, in: other.columns), rows: nearest(rows, in: other.rows))
    }

    /// The same pixels, counted from the corner of `outer`.
    @inlinable package func relative(to outer: PixelRect) -> PixelRect {
        PixelRect(
            columns: x - outer.x..<columns.upperBound - outer.x, rows: y - outer.y..<rows.upperBound - outer.y)
    }
}
