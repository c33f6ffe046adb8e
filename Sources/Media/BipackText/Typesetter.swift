import BipackCore
import BipackKernelInterface
import BipackKernels
import CDrawing

/// Measures and draws text through Pango. Text is only ever plain: nothing in it is read as markup.
package final class Typesetter: Sendable {
    /// Pango's objects are for one thread at a time.
    private final class Fonts: @unchecked Sendable {
        let system: UnsafeMutablePointer<PangoFontMap> = pango_cairo_font_map_new()
        var sources: [TextBlock.Font: FontSource] = [:]

        deinit { g_object_unref(system) }
    }

    /// Cairo draws no more than 32,767 pixels a side, and a roll of credits can be longer.
    private static let pieceSide = 16_384

    private let fonts = Locked<Fonts?>(nil)
    private let warnings: Warnings
    private let pool = BufferPool()

    package init(warnings: Warnings) {
        self.warnings = warnings
    }

    package func size(of block: TextBlock) throws -> Size {
        try withLayout(of: block) { layout in
            if layout.hasMissingGlyphs {
                warnings.add(
                    nil, "some letters are in no installed font, and show as boxes",
                    advice: "install fonts such as fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji")
            }
            return layout.size
        }
    }

    package func fonts(of block: TextBlock) throws -> [(file: String, face: Int)] {
        try withLayout(of: block) { $0.fonts }
    }

    /// The text's box, drawn with this many pixels.
    package func picture(of block: TextBlock, pixels: PixelSize) throws -> Picture {
        defer { pool.trim() }
        var format = PictureFormat.rgba
        format.isPremultiplied = true
        let picture = Picture(size: pixels, format: format, pool: pool)
        try withLayout(of: block) { layout in
            for y in stride(from: 0, to: pixels.height, by: Self.pieceSide) {
                for x in stride(from: 0, to: pixels.width, by: Self.pieceSide) {
                    let piece = PixelRect(columns: x..<x + Self.pieceSide, rows: y..<y + Self.pieceSide)
                    try Self.draw(layout, piece: piece.intersection(PixelRect(size: pixels)), into: picture)
                }
            }
        }
        return picture
    }

    private static func draw(_ layout: TextLayout, piece: PixelRect, into picture: Picture) throws {
        let surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(piece.size.width), Int32(piece.size.height))
        defer { cairo_surface_destroy(surface) }
        let cairo = cairo_create(surface)
        defer { cairo_destroy(cairo) }
        cairo_translate(cairo, -Double(piece.x), -Double(piece.y))
        layout.draw(with: cairo, pixels: picture.size)
        cairo_surface_flush(surface)
        guard cairo_status(cairo) == CAIRO_STATUS_SUCCESS, let bytes = cairo_image_surface_get_data(surface) else {
            throw Problem.failed(
                nil, "a text cannot be drawn: \(String(cString: cairo_status_to_string(cairo_status(cairo))))")
        }
        let stride = Int(cairo_image_surface_get_stride(surface))
        // Cairo's pixels are blue, green, red and alpha in memory.
        for (plane, offset) in zip(picture.planes, [2, 1, 0, 3]) {
            let part = Block<UInt8>(plane).part(
                x: piece.x, y: piece.y, width: piece.size.width, height: piece.size.height)
            fastestKernels.gather(bytes + offset, xStep: 4, yStep: stride, into: part)
        }
    }

    private func withLayout<Result: Sendable>(of block: TextBlock, _ body: (TextLayout) throws -> Result) throws
        -> Result
    {
        try fonts.withLock { loaded in
            // Loading fonts takes a moment, which a project without text is spared.
            let fonts = loaded ?? Fonts()
            loaded = fonts
            let source =
                try fonts.sources[block.font] ?? FontSource(block.font, systemFonts: fonts.system, warnings: warnings)
            fonts.sources[block.font] = source
            return try body(TextLayout(block, font: source))
        }
    }
}
