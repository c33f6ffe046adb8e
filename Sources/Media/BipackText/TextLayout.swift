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
    private(set) var text: PangoText
    /// The block's pixels for each of Pango's.
    private(set) var scale: Double
    private(set) lazy var glyphs = makeGlyphs()
    private(set) lazy var clusters = makeClusters()
    private let fonts: FontSet
    /// Before any shrinking.
    private let fullScale: Double
    private var isShortened = false

    init(_ block: TextBlock, fonts: FontSet) {
        let context = fonts.makeContext()
        defer { g_object_unref(UnsafeMutableRawPointer(context)) }
        self.block = block
        self.fonts = fonts
        layout = pango_layout_new(context)
        text = PangoText(block.text[...])
        let largest = block.spans.compactMap(\.fontSize).reduce(max(block.fontSize, abs(block.letterSpacing) / 4), max)
        fullScale = largest / Self.workingSize
        scale = fullScale
        withDescription(of: nil) { pango_layout_set_font_description(layout, $0) }
        setText()
        // Text that may shrink does that before it breaks a word.
        pango_layout_set_wrap(layout, block.maxLines == nil ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD)
        if block.lineHeight != 1 {
            pango_layout_set_line_spacing(layout, Float(block.lineHeight))
        }
        align(in: context)
        wrap()
        shrinkToFit()
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

    var hasMissingGlyphs: Bool { pango_layout_get_unknown_glyphs_count(layout) > 0 }

    var metrics: TextMetrics {
        TextMetrics(size: size, fontSize: block.fontSize * (scale / fullScale), isShortened: isShortened)
    }

    /// The box: the lines and any ink beyond them, the stroke and the padding. Even, so that centring it keeps it sharp.
    var size: Size { 2 * pointwiseMax(.one, (lines.size * scale / 2 + margin).withoutRoundingError.rounded(.up)) }

    /// Where Pango's origin lies in the box, in Pango's pixels.
    var corner: Point { size / 2 / scale - lines.center }

    private var margin: Size { block.padding + block.strokeWidth }

    /// The bounds of the lines and of their ink, in Pango's pixels.
    private var lines: Rect {
        var ink = PangoRectangle()
        var logical = PangoRectangle()
        pango_layout_get_extents(layout, &ink, &logical)
        return Rect(logical).including(Rect(ink))
    }

    /// By default Pango swaps left and right alignment in right-to-left paragraphs. In a project they are absolute, so
    /// the layout has one direction, and each paragraph keeps its own within that.
    private func align(in context: OpaquePointer) {
        pango_context_set_base_dir(context, PANGO_DIRECTION_LTR)
        if !text.string.utf8.allSatisfy(Unicode.ASCII.isASCII) {
            pango_context_set_base_dir(context, pango_layout_get_direction(layout, 0))
        }
        pango_layout_set_auto_dir(layout, 0)
        let side = block.alignment == .left ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT
        pango_layout_set_alignment(layout, block.alignment == .center ? PANGO_ALIGN_CENTER : side)
    }

    private func withDescription<Result>(of span: TextBlock.Span?, _ body: (OpaquePointer?) -> Result) -> Result {
        fonts.withDescription(
            of: span?.font ?? block.font, size: (span?.fontSize ?? block.fontSize) / fullScale,
            weight: span?.weight ?? block.weight, isItalic: span?.isItalic ?? block.isItalic, body)
    }

    /// Colours and underlines are left to the painter, since Pango may shape each stretch that has one by itself.
    private func setText() {
        pango_layout_set_text(layout, text.string, -1)
        let attributes = pango_attr_list_new()
        defer { pango_attr_list_unref(attributes) }
        func add(_ attribute: UnsafeMutablePointer<PangoAttribute>?, to range: Range<Int>) {
            attribute?.pointee.start_index = UInt32(range.lowerBound)
            attribute?.pointee.end_index = UInt32(range.upperBound)
            pango_attr_list_insert(attributes, attribute)
        }
        if let spacing = spacingInPangoUnits {
            add(pango_attr_letter_spacing_new(spacing), to: 0..<text.string.utf8.count)
        }
        for span in block.spans where span.changesFont {
            add(withDescription(of: span, pango_attr_font_desc_new), to: text.range(of: span.range))
        }
        for range in rangesWithoutHyphens {
            add(pango_attr_insert_hyphens_new(0), to: range)
        }
        pango_layout_set_attributes(layout, attributes)
    }

    /// Any spacing turns ligatures off, so an animated one never reaches 0.
    private var spacingInPangoUnits: Int32? {
        let units = Int32((block.letterSpacing / fullScale * Double(PANGO_SCALE)).rounded())
        return units != 0 ? units : block.isSpacingAnimated ? 1 : nil
    }

    /// Pango adds a hyphen wherever it breaks a word. Only a soft hyphen in the text may become one.
    private var rangesWithoutHyphens: [Range<Int>] {
        let softHyphen = Array("\u{AD}".utf8)
        var start = 0
        return Array(text.string.utf8).split(separator: softHyphen, omittingEmptySubsequences: false).map { part in
            defer { start += part.count + softHyphen.count }
            // The break belongs to the letter after the soft hyphen, so that letter is left out.
            let skipped = start == 0 ? 0 : part.dropFirst().prefix(while: UTF8.isContinuation).count + 1
            return start + skipped..<start + max(skipped, part.count)
        }
    }

    private func wrap() {
        let width = ((block.maxWidth - 2 * margin.x) / scale).clamped(to: 1...1_000_000)
        pango_layout_set_width(layout, Int32(width * Double(PANGO_SCALE)))
    }

    /// Pango lets a space at the end hang over the width, and counts it all the same.
    private var fits: Bool {
        pango_layout_get_line_count(layout) <= block.maxLines ?? .max && size.x <= block.maxWidth + 2
    }

    private func fits(at newScale: Double) -> Bool {
        scale = newScale
        wrap()
        return fits
    }

    /// Finds the largest size at which the text has few enough lines.
    private func shrinkToFit() {
        guard block.maxLines != nil, !fits, block.maxWidth > 2 * margin.x else { return }
        var small = scale * min(1, block.minFontSize.map { $0 / block.fontSize } ?? 1 / 1000)
        var large = scale
        guard block.minFontSize == nil || fits(at: small) else { return shorten() }
        for _ in 0..<12 {
            let middle = (small * large).squareRoot()
            if fits(at: middle) {
                small = middle
            } else {
                large = middle
            }
        }
        _ = fits(at: small)
    }

    /// Keeps as many letters as fit before an ellipsis.
    private func shorten() {
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
        guard !fits else { return }
        func fitsWhenCut(at end: String.Index) -> Bool {
            let kept = block.text[..<end]
            text = PangoText(kept.dropLast(kept.reversed().prefix(while: \.isWhitespace).count), isShortened: true)
            setText()
            return fits
        }
        let ends = Array(block.text.indices)
        _ = fitsWhenCut(at: ends.prefix(ends.countOfLeading(where: fitsWhenCut)).last ?? block.text.startIndex)
        isShortened = true
    }
}

extension TextBlock.Span {
    fileprivate var changesFont: Bool { font != nil || fontSize != nil || weight != nil || isItalic != nil }
}

extension Rect {
    /// In Pango's pixels.
    init(_ rect: PangoRectangle) {
        self.init(
            origin: Point(Double(rect.x), Double(rect.y)) / Double(PANGO_SCALE),
            size: Size(Double(rect.width), Double(rect.height)) / Double(PANGO_SCALE))
    }

    func including(_ ink: Rect) -> Rect { ink.isEmpty ? self : union(ink) }
}
