import BipackCore
import BipackKernelInterface
import BipackKernels
import CPango
import Synchronization

/// Measures and draws text through Pango. Text is only ever plain: nothing in it is read as markup.
package final class Typesetter: Sendable {
    /// Pango's objects are for one thread at a time.
    private final class Fonts: @unchecked Sendable {
        let system: UnsafeMutablePointer<PangoFontMap> = pango_cairo_font_map_new()
        var sources: [TextBlock.Font: FontSource] = [:]

        deinit { g_object_unref(system) }
    }

    private let fonts = Mutex<Fonts?>(nil)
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

    /// The text's box, drawn with this many pixels.
    package func picture(of block: TextBlock, pixels: PixelSize) throws -> Picture {
        defer { pool.trim() }
        let surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(pixels.width), Int32(pixels.height))
        defer { cairo_surface_destroy(surface) }
        let cairo = cairo_create(surface)
        defer { cairo_destroy(cairo) }
        try withLayout(of: block) { $0.draw(with: cairo, pixels: pixels) }
        cairo_surface_flush(surface)
        guard cairo_status(cairo) == CAIRO_STATUS_SUCCESS, let bytes = cairo_image_surface_get_data(surface) else {
            throw Problem.failed(
                nil, "a text cannot be drawn: \(String(cString: cairo_status_to_string(cairo_status(cairo))))")
        }

        var format = PictureFormat.rgba
        format.isPremultiplied = true
        let picture = Picture(size: pixels, format: format, pool: pool)
        let stride = Int(cairo_image_surface_get_stride(surface))
        // Cairo's pixels are blue, green, red and alpha in memory.
        for (plane, offset) in zip(picture.planes, [2, 1, 0, 3]) {
            fastestKernels.gather(bytes + offset, xStep: 4, yStep: stride, into: Block(plane))
        }
        return picture
    }

    private func withLayout<Result: Sendable>(of block: TextBlock, _ body: (TextLayout) -> Result) throws -> Result {
        try fonts.withLock { loaded in
            // Loading fonts takes a moment, which a project without text is spared.
            let fonts = loaded ?? Fonts()
            loaded = fonts
            let source =
                try fonts.sources[block.font] ?? FontSource(block.font, systemFonts: fonts.system, warnings: warnings)
            fonts.sources[block.font] = source
            return body(TextLayout(block, font: source))
        }
    }
}
