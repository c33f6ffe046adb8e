import BipackCore
import BipackKernels
import CImages

/// Encodes an animated WebP that loops for ever. FFmpeg's own encoder guesses how long the last frame lasts, which is
/// wrong wherever a film ends on a still picture.
package final class WebPAnimation {
    package static let longestSide = 16_383
    /// From 0 to 100, for the colour. Alpha is lossless.
    private static let quality: Float = 85

    private let encoder: OpaquePointer
    private var config = WebPConfig()

    package init(size: PixelSize) throws {
        guard WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, Self.quality) != 0,
            let encoder = WebPAnimEncoderNew(Int32(size.width), Int32(size.height), nil)
        else { throw Problem.outOfMemory }
        self.encoder = encoder
    }

    deinit { WebPAnimEncoderDelete(encoder) }

    /// - Parameter picture: `rgba`.
    package func add(_ picture: Picture, atMillisecond time: Int) throws {
        var frame = WebPPicture()
        defer { WebPPictureFree(&frame) }
        var pixels = [UInt8](repeating: 255, count: 4 * picture.size.area)
        pixels.withUnsafeMutableBytes(picture.interleave)
        guard WebPPictureInit(&frame) != 0 else { throw failure }
        frame.use_argb = 1
        frame.width = Int32(picture.size.width)
        frame.height = Int32(picture.size.height)
        guard WebPPictureImportRGBA(&frame, pixels, 4 * frame.width) != 0 else { throw Problem.outOfMemory }
        guard WebPAnimEncoderAdd(encoder, &frame, Int32(clamping: time), &config) != 0 else { throw failure }
    }

    /// Gives the file's bytes to `write`.
    package func finish(atMillisecond time: Int, write: (UnsafeRawBufferPointer) throws -> Void) throws {
        var data = WebPData()
        defer { WebPDataClear(&data) }
        guard WebPAnimEncoderAdd(encoder, nil, Int32(clamping: time), nil) != 0,
            WebPAnimEncoderAssemble(encoder, &data) != 0
        else { throw failure }
        try write(UnsafeRawBufferPointer(start: data.bytes, count: data.size))
    }

    private var failure: Problem {
        .failed(nil, "cannot be encoded: \(String(cString: WebPAnimEncoderGetError(encoder)))")
    }
}
