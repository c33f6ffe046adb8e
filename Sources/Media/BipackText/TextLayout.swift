import BipackCore
import CDrawing

/// A text that is shaped, wrapped and measured. `TextPainter` draws it.
///
/// Pango always works at one size and the result is scaled, which keeps any text within its 32-bit units.
final class TextLayout {
    private static let workingSize = 64.0

    let block: TextBlock
    /// The `PangoLayout`.
    let layout: OpaquePointer
    /// The block's pixels for each of Pango's.
    private(set) var scale: Double

    init(_ block: TextBlock, font: FontSource) {
        self.block = block
        layout = pango_layout_new(font.context)
        scale = block.fontSize / Self.workingSize
        font.withDescription(of: block, size: Self.workingSize) { pango_layout_set_font_description(layout, $0) }
        pango_layout_set_text(layout, block.text.replacing("\0", with: "\u{FFFD}"), -1)
        // Text that may shrink does that before it breaks a word.
        pango_layout_set_wrap(layout, block.maxLines == nil ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD)
        if block.lineHeight != 1 {
            pango_layout_set_line_spacing(layout, Float(block.lineHeight))
        }
        // By default Pango swaps left and right alignment in right-to-left paragraphs. In a project they are absolute,
        // so the whole text gets the direction of its first letter.
        pango_context_set_base_dir(font.context, PANGO_DIRECTION_LTR)
        pango_context_set_base_dir(font.context, pango_layout_get_direction(layout, 0))
        pango_layout_set_auto_dir(layout, 0)
        let side = block.alignment == .left ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT
        pango_layout_set_alignment(layout, block.alignment == .center ? PANGO_ALIGN_CENTER : side)
        wrap()
        shrinkToFit()
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

    var hasMissingGlyphs: Bool { pango_layout_get_unknown_glyphs_count(layout) > 0 }

    /// The fonts that its letters are taken from: each one's file, and which face of that.
    var fonts: [(file: String, face: Int)] {
        let iterator = pango_layout_get_iter(layout)
        defer { pango_layout_iter_free(iterator) }
        var found: [(file: String, face: Int)] = []
        repeat {
            var face: Int32 = 0
            let font = pango_layout_iter_get_run_readonly(iterator)?.pointee.item.pointee.analysis.font
            found += bipack_font_file(font, &face).map { [(String(cString: $0), Int(face))] } ?? []
        } while pango_layout_iter_next_run(iterator) != 0
        return found
    }

    /// The box: the lines and any ink beyond them, the stroke and the padding. Even, so that centring it keeps it sharp.
    var size: Size { 2 * pointwiseMax(.one, (lines.size * scale / 2 + margin).withoutRoundingError.rounded(.up)) }

    private var margin: Size { block.padding + block.strokeWidth }

    /// The bounds of the lines and of their ink, in Pango's pixels.
    var lines: Rect {
        var ink = PangoRectangle()
        var logical = PangoRectangle()
        pango_layout_get_extents(layout, &ink, &logical)
        let rects = [logical, ink].map {
            Rect(
                origin: Point(Double($0.x), Double($0.y)) / Double(PANGO_SCALE),
                size: Size(Double($0.width), Double($0.height)) / Double(PANGO_SCALE))
        }
        return rects[1].isEmpty ? rects[0] : rects[0].union(rects[1])
    }

    private func wrap() {
        let width = ((block.maxWidth - 2 * margin.x) / scale).clamped(to: 1...1_000_000)
        pango_layout_set_width(layout, Int32(width * Double(PANGO_SCALE)))
    }

    /// Finds the largest size at which the text has few enough lines.
    private func shrinkToFit() {
        guard let maxLines = block.maxLines else { return }
        // Pango lets a space at the end hang over the width, and counts it all the same.
        let fits = { [self] in pango_layout_get_line_count(layout) <= maxLines && size.x <= block.maxWidth + 2 }
        guard !fits(), block.maxWidth > 2 * margin.x else { return }
        var small = scale / 1000
        var large = scale
        for _ in 0..<12 {
            scale = (small * large).squareRoot()
            wrap()
            if fits() {
                small = scale
            } else {
                large = scale
            }
        }
        scale = small
        wrap()
    }
}
