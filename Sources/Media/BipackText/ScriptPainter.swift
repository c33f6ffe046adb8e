import BipackCore
import CASS
import CDrawing

/// Keeps the ASS and SSA files of one job, and draws them.
package final class ScriptPainter: Sendable {
    private final class Scripts: @unchecked Sendable {
        var byPath: [String: Script] = [:]
    }

    private let scripts = Locked(Scripts())
    private let warnings: Warnings
    private let pool = BufferPool()

    package init(warnings: Warnings) {
        self.warnings = warnings
    }

    /// Reads a file, which can be drawn from then on.
    package func load(_ path: String, text: String) throws -> [ScriptEvent] {
        try scripts.withLock { scripts in
            let script = try Script(named: path, text: text, warnings: warnings)
            scripts.byPath[path] = script
            return script.events
        }
    }

    /// The whole canvas, drawn with this many pixels.
    package func picture(of frame: ScriptFrame, pixels: PixelSize) throws -> Picture {
        defer { pool.trim() }
        let picture = Picture(size: pixels, format: .premultipliedRGBA, pool: pool)
        for plane in picture.planes {
            plane.base.initializeMemory(as: UInt8.self, repeating: 0, count: plane.bytesPerRow * plane.size.height)
        }
        try withImages(of: frame, pixels: pixels) { images in
            guard let bounds = Rect(joining: images.map(\.area.rect)) else { return }
            try Surface.draw(PixelRect(covering: bounds).intersection(PixelRect(size: pixels)), of: picture) { cairo in
                for image in images {
                    image.paint(with: cairo)
                }
            }
        }
        return picture
    }

    /// Bytes that decide the picture, and are far fewer. libass does not say which fonts it has used.
    package func contents(of frame: ScriptFrame, pixels: PixelSize) throws -> [UInt8] {
        try withImages(of: frame, pixels: pixels) { images in
            images.flatMap { image in
                let header = [image.dst_x, image.dst_y, image.w, image.h].map(Int64.init) + [Int64(image.color)]
                return header.flatMap(\.bytes) + (0..<Int(image.h)).flatMap(image.row)
            }
        }
    }

    private func withImages<Result>(of frame: ScriptFrame, pixels: PixelSize, _ body: ([ASS_Image]) throws -> Result)
        throws -> Result
    {
        try scripts.withLock { scripts in
            let script = scripts.byPath[frame.file]
            return try body(script?.images(at: frame.milliseconds, size: pixels, canvas: frame.canvas) ?? [])
        }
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
