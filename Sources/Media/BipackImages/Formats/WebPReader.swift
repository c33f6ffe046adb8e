import BipackCore
import BipackKernels
import CImages

/// Still and animated WebP.
final class WebPReader: ImageReader {
    private(set) var facts: PictureFacts
    private let file: ImageFile
    private let stored: PixelSize
    private let orientation: Orientation
    /// Made when the first picture is wanted, since it takes two canvases of memory.
    private var decoder: OpaquePointer?
    private var canvas: UnsafeMutablePointer<UInt8>?
    private var decodedCount = 0

    init(_ file: ImageFile) throws {
        var data = file.webpData
        guard let demuxer = WebPDemux(&data) else { throw file.damage() }
        defer { WebPDemuxDelete(demuxer) }
        let canvas = [WEBP_FF_CANVAS_WIDTH, WEBP_FF_CANVAS_HEIGHT].map { Int(WebPDemuxGetI(demuxer, $0)) }
        let size = try file.checked(PixelSize(canvas[0], canvas[1]))
        let frames = Self.frames(in: demuxer)
        guard let first = frames.first else { throw file.damage("it has no picture") }

        let leavesGaps =
            PixelSize(Int(first.width), Int(first.height)) != size
            || frames.dropLast().contains { $0.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND }
        var format: PictureFormat = leavesGaps || frames.contains { $0.has_alpha != 0 } ? .rgba : .rgb
        format.profile = Self.chunk("ICCP", in: demuxer).flatMap {
            ColorProfile.conversion(from: $0, of: file.path, warnings: file.warnings)
        }
        self.file = file
        stored = size
        orientation = Self.chunk("EXIF", in: demuxer).flatMap(Orientation.init(exif:)) ?? .upright
        facts = PictureFacts(
            imageOf: orientation.upright(size), format: format, delays: frames.map { Rational(Int($0.duration), 1000) })
    }

    deinit { WebPAnimDecoderDelete(decoder) }

    func picture(at number: Int) throws -> Picture {
        defer { file.pool.trim() }
        var data = file.webpData
        guard let decoder = decoder ?? WebPAnimDecoderNew(&data, nil) else { throw file.damage() }
        self.decoder = decoder
        if number < decodedCount - 1 {
            WebPAnimDecoderReset(decoder)
            decodedCount = 0
        }
        var time: Int32 = 0
        while decodedCount <= number {
            guard WebPAnimDecoderGetNext(decoder, &canvas, &time) != 0 else { throw file.damage() }
            decodedCount += 1
        }
        guard let canvas else { throw file.damage() }
        return Picture(
            interleaved: canvas, size: stored, bytesPerRow: 4 * stored.width, format: facts.format,
            orientation: orientation, pool: file.pool)
    }

    private static func frames(in demuxer: OpaquePointer) -> [WebPIterator] {
        var frames = [WebPIterator]()
        var frame = WebPIterator()
        var isFound = WebPDemuxGetFrame(demuxer, 1, &frame)
        while isFound != 0 {
            frames.append(frame)
            isFound = WebPDemuxNextFrame(&frame)
        }
        WebPDemuxReleaseIterator(&frame)
        return frames
    }

    private static func chunk(_ name: String, in demuxer: OpaquePointer) -> [UInt8]? {
        var found = WebPChunkIterator()
        guard WebPDemuxGetChunk(demuxer, name, 1, &found) != 0 else { return nil }
        defer { WebPDemuxReleaseChunkIterator(&found) }
        return Array(UnsafeBufferPointer(start: found.chunk.bytes, count: found.chunk.size))
    }
}

extension ImageFile {
    fileprivate var webpData: WebPData { WebPData(bytes: bytes.baseAddress, size: bytes.count) }
}
