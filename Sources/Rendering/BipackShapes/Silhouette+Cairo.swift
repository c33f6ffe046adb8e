import BipackCore
import BipackPlan
import CDrawing

extension Silhouette {
    /// Cairo's coordinates have 24 bits before the point, and it needs room to subtract them.
    package static let furthestPixel = 2e6
    package static let longestSide = 32_000.0
    /// More dashes than this are too fine to be told apart on any canvas, or take too long to draw.
    private static let mostDashes = 20_000.0

    /// The share of each pixel that it covers, as a grey picture.
    ///
    /// - Parameter transform: From the path's units to the picture's pixels.
    package func coverage(size: PixelSize, transform: Transform, pool: BufferPool) throws -> Picture {
        let picture = Picture(size: size, format: PictureFormat(model: .gray), pool: pool)
        let plane = picture.planes[0]
        let bytes = plane.base.initializeMemory(as: UInt8.self, repeating: 0, count: plane.bytesPerRow * size.height)
        let surface = cairo_image_surface_create_for_data(
            bytes, CAIRO_FORMAT_A8, Int32(size.width), Int32(size.height), Int32(plane.bytesPerRow))
        defer { cairo_surface_destroy(surface) }
        let cairo = cairo_create(surface)
        defer { cairo_destroy(cairo) }
        var matrix = cairo_matrix_t(
            xx: transform.xAxis.x, yx: transform.xAxis.y, xy: transform.yAxis.x, yy: transform.yAxis.y,
            x0: transform.origin.x, y0: transform.origin.y)
        cairo_set_matrix(cairo, &matrix)
        for area in areas {
            trace(area, isClosed: true, with: cairo)
        }
        cairo_fill(cairo)
        stroke.map { drawLines($0, scale: transform.scale.max(), with: cairo) }
        cairo_surface_flush(surface)
        guard cairo_status(cairo) == CAIRO_STATUS_SUCCESS else {
            throw Problem.failed(
                nil, "a shape cannot be drawn: \(String(cString: cairo_status_to_string(cairo_status(cairo))))")
        }
        return picture
    }

    private func drawLines(_ stroke: PathStroke, scale: Double, with cairo: OpaquePointer?) {
        cairo_set_line_width(cairo, stroke.width)
        cairo_set_line_cap(cairo, stroke.cap.cairoCap)
        cairo_set_line_join(cairo, stroke.cap == .round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER)
        cairo_set_miter_limit(cairo, PathStroke.miterLimit)
        let (dash, share) = dashes(of: stroke, scale: scale)
        cairo_set_source_rgba(cairo, 0, 0, 0, share)
        // Only the first line can begin inside its contour.
        for part in dash.isEmpty ? [lines[...]] : [lines.prefix(1), lines.dropFirst()] {
            cairo_set_dash(cairo, dash, Int32(dash.count), part.first?.start ?? 0)
            for (line, _) in part {
                trace(line.points, isClosed: line.isClosed, with: cairo)
            }
            cairo_stroke(cairo)
        }
    }

    /// Cairo's list of dashes. Those that cannot be seen one by one become a solid line at their share of its alpha.
    private func dashes(of stroke: PathStroke, scale: Double) -> (lengths: [Double], share: Double) {
        guard let dash = stroke.dash, dash.y > 0 else { return ([], 1) }
        let period = dash.sum()
        let caps = stroke.cap == .butt ? 0 : stroke.width
        let count = lines.reduce(0) { $0 + $1.line.length } / period
        guard period * scale < 1 || period < caps / 4 || count > Self.mostDashes else { return ([dash.x, dash.y], 1) }
        return ([], min(1, (dash.x + caps) / period))
    }

    private func trace(_ points: [Point], isClosed: Bool, with cairo: OpaquePointer?) {
        cairo_new_sub_path(cairo)
        for point in points {
            cairo_line_to(cairo, point.x, point.y)
        }
        if isClosed { cairo_close_path(cairo) }
    }
}

extension PathStroke.Cap {
    fileprivate var cairoCap: cairo_line_cap_t {
        switch self {
        case .butt: CAIRO_LINE_CAP_BUTT
        case .round: CAIRO_LINE_CAP_ROUND
        case .square: CAIRO_LINE_CAP_SQUARE
        }
    }
}
