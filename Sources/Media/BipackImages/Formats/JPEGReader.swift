import BipackCore
import BipackKernels
import CImages

/// Reads CMYK and arithmetic-coded JPEGs. FFmpeg refuses the latter, and turns CMYK into RGB before a profile can be
/// applied.
final class JPEGReader: ImageReader {
    let facts: PictureFacts
    private let file: ImageFile
    private let header: JPEGHeader

    init(_ file: ImageFile) throws {
        guard let header = JPEGHeader(file.bytes) else { throw file.damage() }
        var format = PictureFormat.rgb
        if !header.isCMYK, !header.profile.isEmpty {
            format.profile = ColorProfile.conversion(from: header.profile, of: file.path, warnings: file.warnings)
        }
        self.file = file
        self.header = header
        facts = PictureFacts(imageOf: header.orientation.upright(try file.checked(header.size)), format: format)
    }

    func picture(at number: Int) throws -> Picture {
        let size = header.size
        var pixels = [UInt8](repeating: 0, count: 4 * size.area)
        try decode(into: &pixels)
        if header.isCMYK {
            convertInks(in: &pixels)
        }
        return Picture(
            interleaved: pixels, size: size, bytesPerRow: 4 * size.width, format: facts.format,
            orientation: header.orientation, pool: file.pool)
    }

    private func decode(into pixels: inout [UInt8]) throws {
        guard let decoder = tjInitDecompress() else { throw Problem.outOfMemory }
        defer { tjDestroy(decoder) }
        let width = Int32(header.size.width)
        let height = Int32(header.size.height)
        let layout = header.isCMYK ? TJPF_CMYK : TJPF_RGBX
        let result = tjDecompress2(
            decoder, file.bytes.baseAddress, UInt(file.bytes.count), &pixels, width, 0, height, layout.rawValue,
            TJFLAG_LIMITSCANS)
        guard result != 0 else { return }
        guard tjGetErrorCode(decoder) == TJERR_WARNING.rawValue else {
            throw file.damage(String(cString: tjGetErrorStr2(decoder)))
        }
        file.warnOfDamage()
    }

    private func convertInks(in pixels: inout [UInt8]) {
        if !header.hasInvertedInks {
            pixels = pixels.map { 255 - $0 }
        }
        file.convert(invertedInks: &pixels, profile: header.profile)
    }
}

extension ImageFile {
    /// Turns pixels of four inks, with 255 for none, into RGB and an unused byte.
    func convert(invertedInks pixels: inout [UInt8], profile: [UInt8]) {
        let count = pixels.count / 4
        guard ColorProfile(profile)?.convert(inks: &pixels, count: count) != true else { return }
        warnings.add(path, "is CMYK with no usable colour profile, so its colours are a guess")
        for pixel in stride(from: 0, to: pixels.count, by: 4) {
            for ink in pixel..<pixel + 3 {
                pixels[ink] = UInt8((Int(pixels[ink]) * Int(pixels[pixel + 3]) + 127) / 255)
            }
        }
    }
}
