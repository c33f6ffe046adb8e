/// A place in pixels. The origin is the top left corner, y runs down, and pixel (0, 0) has its centre at (0.5, 0.5).
package typealias Point = SIMD2<Double>
/// A width and a height in pixels, as x and y.
package typealias Size = SIMD2<Double>

/// A rectangle whose edges may lie inside pixels.
package struct Rect: Hashable, Sendable {
    package var origin: Point
    package var size: Size

    package init(origin: Point = .zero, size: Size) {
        self.origin = origin
        self.size = size
    }

    /// The bottom right corner.
    package var end: Point { origin + size }
    package var isEmpty: Bool { !(size.x > 0 && size.y > 0) }

    package func contains(_ other: Rect) -> Bool { all(origin .<= other.origin) && all(other.end .<= end) }

    package func intersection(_ other: Rect) -> Rect {
        let start = pointwiseMax(origin, other.origin)
        return Rect(origin: start, size: pointwiseMax(.zero, pointwiseMin(end, other.end) - start))
    }
}

package struct PixelSize: Hashable, Sendable, CustomStringConvertible {
    package var width: Int
    package var height: Int

    package init(_ width: Int, _ height: Int) {
        self.width = width
        self.height = height
    }

    package var area: Int { width * height }
    package var size: Size { Size(Double(width), Double(height)) }
    package var transposed: PixelSize { PixelSize(height, width) }
    package var roundedUpToEven: PixelSize { PixelSize(width + width & 1, height + height & 1) }
    package var description: String { "\(width)×\(height)" }
}

/// A rectangle of whole pixels.
package struct PixelRect: Hashable, Sendable {
    package var columns: Range<Int>
    package var rows: Range<Int>

    package init(columns: Range<Int>, rows: Range<Int>) {
        self.columns = columns
        self.rows = rows
    }

    package init(size: PixelSize) { self.init(columns: 0..<size.width, rows: 0..<size.height) }

    /// Every pixel that `rect` touches.
    package init(covering rect: Rect) {
        let (start, end) = (rect.origin.rounded(.down), rect.end.rounded(.up))
        self.init(columns: Int(start.x)..<Int(end.x), rows: Int(start.y)..<Int(end.y))
    }

    package var x: Int { columns.lowerBound }
    package var y: Int { rows.lowerBound }
    package var size: PixelSize { PixelSize(columns.count, rows.count) }
    package var isEmpty: Bool { columns.isEmpty || rows.isEmpty }
    package var rect: Rect { Rect(origin: Point(Double(x), Double(y)), size: size.size) }

    package func intersection(_ other: PixelRect) -> PixelRect {
        PixelRect(columns: columns.clamped(to: other.columns), rows: rows.clamped(to: other.rows))
    }

    /// The same pixels, counted from the corner of `outer`.
    package func relative(to outer: PixelRect) -> PixelRect {
        PixelRect(
            columns: x - outer.x..<columns.upperBound - outer.x, rows: y - outer.y..<rows.upperBound - outer.y)
    }
}
