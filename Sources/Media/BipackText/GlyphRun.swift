import BipackCore
import CDrawing

/// Glyphs of one font that stand side by side. It points into its layout, and is valid for as long as that is.
struct GlyphRun {
    let font: UnsafeMutablePointer<PangoFont>
    private(set) var string: PangoGlyphString
    /// Where Pango's origin lies in the text's box, in Pango's pixels.
    let corner: Point
    /// The start of its baseline from there, in Pango's units.
    private(set) var start: SIMD2<Int32>
    let line: Int
    /// For each glyph, where in the block's text its cluster begins.
    private(set) var offsets: ArraySlice<Int>

    var offset: Int { offsets.first ?? 0 }
    /// Whether its glyphs are coloured pictures, as emoji are.
    var hasColor: Bool { bipack_font_has_color(font) }

    /// Its advance and its font's height; and that with all its ink.
    var extents: (box: Rect, ink: Rect) {
        var string = string
        var ink = PangoRectangle()
        var logical = PangoRectangle()
        pango_glyph_string_extents(&string, font, &ink, &logical)
        let moved = Transform(move: origin)
        return (moved.bounds(of: Rect(logical)), moved.bounds(of: Rect(logical).including(Rect(ink))))
    }

    var underline: Rect {
        let metrics = pango_font_get_metrics(font, nil)
        defer { pango_font_metrics_unref(metrics) }
        let top = -Double(pango_font_metrics_get_underline_position(metrics))
        let thickness = Double(pango_font_metrics_get_underline_thickness(metrics))
        return Rect(
            origin: origin + [0, top / Double(PANGO_SCALE)], size: [Double(width), thickness] / Double(PANGO_SCALE))
    }

    private var origin: Point { corner + Point(start) / Double(PANGO_SCALE) }

    private var width: Int32 {
        var string = string
        return pango_glyph_string_get_width(&string)
    }

    /// Calls a function of Pango's that draws glyphs or adds their outlines.
    ///
    /// Cairo rounds the current point. So every run is drawn from the one corner, and its glyphs land on the same pixels
    /// however the text is cut into runs.
    func draw(
        with cairo: OpaquePointer?,
        by function: (OpaquePointer?, UnsafeMutablePointer<PangoFont>?, UnsafeMutablePointer<PangoGlyphString>?) -> Void
    ) {
        var glyphs = Array(UnsafeBufferPointer(start: string.glyphs, count: Int(string.num_glyphs)))
        for index in glyphs.indices {
            glyphs[index].geometry.x_offset &+= start.x
            glyphs[index].geometry.y_offset &+= start.y
        }
        glyphs.withUnsafeMutableBufferPointer { moved in
            var string = string
            string.glyphs = moved.baseAddress
            cairo_move_to(cairo, corner.x, corner.y)
            function(cairo, font, &string)
        }
    }

    /// The same glyphs, cut wherever `key` changes from one offset to the next.
    func split<Key: Equatable>(by key: (Int) -> Key) -> [(key: Key, run: GlyphRun)] {
        var parts: [(key: Key, run: GlyphRun)] = []
        var rest = self
        while let first = rest.offsets.first.map(key) {
            parts.append((first, rest.removeFirst(rest.offsets.prefix { key($0) == first }.count)))
        }
        return parts
    }

    private mutating func removeFirst(_ count: Int) -> GlyphRun {
        var head = self
        head.string.num_glyphs = Int32(count)
        head.offsets = offsets.prefix(count)
        string.num_glyphs -= Int32(count)
        string.glyphs += count
        string.log_clusters += count
        offsets = offsets.dropFirst(count)
        start.x &+= head.width
        return head
    }
}

extension TextLayout {
    /// The fonts that its letters are taken from: each one's file, and which face of that.
    var fontFiles: [(file: String, face: Int)] {
        glyphs.compactMap { run in
            var face: Int32 = 0
            return bipack_font_file(run.font, &face).map { (String(cString: $0), Int(face)) }
        }
    }

    /// Line by line, from left to right.
    func makeGlyphs() -> [GlyphRun] {
        let iterator = pango_layout_get_iter(layout)
        defer { pango_layout_iter_free(iterator) }
        let corner = corner
        var runs: [GlyphRun] = []
        var line = 0
        repeat {
            // Each line ends in a run that is nil.
            guard let run = pango_layout_iter_get_run_readonly(iterator)?.pointee else {
                line += 1
                continue
            }
            guard let font = run.item.pointee.analysis.font else { continue }
            var extents = PangoRectangle()
            pango_layout_iter_get_run_extents(iterator, nil, &extents)
            let start = SIMD2(extents.x, pango_layout_iter_get_baseline(iterator))
            let string = run.glyphs.pointee
            let offsets = (0..<Int(string.num_glyphs)).map {
                text.blockOffset(of: Int(run.item.pointee.offset + string.log_clusters[$0]))
            }
            runs.append(
                GlyphRun(font: font, string: string, corner: corner, start: start, line: line, offsets: offsets[...]))
        } while pango_layout_iter_next_run(iterator) != 0
        return runs
    }

    func makeClusters() -> [TextCluster] {
        let toBox = Transform(scale: Size(repeating: scale))
        let clusters = glyphs.flatMap { $0.split { $0 } }.map { offset, run in
            let (box, ink) = run.extents
            return TextCluster(offset: offset, line: run.line, box: toBox.bounds(of: box), ink: toBox.bounds(of: ink))
        }
        return clusters.sorted { $0.offset < $1.offset }
    }
}
