import BipackCore
import BipackKernels
import CImages

/// Animated AVIF. Its alpha is a second track, which FFmpeg does not join to the first.
final class AVIFReader: ImageReader {
    private final class Decoder {
        let raw = avifDecoderCreate()

        deinit { raw.map(avifDecoderDestroy) }
    }

    let facts: PictureFacts
    private let file: ImageFile
    private let decoder = Decoder()

    init(_ file: ImageFile) throws {
        self.file = file
        guard let decoder = decoder.raw else { throw Problem.outOfMemory }
        // Browsers show files that lack the boxes which these flags ask for.
        decoder.pointee.strictFlags = 0
        try file.check(avifDecoderSetIOMemory(decoder, file.bytes.baseAddress, file.bytes.count))
        try file.check(avifDecoderParse(decoder))
        let image = decoder.pointee.image.pointee
        var format = PictureFormat(
            model: .rgb, bitDepth: Int(image.depth).clamped(to: 8...16), hasAlpha: decoder.pointee.alphaPresent != 0)
        let profile = Array(UnsafeBufferPointer(start: image.icc.data, count: image.icc.size))
        format.conversion =
            profile.isEmpty
            ? ColorSpace(primaries: Int(image.colorPrimaries), transfer: Int(image.transferCharacteristics)).conversion
            : ColorProfile.conversion(from: profile, of: file.path, warnings: file.warnings)
        let delays = try (0..<UInt32(max(1, decoder.pointee.imageCount))).map { number in
            var timing = avifImageTiming()
            try file.check(avifDecoderNthImageTiming(decoder, number, &timing))
            return Rational(
                Int(min(timing.durationInTimescales, 1 << 32)), Int(timing.timescale.clamped(to: 1...1 << 32)))
        }
        facts = PictureFacts(
            imageOf: try file.checked(PixelSize(Int(image.width), Int(image.height))), format: format, delays: delays)
        if image.transformFlags & ~AVIF_TRANSFORM_PASP.rawValue != 0 {
            file.warnings.add(file.path, "asks to be rotated, mirrored or cropped, which is left out of an animation")
        }
    }

    func picture(at number: Int) throws -> Picture {
        defer { file.pool.trim() }
        try file.check(avifDecoderNthImage(decoder.raw, UInt32(number)))
        let image = decoder.raw?.pointee.image
        var rgb = avifRGBImage()
        avifRGBImageSetDefaults(&rgb, image)
        let format = facts.format
        let size = try file.checked(PixelSize(Int(rgb.width), Int(rgb.height)))
        let bytesPerRow = 4 * size.width * format.bytesPerSample
        var pixels = [UInt8](repeating: 0, count: bytesPerRow * size.height)
        try pixels.withUnsafeMutableBufferPointer { pixels in
            rgb.depth = UInt32(format.bitDepth)
            rgb.pixels = pixels.baseAddress
            rgb.rowBytes = UInt32(bytesPerRow)
            try file.check(avifImageYUVToRGB(image, &rgb))
        }
        return Picture(interleaved: pixels, size: size, bytesPerRow: bytesPerRow, format: format, pool: file.pool)
    }
}

extension ImageFile {
    fileprivate func check(_ result: avifResult) throws {
        guard result == AVIF_RESULT_OK else { throw damage(String(cString: avifResultToString(result)).lowercased()) }
    }
}
