import BipackCore
import CDrawing

/// Measures and draws text through Pango. Text is only ever plain: nothing in it is read as markup.
package final class Typesetter: Sendable {
    /// Pango's objects are for one thread at a time.
    private final class Fonts: @unchecked Sendable {
        let system: UnsafeMutablePointer<PangoFontMap> = pango_cairo_font_map_new()
        var sources: [TextBlock.Font: FontSource] = [:]

        deinit { g_object_unref(system) }
    }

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
        try withLayout(of: block) { try TextPainter(text: $0).paint(into: picture) }
        return picture
    }

    private func withLayout<Result: Sendable>(of block: TextBlock, _ body: (TextLayout) throws -> Result) throws
        -> Result
    {
        try fonts.withLock { loaded in
            // Fonts are loaded on first use, since that takes time and many projects have no text.
            let fonts = loaded ?? Fonts()
            loaded = fonts
            let source =
                try fonts.sources[block.font] ?? FontSource(block.font, systemFonts: fonts.system, warnings: warnings)
            fonts.sources[block.font] = source
            return try body(TextLayout(block, font: source))
        }
    }
}
