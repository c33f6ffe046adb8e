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
        let text = block.text.replacing("\0", with: "\u{FFFD}").withIsolatedParagraphs
        pango_layout_set_text(layout, text, -1)
        forbidHyphens(in: text)
        // Text that may shrink does that before it breaks a word.
        pango_layout_set_wrap(layout, block.maxLines == nil ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD)
        if block.lineHeight != 1 {
            pango_layout_set_line_spacing(layout, Float(block.lineHeight))
        }
        // By default Pango swaps left and right alignment in right-to-left paragraphs. In a project they are absolute,
        // so the layout has one direction, and each paragraph keeps its own within that.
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
        var found: [(file: String, face: Int)] = []
        forEachRun { run, _ in
            var face: Int32 = 0
            found +=
                bipack_font_file(run.item.pointee.analysis.font, &face).map { [(String(cString: $0), Int(face))] } ?? []
        }
        return found
    }

    /// Calls `body` with each run of glyphs from one font, and the start of its baseline in Pango's pixels.
    func forEachRun(_ body: (PangoGlyphItem, Point) -> Void) {
        let iterator = pango_layout_get_iter(layout)
        defer { pango_layout_iter_free(iterator) }
        repeat {
            guard let run = pango_layout_iter_get_run_readonly(iterator)?.pointee else { continue }
            var extents = PangoRectangle()
            pango_layout_iter_get_run_extents(iterator, nil, &extents)
            body(run, Point(Double(extents.x), Double(pango_layout_iter_get_baseline(iterator))) / Double(PANGO_SCALE))
        } while pango_layout_iter_next_run(iterator) != 0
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

    /// Pango adds a hyphen wherever it breaks a word. Only a soft hyphen in the text may become one.
    private func forbidHyphens(in text: String) {
        let attributes = pango_attr_list_new()
        defer { pango_attr_list_unref(attributes) }
        let parts = text.utf8.split(separator: "\u{AD}".utf8, omittingEmptySubsequences: false)
        var start = 0
        for part in parts {
            // The break belongs to the letter after the soft hyphen, so that letter is left out.
            let skipped = start == 0 ? 0 : part.dropFirst().prefix(while: UTF8.isContinuation).count + 1
            let attribute = pango_attr_insert_hyphens_new(0)
            attribute?.pointee.start_index = UInt32(start + skipped)
            attribute?.pointee.end_index = UInt32(start + max(skipped, part.count))
            pango_attr_list_insert(attributes, attribute)
            start += part.count + "\u{AD}".utf8.count
        }
        pango_layout_set_attributes(layout, attributes)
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

extension String {
    /// The blocks of the scripts that are written from right to left, and the mark that stands for them.
    private static let rightToLeft: [ClosedRange<UInt32>] = [
        0x590...0x8FF, 0x200F...0x200F, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF,
    ]

    /// With each paragraph between Unicode's "first strong isolate" and its end, so that it takes the direction of its own
    /// first letter.
    fileprivate var withIsolatedParagraphs: String {
        let paragraphs = split(omittingEmptySubsequences: false) { $0.isNewline && $0 != "\u{2028}" }
        guard paragraphs.count > 1,
            unicodeScalars.contains(where: { letter in Self.rightToLeft.contains { $0 ~= letter.value } })
        else { return self }
        return paragraphs.map { $0.isEmpty ? "" : "\u{2068}\($0)\u{2069}" }.joined(separator: "\n")
    }
}
