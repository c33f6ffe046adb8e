import BipackCore
import BipackKernelInterface
import BipackKernels
import CDrawing

/// Draws a text's box with Cairo: the background, then the stroke, then the letters.
struct TextPainter {
    /// Cairo draws no more than 32,767 pixels a side, and a roll of credits can be longer.
    private static let tileSide = 16_384

    let text: TextLayout

    /// Stretches the box over a premultiplied RGBA picture.
    func paint(into picture: Picture) throws {
        for y in stride(from: 0, to: picture.size.height, by: Self.tileSide) {
            for x in stride(from: 0, to: picture.size.width, by: Self.tileSide) {
                let tile = PixelRect(columns: x..<x + Self.tileSide, rows: y..<y + Self.tileSide)
                try paint(tile.intersection(PixelRect(size: picture.size)), of: picture)
            }
        }
    }

    private func paint(_ tile: PixelRect, of picture: Picture) throws {
        let surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(tile.size.width), Int32(tile.size.height))
        defer { cairo_surface_destroy(surface) }
        let cairo = cairo_create(surface)
        defer { cairo_destroy(cairo) }
        cairo_translate(cairo, -Double(tile.x), -Double(tile.y))
        draw(with: cairo, pixels: picture.size)
        cairo_surface_flush(surface)
        guard cairo_status(cairo) == CAIRO_STATUS_SUCCESS, let bytes = cairo_image_surface_get_data(surface) else {
            let reason = String(cString: cairo_status_to_string(cairo_status(cairo)))
            throw Problem.failed(nil, "a text cannot be drawn: \(reason)")
        }
        let stride = Int(cairo_image_surface_get_stride(surface))
        // Cairo's pixels are blue, green, red and alpha in memory.
        for (plane, offset) in zip(picture.planes, [2, 1, 0, 3]) {
            let part = Block<UInt8>(plane).part(x: tile.x, y: tile.y, width: tile.size.width, height: tile.size.height)
            fastestKernels.gather(bytes + offset, xStep: 4, yStep: stride, into: part)
        }
    }

    private func draw(with cairo: OpaquePointer?, pixels: PixelSize) {
        func use(_ color: Color) { cairo_set_source_rgba(cairo, color.rgb.x, color.rgb.y, color.rgb.z, color.alpha) }
        let block = text.block
        use(block.part == .letters ? .transparent : block.background)
        cairo_paint(cairo)
        let box = text.size
        let corner = box / 2 / text.scale - text.lines.center
        cairo_scale(cairo, Double(pixels.width) / box.x * text.scale, Double(pixels.height) / box.y * text.scale)
        guard block.part != .letters else { return showRuns(inColor: false, with: cairo, at: corner) }
        // Letters that are not opaque replace the half of the stroke that lies inside them, and then show the background.
        let replacesStroke = block.strokeWidth > 0 && !block.color.isOpaque
        if replacesStroke { cairo_push_group(cairo) }
        if block.strokeWidth > 0 {
            use(block.strokeColor)
            stroke(with: cairo, at: corner)
        }
        if block.part == .whole {
            use(block.color)
            if replacesStroke { cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE) }
            cairo_move_to(cairo, corner.x, corner.y)
            pango_cairo_show_layout(cairo, text.layout)
        } else {
            drawRest(with: cairo, at: corner, clearsLetters: replacesStroke)
        }
        guard replacesStroke else { return }
        cairo_pop_group_to_source(cairo)
        cairo_paint(cairo)
    }

    private func drawRest(with cairo: OpaquePointer?, at corner: Point, clearsLetters: Bool) {
        if clearsLetters {
            cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_OUT)
            showRuns(inColor: false, with: cairo, at: corner)
            cairo_set_operator(cairo, CAIRO_OPERATOR_OVER)
        }
        showRuns(inColor: true, with: cairo, at: corner)
    }

    /// Either the coloured emoji, or all other letters in white.
    private func showRuns(inColor: Bool, with cairo: OpaquePointer?, at corner: Point) {
        cairo_set_source_rgb(cairo, 1, 1, 1)
        text.forEachRun { run, origin in
            guard let font = run.item.pointee.analysis.font, bipack_font_has_color(font) == inColor else { return }
            cairo_move_to(cairo, corner.x + origin.x, corner.y + origin.y)
            pango_cairo_show_glyph_string(cairo, font, run.glyphs)
        }
    }

    /// Coloured emoji get none. They have no outlines, and Cairo would trace each of their pixels.
    private func stroke(with cairo: OpaquePointer?, at corner: Point) {
        text.forEachRun { run, origin in
            guard let font = run.item.pointee.analysis.font, !bipack_font_has_color(font) else { return }
            cairo_move_to(cairo, corner.x + origin.x, corner.y + origin.y)
            pango_cairo_glyph_string_path(cairo, font, run.glyphs)
        }
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND)
        cairo_set_line_width(cairo, 2 * text.block.strokeWidth / text.scale)
        cairo_stroke(cairo)
    }
}
