import BipackCore
import BipackKernelInterface
import BipackKernels
import CDrawing

/// Premultiplied pixels for Cairo to draw on, which are transparent at first.
final class CairoImage {
    /// Cairo draws no more than 32,767 pixels a side.
    static let longestSide = 16_384

    let cairo: OpaquePointer?
    private let surface: OpaquePointer?
    private let area: PixelRect

    /// - Parameter area: The coordinates that its pixels have.
    init(_ area: PixelRect) {
        self.area = area
        surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(area.size.width), Int32(area.size.height))
        cairo = cairo_create(surface)
        cairo_translate(cairo, -Double(area.x), -Double(area.y))
    }

    deinit {
        cairo_destroy(cairo)
        cairo_surface_destroy(surface)
    }

    /// Draws a premultiplied RGBA picture, in as many parts as Cairo needs.
    static func draw(_ picture: Picture, with draw: (OpaquePointer?) -> Void) throws {
        let area = PixelRect(size: picture.size)
        for y in stride(from: area.y, to: area.rows.upperBound, by: longestSide) {
            for x in stride(from: area.x, to: area.columns.upperBound, by: longestSide) {
                let tile = CairoImage(
                    PixelRect(columns: x..<x + longestSide, rows: y..<y + longestSide).intersection(area))
                draw(tile.cairo)
                try tile.copy(into: picture)
            }
        }
    }

    /// Makes it the source of another context, at its own coordinates.
    func use(asSourceOf other: OpaquePointer?) {
        cairo_set_source_surface(other, surface, Double(area.x), Double(area.y))
    }

    /// A Gaussian blur. Its cost grows with the deviation, which should be a few pixels at most.
    func blur(deviation: Double) {
        guard deviation > 0.1, let (bytes, stride) = pixels else { return }
        let reach = Int((3 * deviation).rounded(.up))
        let shape = (-reach...reach).map { Float(Double.exp(-Double($0 * $0) / (2 * deviation * deviation))) }
        let weights = shape.map { $0 / shape.reduce(0, +) }
        let start = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: SIMD4<UInt8>.self)
        for y in 0..<area.size.height {
            Self.convolve(start + y * stride / 4, count: area.size.width, step: 1, with: weights)
        }
        for x in 0..<area.size.width {
            Self.convolve(start + x, count: area.size.height, step: stride / 4, with: weights)
        }
        cairo_surface_mark_dirty(surface)
    }

    private var pixels: (bytes: UnsafeMutablePointer<UInt8>, stride: Int)? {
        cairo_surface_flush(surface)
        guard cairo_status(cairo) == CAIRO_STATUS_SUCCESS else { return nil }
        return cairo_image_surface_get_data(surface).map { ($0, Int(cairo_image_surface_get_stride(surface))) }
    }

    private func copy(into picture: Picture) throws {
        guard let (bytes, stride) = pixels else {
            let reason = String(cString: cairo_status_to_string(cairo_status(cairo)))
            throw Problem.failed(nil, "a text cannot be drawn: \(reason)")
        }
        // Cairo's pixels are blue, green, red and alpha in memory.
        for (plane, offset) in zip(picture.planes, [2, 1, 0, 3]) {
            let part = Block<UInt8>(plane).part(x: area.x, y: area.y, width: area.size.width, height: area.size.height)
            fastestKernels.gather(bytes + offset, xStep: 4, yStep: stride, into: part)
        }
    }

    /// One row or column, in place. Each pixel that is not clear is spread over its neighbours.
    private static func convolve(
        _ line: UnsafeMutablePointer<SIMD4<UInt8>>, count: Int, step: Int, with weights: [Float]
    ) {
        var sums = [SIMD4<Float>](repeating: .zero, count: count + weights.count)
        for index in 0..<count where line[index * step].w > 0 {
            let pixel = SIMD4<Float>(line[index * step])
            for tap in weights.indices {
                sums[index + tap] += weights[tap] * pixel
            }
        }
        for index in 0..<count {
            let sum = sums[index + weights.count / 2] + 0.5
            line[index * step] = SIMD4(UInt8(sum.x), UInt8(sum.y), UInt8(sum.z), UInt8(sum.w))
        }
    }
}

/// Bipack's values, for a context of Cairo.
extension OpaquePointer? {
    func use(_ color: Color) { cairo_set_source_rgba(self, color.rgb.x, color.rgb.y, color.rgb.z, color.alpha) }

    func add(_ rect: Rect) { cairo_rectangle(self, rect.origin.x, rect.origin.y, rect.size.x, rect.size.y) }

    func add(_ rect: Rect, cornerRadius radius: Double) {
        cairo_new_sub_path(self)
        for (index, center) in rect.grown(by: -radius).corners.enumerated() {
            let start = Double(index + 2) * .pi / 2
            cairo_arc(self, center.x, center.y, radius, start, start + .pi / 2)
        }
        cairo_close_path(self)
    }

    /// Runs `body` in other coordinates, and undoes whatever it sets.
    func within(_ map: Transform, _ body: () -> Void) {
        var matrix = cairo_matrix_t(
            xx: map.xAxis.x, yx: map.xAxis.y, xy: map.yAxis.x, yy: map.yAxis.y, x0: map.origin.x, y0: map.origin.y)
        cairo_save(self)
        cairo_transform(self, &matrix)
        body()
        cairo_restore(self)
    }
}
