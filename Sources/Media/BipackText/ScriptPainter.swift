import BipackCore
import CASS
import CDrawing

/// Keeps the ASS and SSA files of one job, and draws them.
package final class ScriptPainter: Sendable {
    private final class Scripts: @unchecked Sendable {
        var byPath: [String: Script] = [:]
    }

    /// Transparent pixels around what is drawn, since a renderer repeats the edges of a picture.
    private static let clearMargin = 3

    private let scripts = Locked(Scripts())
    private let warnings: Warnings
    private let pool = BufferPool()

    package init(warnings: Warnings) {
        self.warnings = warnings
    }

    /// Reads a file, which can be drawn from then on.
    package func load(_ path: String, text: String) throws -> SubtitleScript {
        try scripts.withLock { scripts in
            let script = try Script(named: path, text: text, warnings: warnings)
            scripts.byPath[path] = script
            return SubtitleScript(events: script.events, fonts: script.fonts) { [self] in withImages(of: $0, Self.area)
            }
        }
    }

    /// Only the area that shows anything.
    package func picture(of frame: ScriptFrame) throws -> Picture {
        defer { pool.trim() }
        return try withImages(of: frame) { images in
            let area = Self.area(of: images) ?? PixelRect(size: PixelSize(1, 1))
            let picture = Picture(size: area.size, format: .premultipliedRGBA, pool: pool)
            try CairoImage.draw(picture) { cairo in
                cairo_translate(cairo, -Double(area.x), -Double(area.y))
                for image in images {
                    image.paint(with: cairo)
                }
            }
            return picture
        }
    }

    /// Bytes that decide the picture, and are far fewer. libass does not say which fonts it has used.
    package func contents(of frame: ScriptFrame) -> [UInt8] {
        withImages(of: frame) { images in
            images.flatMap { image in
                let header = [image.dst_x, image.dst_y, image.w, image.h].map(Int64.init) + [Int64(image.color)]
                return header.flatMap(\.bytes) + (0..<Int(image.h)).flatMap(image.row)
            }
        }
    }

    private static func area(of images: [ASS_Image]) -> PixelRect? {
        Rect(joining: images.map(\.area.rect)).map { PixelRect(covering: $0).grown(by: clearMargin) }
    }

    private func withImages<Result>(of frame: ScriptFrame, _ body: ([ASS_Image]) throws -> Result) rethrows -> Result {
        try scripts.withLock { try body($0.byPath[frame.file]?.images(of: frame) ?? []) }
    }
}

extension ASS_Image {
    fileprivate var area: PixelRect {
        PixelRect(columns: Int(dst_x)..<Int(dst_x + w), rows: Int(dst_y)..<Int(dst_y + h))
    }

    fileprivate func row(_ y: Int) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(start: bitmap + y * Int(stride), count: Int(w))
    }

    /// The coverage is copied, since Cairo wants rows that are aligned and padded.
    fileprivate func paint(with cairo: OpaquePointer?) {
        let mask = cairo_image_surface_create(CAIRO_FORMAT_A8, w, h)
        defer { cairo_surface_destroy(mask) }
        guard let bytes = cairo_image_surface_get_data(mask) else { return }
        for y in 0..<Int(h) {
            (bytes + y * Int(cairo_image_surface_get_stride(mask))).update(
                from: bitmap + y * Int(stride), count: Int(w))
        }
        cairo_surface_mark_dirty(mask)
        // Its last byte is the transparency.
        cairo.use(Color(rgb: Color(hex: color >> 8).rgb, alpha: 1 - Double(color & 255) / 255))
        cairo_mask_surface(cairo, mask, Double(dst_x), Double(dst_y))
    }
}
