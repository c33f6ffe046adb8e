import BipackCore
import BipackKernels
import CImages

/// Plays a GIF as browsers do: what no frame covers, or a frame's disposal clears, is transparent.
final class GIFReader: ImageReader {
    private typealias Pixel = SIMD4<UInt8>

    let facts: PictureFacts
    private let file: ImageFile
    private let stream: GIFStream
    private let frames: [GIFStream.Frame]
    private let whole: PixelRect
    private var canvas: [Pixel] = []
    /// The canvas before the last frame, if that frame asks to have it back.
    private var saved: [Pixel] = []
    private var drawnCount = 0

    init(_ file: ImageFile) throws {
        self.file = file
        stream = try GIFStream(file)
        whole = PixelRect(size: try file.checked(stream.size))
        let (frames, isWhole) = stream.frames()
        guard let first = frames.first else { throw file.damage("it has no picture") }
        for frame in frames where !frame.area.isEmpty {
            _ = try file.checked(frame.area.size)
        }
        if !isWhole {
            file.warnOfDamage()
        }
        let startsOpaque =
            first.area.intersection(whole) == whole && first.control.TransparentColor == NO_TRANSPARENT_COLOR
        let clears = frames.dropLast().contains { $0.control.DisposalMode > DISPOSE_DO_NOT }
        self.frames = frames
        facts = PictureFacts(
            imageOf: whole.size, format: startsOpaque && !clears ? .rgb : .rgba,
            delays: frames.map { Rational(Int($0.control.DelayTime), 100) })
    }

    func picture(at number: Int) throws -> Picture {
        defer { file.pool.trim() }
        guard frames.indices.contains(number) else {
            throw Problem.failed(file.path, "was changed while it was being read")
        }
        if canvas.isEmpty || number < drawnCount - 1 {
            canvas = Array(repeating: .zero, count: whole.size.area)
            drawnCount = 0
        }
        while drawnCount <= number {
            if drawnCount > 0 {
                dispose(of: frames[drawnCount - 1])
            }
            draw(frames[drawnCount])
            drawnCount += 1
        }
        return Picture(
            interleaved: canvas, size: whole.size, bytesPerRow: 4 * whole.size.width, format: facts.format,
            pool: file.pool)
    }

    private func draw(_ frame: GIFStream.Frame) {
        saved = frame.control.DisposalMode == DISPOSE_PREVIOUS ? canvas : []
        let seen = frame.area.intersection(whole)
        let width = whole.size.width
        let clear = frame.control.TransparentColor
        let isWhole = canvas.withUnsafeMutableBufferPointer { [stream] canvas in
            stream.decode(frame) { row, numbers, palette in
                guard !seen.isEmpty, seen.rows.contains(frame.area.y + row) else { return }
                let start = (frame.area.y + row) * width + seen.x
                for (x, number) in numbers.prefix(seen.columns.count).enumerated() where number != clear {
                    let color = number < palette.count ? palette[Int(number)] : GifColorType()
                    canvas[start + x] = Pixel(color.Red, color.Green, color.Blue, 255)
                }
            }
        }
        if !isWhole {
            file.warnOfDamage()
        }
    }

    private func dispose(of frame: GIFStream.Frame) {
        let seen = frame.area.intersection(whole)
        if frame.control.DisposalMode == DISPOSE_PREVIOUS {
            canvas = saved
            saved = []
        } else if frame.control.DisposalMode == DISPOSE_BACKGROUND, !seen.isEmpty {
            for start in seen.rows.map({ $0 * whole.size.width + seen.x }) {
                canvas.replaceSubrange(
                    start..<start + seen.columns.count, with: repeatElement(.zero, count: seen.columns.count))
            }
        }
    }
}
