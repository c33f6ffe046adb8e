import BipackCore
import CDrawing

/// Those glyphs of a text that are painted together: the ones at rest, or one piece's. Its coordinates are Pango's
/// pixels.
struct Letters {
    /// What is painted of them in one pass.
    enum Coat {
        case stroke
        /// All of them in white, to clear the stroke with.
        case shape
        case fill
    }

    private struct Run {
        let glyphs: GlyphRun
        /// Nil is the block's.
        let color: Color?
        let isUnderlined: Bool
    }

    private struct Style: Equatable {
        let piece: Int?
        let color: Color?
        let isUnderlined: Bool
    }

    /// In pixels. Smaller letters could not be seen, and Cairo fails on far smaller ones.
    private static let leastHeight = 0.05

    private let block: TextBlock
    private let strokeWidth: Double
    private var runs: [Run] = []

    /// Those of each of the block's pieces, and last those of none.
    static func all(of block: TextBlock, in text: TextLayout) -> [Letters] {
        let none = Letters(block: block, strokeWidth: block.strokeWidth / text.scale)
        var all = Array(repeating: none, count: block.accents.pieces.count + 1)
        for (style, glyphs) in text.glyphs.flatMap({ $0.split { style(at: $0, in: block) } }) {
            let run = Run(glyphs: glyphs, color: style.color, isUnderlined: style.isUnderlined)
            all[style.piece ?? all.count - 1].runs.append(run)
        }
        return all
    }

    var isOpaque: Bool { runs.allSatisfy { ($0.color ?? block.color).isOpaque } }

    /// With the stroke. Nil if there are none.
    var bounds: Rect? { Rect(joining: runs.map(\.glyphs.extents.ink))?.grown(by: strokeWidth) }

    /// One for each line that they stand on.
    var boxes: [Rect] {
        let lines = Dictionary(grouping: runs, by: \.glyphs.line).sorted { $0.key < $1.key }
        return lines.compactMap { Rect(joining: $0.value.map(\.glyphs.extents.box)) }
    }

    /// - Parameter betweenPixels: Cairo's cached glyphs lie on whole pixels, so this fills their outlines instead.
    func paint(_ coat: Coat, with cairo: OpaquePointer?, betweenPixels: Bool) {
        guard coat != .stroke else { return stroke(with: cairo) }
        for run in visibleRuns(in: cairo) {
            guard let color = coat == .shape ? .white : fillColor(of: run) else { continue }
            cairo.use(color)
            let fillsOutline = betweenPixels && !run.glyphs.hasColor
            run.glyphs.draw(
                with: cairo, by: fillsOutline ? pango_cairo_glyph_string_path : pango_cairo_show_glyph_string)
            if run.isUnderlined { cairo.add(run.glyphs.underline) }
            cairo_fill(cairo)
        }
    }

    private func visibleRuns(in cairo: OpaquePointer?) -> [Run] {
        var unit = (x: 1.0, y: 0.0)
        cairo_user_to_device_distance(cairo, &unit.x, &unit.y)
        return runs.filter { $0.glyphs.extents.box.size.y * Point(unit.x, unit.y).length >= Self.leastHeight }
    }

    private static func style(at offset: Int, in block: TextBlock) -> Style {
        let span = block.spans.index(holding: offset, in: \.range).map { block.spans[$0] }
        let tint = block.accents.tint.flatMap { $0.range.contains(offset) ? $0.color : nil }
        return Style(
            piece: block.accents.pieces.index(holding: offset, in: \.range), color: tint ?? span?.color,
            isUnderlined: span?.isUnderlined ?? false)
    }

    /// Nil if it belongs to the block's other part.
    private func fillColor(of run: Run) -> Color? {
        let hasOwnColor = run.color != nil || run.glyphs.hasColor
        return switch block.part {
        case .whole: run.color ?? block.color
        case .letters: hasOwnColor ? nil : .white
        case .rest: hasOwnColor ? run.color ?? .white : nil
        }
    }

    /// Coloured emoji get none. They have no outlines, and Cairo would trace each of their pixels.
    private func stroke(with cairo: OpaquePointer?) {
        for run in visibleRuns(in: cairo) where !run.glyphs.hasColor {
            run.glyphs.draw(with: cairo, by: pango_cairo_glyph_string_path)
            if run.isUnderlined { cairo.add(run.glyphs.underline) }
        }
        cairo.use(block.strokeColor)
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND)
        cairo_set_line_width(cairo, 2 * strokeWidth)
        cairo_stroke(cairo)
    }

}

extension Array {
    /// Of the element whose range holds an offset. The ranges are in order, and apart.
    fileprivate func index(holding offset: Int, in range: (Element) -> Range<Int>) -> Int? {
        let index = countOfLeading { range($0).upperBound <= offset }
        return index < count && range(self[index]).contains(offset) ? index : nil
    }
}
