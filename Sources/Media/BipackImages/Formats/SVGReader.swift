import BipackCore
import BipackKernels
import CDrawing

/// SVG drawings. librsvg is never told where the file is, so it can load nothing but the data that is written in it.
final class SVGReader: ImageReader {
    private typealias Handle = UnsafeMutablePointer<RsvgHandle>

    /// The size that browsers give an SVG which states none.
    private static let usualSize = Size(300, 150)
    /// The longer side in pixels, at most, where no size is asked for.
    private static let largestUnasked = 4096.0
    private static let cairoSideLimit = 32_767

    let facts: PictureFacts
    private let file: ImageFile
    private let handle: Handle
    private let natural: Size

    static func recognises(_ start: [UInt8], named path: String) -> Bool {
        guard !start.starts(with: [0x1F, 0x8B]) else { return ["svg", "svgz"].contains(path.fileExtension) }
        // Byte order marks and the zeros of UTF-16 are passed over with the blanks.
        let text = start.filter { (33..<127).contains($0) }
        let tags = text.split(separator: UInt8(ascii: "<"))
        return text.has("<") && tags.first { $0.has("svg") || $0.has("html") }?.has("svg") == true
    }

    init(_ file: ImageFile) throws {
        var error: UnsafeMutablePointer<GError>?
        let text = try SVGSource(file).bytes
        // The XML parser refuses a large embedded picture unless its limits are off. Entities need them on.
        let isPlain = text.holds("<svg") && !text.holds("<!ENTITY")
        let handle = text.withUnsafeBytes { text in
            let stream = g_memory_input_stream_new_from_data(text.baseAddress, text.count, nil)
            defer { g_object_unref(stream) }
            return rsvg_handle_new_from_stream_sync(
                stream, nil, isPlain ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE, nil, &error)
        }
        guard let handle else {
            throw Self.problem(error, in: file)
        }
        rsvg_handle_set_dpi(handle, 96)
        self.file = file
        self.handle = handle
        natural = Self.size(of: handle)
        var format = PictureFormat.rgba
        format.isPremultiplied = true
        var facts = PictureFacts(imageOf: PixelSize(covering: pointwiseMin(natural, [1e9, 1e9])), format: format)
        facts.isVector = true
        self.facts = facts
        guard natural.max() <= Limits.length else {
            throw Problem.invalid(file.path, "is past the limit of \(Limits.length.short) pixels a side")
        }
    }

    deinit { g_object_unref(handle) }

    func picture(at number: Int) throws -> Picture { try picture(at: number, drawnSize: nil) }

    func picture(at number: Int, drawnSize: PixelSize?) throws -> Picture {
        let wanted = drawnSize ?? PixelSize(covering: natural * min(1, Self.largestUnasked / natural.max()))
        let size = PixelSize(min(wanted.width, Self.cairoSideLimit), min(wanted.height, Self.cairoSideLimit))
        let surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(size.width), Int32(size.height))
        defer { cairo_surface_destroy(surface) }
        let cairo = cairo_create(surface)
        defer { cairo_destroy(cairo) }
        cairo_scale(cairo, size.size.x / natural.x, size.size.y / natural.y)

        var viewport = RsvgRectangle(x: 0, y: 0, width: natural.x, height: natural.y)
        var error: UnsafeMutablePointer<GError>?
        let isDrawn = rsvg_handle_render_document(handle, cairo, &viewport, &error) != 0
        cairo_surface_flush(surface)
        guard isDrawn, let pixels = cairo_image_surface_get_data(surface) else { throw Self.problem(error, in: file) }
        // Cairo's pixels are blue, green, red and alpha in memory.
        return Picture(
            interleaved: pixels, size: size, bytesPerRow: Int(cairo_image_surface_get_stride(surface)),
            order: [2, 1, 0, 3], format: facts.format, pool: file.pool)
    }

    private static func size(of handle: Handle) -> Size {
        var width = 0.0
        var height = 0.0
        var hasBox = gboolean()
        var box = RsvgRectangle()
        let hasSize = rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height) != 0
        var sides = (width: RsvgLength(), height: RsvgLength())
        rsvg_handle_get_intrinsic_dimensions(handle, nil, &sides.width, nil, &sides.height, &hasBox, &box)
        // Where only one side is given, the other follows from the view box's shape.
        let scale =
            pixels(of: sides.width).map { $0 / box.width } ?? pixels(of: sides.height).map { $0 / box.height } ?? 1
        let stated = [hasSize ? Size(width, height) : .zero, hasBox != 0 ? Size(box.width, box.height) * scale : .zero]
        return stated.first { $0.x > 1e-6 && $0.y > 1e-6 } ?? usualSize
    }

    /// In pixels. Nil for a share, which is also what a side is that the file leaves out.
    private static func pixels(of length: RsvgLength) -> Double? {
        let units: KeyValuePairs<RsvgUnit, Double> = [
            RSVG_UNIT_PX: 1, RSVG_UNIT_IN: 96, RSVG_UNIT_CM: 96 / 2.54, RSVG_UNIT_MM: 96 / 25.4, RSVG_UNIT_PT: 96 / 72,
            RSVG_UNIT_PC: 16,
        ]
        return units.first { $0.key == length.unit }.map { $0.value * length.length }
    }

    private static func problem(_ error: UnsafeMutablePointer<GError>?, in file: ImageFile) -> Problem {
        defer { error.map(g_error_free) }
        var reason = error?.pointee.message.map { String(cString: $0).trimmed } ?? "out of memory"
        // What comes before the place is the XML parser's own numbering.
        reason = reason.firstRange(of: "line ").map { reason[$0.lowerBound...] } ?? reason
        return .failed(file.path, "cannot be drawn: \(reason)")
    }
}
