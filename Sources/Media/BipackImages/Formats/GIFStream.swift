import BipackCore
import CImages

/// giflib's view of a file: where its frames are, and their rows of colour numbers.
final class GIFStream {
    struct Frame {
        /// Of its descriptor in the file.
        let offset: Int
        let area: PixelRect
        let control: GraphicsControlBlock
    }

    private static let noControl = GraphicsControlBlock(
        DisposalMode: DISPOSAL_UNSPECIFIED, UserInputFlag: false, DelayTime: 0, TransparentColor: NO_TRANSPARENT_COLOR)

    private let file: ImageFile
    private var offset = 0
    private var gif: UnsafeMutablePointer<GifFileType>!

    var size: PixelSize { PixelSize(Int(gif.pointee.SWidth), Int(gif.pointee.SHeight)) }

    init(_ file: ImageFile) throws {
        self.file = file
        let read: InputFunc = { gif, buffer, count in
            let stream = Unmanaged<GIFStream>.fromOpaque(gif!.pointee.UserData).takeUnretainedValue()
            let next = stream.file.bytes.part(at: stream.offset, count: Int(count))
            stream.offset += UnsafeMutableBufferPointer(start: buffer, count: next.count).update(fromContentsOf: next)
            return Int32(next.count)
        }
        gif = DGifOpen(Unmanaged.passUnretained(self).toOpaque(), read, nil)
        guard gif != nil else { throw file.damage() }
    }

    deinit { DGifCloseFile(gif, nil) }

    /// Passes over the whole file without decoding it.
    func frames() -> (frames: [Frame], isWhole: Bool) {
        var frames = [Frame]()
        var control = Self.noControl
        var record = UNDEFINED_RECORD_TYPE
        // Many files lack only the trailer byte, and are whole otherwise.
        while offset < file.bytes.count, record != TERMINATE_RECORD_TYPE {
            guard DGifGetRecordType(gif, &record) == GIF_OK else { return (frames, false) }
            if record == EXTENSION_RECORD_TYPE {
                guard readExtension(into: &control) else { return (frames, false) }
            } else if record == IMAGE_DESC_RECORD_TYPE {
                let start = offset
                guard DGifGetImageHeader(gif) == GIF_OK else { return (frames, false) }
                let image = gif.pointee.Image
                let left = Int(image.Left)
                let top = Int(image.Top)
                let area = PixelRect(columns: left..<left + Int(image.Width), rows: top..<top + Int(image.Height))
                frames.append(Frame(offset: start, area: area, control: control))
                control = Self.noControl
                guard skipPixels() else { return (frames, false) }
            }
        }
        return (frames, true)
    }

    /// Gives `body` each row, counted from the frame's top. False if the frame is damaged, after the rows that are not.
    func decode(_ frame: Frame, _ body: (_ row: Int, _ numbers: [UInt8], _ palette: [GifColorType]) -> Void) -> Bool {
        offset = frame.offset
        guard !frame.area.isEmpty else { return true }
        guard DGifGetImageHeader(gif) == GIF_OK,
            let colors = (gif.pointee.Image.ColorMap ?? gif.pointee.SColorMap)?.pointee
        else { return false }
        let palette = Array(UnsafeBufferPointer(start: colors.Colors, count: Int(colors.ColorCount)))
        let passes = gif.pointee.Image.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
        var numbers = [UInt8](repeating: 0, count: frame.area.columns.count)
        for row in passes.flatMap({ stride(from: $0, to: frame.area.rows.count, by: $1) }) {
            guard DGifGetLine(gif, &numbers, Int32(numbers.count)) == GIF_OK else { return false }
            body(row, numbers, palette)
        }
        return true
    }

    private func readExtension(into control: inout GraphicsControlBlock) -> Bool {
        var code: Int32 = 0
        var block: UnsafeMutablePointer<GifByteType>?
        guard DGifGetExtension(gif, &code, &block) == GIF_OK else { return false }
        if code == GRAPHICS_EXT_FUNC_CODE, let block {
            DGifExtensionToGCB(Int(block[0]), block + 1, &control)
        }
        while block != nil {
            guard DGifGetExtensionNext(gif, &block) == GIF_OK else { return false }
        }
        return true
    }

    private func skipPixels() -> Bool {
        var block: UnsafeMutablePointer<GifByteType>?
        repeat {
            guard DGifGetCodeNext(gif, &block) == GIF_OK else { return false }
        } while block != nil
        return true
    }
}
