import BipackCore
import CDrawing

/// Measures and draws text through Pango. Text is only ever plain: nothing in it is read as markup.
package final class Typesetter: TextMeasurer {
    /// Pango's objects are for one thread at a time.
    private final class State: @unchecked Sendable {
        /// By the font files that they hold. They are loaded on first use, since many projects have no text.
        var fonts: [[String]: FontSet] = [:]
        /// The latest, since a text is measured and drawn again for each step of its animation.
        var layouts: [TextBlock: TextLayout] = [:]
        let strokes = StrokeCache()
    }

    private static let mostLayouts = 64

    private let state = Locked(State())
    private let warnings: Warnings
    private let pool = BufferPool()

    package init(warnings: Warnings) {
        self.warnings = warnings
    }

    /// Loads its fonts, and warns of letters that none has.
    package func check(_ block: TextBlock) throws {
        guard try measure(block, \.hasMissingGlyphs) else { return }
        warnings.add(
            nil, "some letters are in no installed font, and show as boxes",
            advice: "install fonts such as fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji",
            code: .missingLetters)
    }

    package func metrics(of block: TextBlock) throws -> TextMetrics { try measure(block, \.metrics) }
    package func clusters(of block: TextBlock) throws -> [TextCluster] { try measure(block, \.clusters) }

    package func fonts(of block: TextBlock) throws -> [(file: String, face: Int)] {
        try measure(block, \.fontFiles)
    }

    /// The text's box, or the extent of its accents, drawn with this many pixels.
    package func picture(of block: TextBlock, pixels: PixelSize) throws -> Picture {
        defer { pool.trim() }
        let picture = Picture(size: pixels, format: .premultipliedRGBA, pool: pool)
        try state.withLock { state in
            let layout = try layout(of: block, in: state)
            let painter = TextPainter(block, laidOutAs: layout, pixels: pixels, strokes: state.strokes)
            try CairoImage.draw(picture, with: painter.draw)
        }
        return picture
    }

    private func measure<Result: Sendable>(_ block: TextBlock, _ result: (TextLayout) -> Result) throws -> Result {
        try state.withLock { result(try layout(of: block, in: $0)) }
    }

    private func layout(of block: TextBlock, in state: State) throws -> TextLayout {
        let plain = block.asLaidOut
        if let known = state.layouts[plain] { return known }
        let layout = try TextLayout(plain, fonts: fonts(for: plain, in: state))
        if state.layouts.count >= Self.mostLayouts { state.layouts = [:] }
        state.layouts[plain] = layout
        return layout
    }

    private func fonts(for block: TextBlock, in state: State) throws -> FontSet {
        let files = Set(block.fonts.compactMap(\.file)).sorted()
        let fonts = try state.fonts[files] ?? FontSet(files: files)
        state.fonts[files] = fonts
        for font in block.fonts {
            try fonts.check(font, warnings: warnings)
        }
        return fonts
    }
}
