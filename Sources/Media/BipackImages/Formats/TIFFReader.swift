import BipackCore
import BipackKernels
import CImages

/// TIFF pictures. FFmpeg misreads tiles, JPEG compression and alpha that is already multiplied.
final class TIFFReader: ImageReader {
    private enum Samples {
        /// Grey or RGB in bytes, words or floats, which keep their depth.
        case plain
        case inks
        /// Any other form, which libtiff turns into bytes of premultiplied RGBA.
        case converted
    }

    private static let dngVersionTag = 50_706
    private static let largestUsualTile = 4096 * 4096

    let facts: PictureFacts
    private let file: ImageFile
    private let tiff: TIFFFile
    private let samples: Samples
    private let orientation: Orientation

    /// A camera's DNG is a TIFF file too, and is left to FFmpeg.
    static func recognises(_ start: [UInt8]) -> Bool {
        ["II*\0", "MM\0*", "II+\0", "MM\0+"].contains { start.has($0) } && start.tiffValue(of: dngVersionTag) == nil
    }

    init(_ file: ImageFile) throws {
        guard let tiff = try TIFFFile(file.path) else { throw file.damage() }
        self.file = file
        self.tiff = tiff
        samples = Self.samples(of: tiff)
        orientation = Orientation(exifCode: tiff.short(TIFFTAG_ORIENTATION)) ?? .upright
        let format = Self.format(of: tiff, samples: samples, in: file)
        facts = PictureFacts(imageOf: orientation.upright(try file.checked(tiff.size)), format: format)
        guard TIFFIsCODECConfigured(UInt16(tiff.short(TIFFTAG_COMPRESSION))) != 0 else {
            throw Problem.failed(file.path, "has a compression that this build of libtiff cannot decode")
        }
        try checkForm()
        warnOfWhatIsLeftOut()
    }

    func picture(at number: Int) throws -> Picture {
        let format = facts.format
        let count = samples == .plain ? Self.colorCount(of: tiff) + (format.hasAlpha ? 1 : 0) : 4
        let pixels = try samples == .converted ? convertedPixels() : storedPixels(count: count)
        // Grey with alpha is given as RGB.
        let places = count == 2 ? [0, 0, 0, 1] : Array(0..<format.planeCount)
        return pixels.withUnsafeBytes { bytes in
            let components = places.map {
                StoredComponent(
                    base: bytes.baseAddress! + $0 * format.bytesPerSample, size: tiff.size, xStep: count,
                    yStep: count * tiff.size.width)
            }
            return Picture(gathering: components, format: format, orientation: orientation, pool: file.pool)
        }
    }

    /// Refuses what libtiff would convert wrongly, and tiles that would take memory for nothing.
    private func checkForm() throws {
        let isSigned = tiff.short(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT
        let isInvertedWithAlpha = tiff.short(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE && tiff.samplesPerPixel > 1
        guard !isSigned, !isInvertedWithAlpha else {
            let form = isSigned ? "signed samples" : "inverted grey with alpha"
            throw Problem.failed(file.path, "has \(form), which cannot be read", advice: "save it as RGB")
        }
        let tile = Double(tiff.long(TIFFTAG_TILEWIDTH)) * Double(tiff.long(TIFFTAG_TILELENGTH))
        guard tile <= Double(max(Self.largestUsualTile, 2 * tiff.size.area)) else {
            throw file.damage("its tiles are far larger than its picture")
        }
    }

    private func warnOfWhatIsLeftOut() {
        if [PHOTOMETRIC_CIELAB, PHOTOMETRIC_ICCLAB].contains(Int32(tiff.short(TIFFTAG_PHOTOMETRIC))) {
            file.warnings.add(file.path, "is in Lab, so its colours are a guess", advice: "save it as RGB")
        }
        if samples == .inks, tiff.extraSamples.contains(where: { $0 != EXTRASAMPLE_UNSPECIFIED }) {
            file.warnings.add(file.path, "is CMYK, and its alpha is left out", advice: "save it as RGB")
        }
        if TIFFReadDirectory(tiff.raw) != 0, tiff.long(TIFFTAG_SUBFILETYPE) & ~Int(FILETYPE_PAGE) == 0 {
            file.warnings.add(file.path, "has several pages, and only the first is shown")
        }
        TIFFSetDirectory(tiff.raw, 0)
    }

    private static func colorCount(of tiff: TIFFFile) -> Int {
        tiff.short(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB ? 3 : 1
    }

    private static func samples(of tiff: TIFFFile) -> Samples {
        let kind = Int32(tiff.short(TIFFTAG_SAMPLEFORMAT))
        let isPlain =
            kind == SAMPLEFORMAT_IEEEFP
            ? [16, 32].contains(tiff.depth) : kind != SAMPLEFORMAT_INT && [8, 16].contains(tiff.depth)
        switch Int32(tiff.short(TIFFTAG_PHOTOMETRIC)) {
        case PHOTOMETRIC_RGB, PHOTOMETRIC_MINISBLACK:
            return isPlain && tiff.samplesPerPixel >= colorCount(of: tiff) ? .plain : .converted
        case PHOTOMETRIC_SEPARATED:
            return isPlain && kind != SAMPLEFORMAT_IEEEFP && tiff.samplesPerPixel >= 4 ? .inks : .converted
        default: return .converted
        }
    }

    private static func format(of tiff: TIFFFile, samples: Samples, in file: ImageFile) -> PictureFormat {
        guard samples != .inks else { return .rgb }
        let extra = tiff.extraSamples.first.map(Int32.init)
        // Photoshop marks a saved selection as unspecified. A fourth sample that is not marked at all is alpha.
        let isUnmarkedAlpha =
            samples == .plain && tiff.samplesPerPixel == colorCount(of: tiff) + 1
            && file.bytes.tiffValue(of: Int(TIFFTAG_EXTRASAMPLES)) == nil
        let isMarkedAlpha = extra == EXTRASAMPLE_ASSOCALPHA || extra == EXTRASAMPLE_UNASSALPHA
        let hasAlpha = isUnmarkedAlpha || (isMarkedAlpha && tiff.samplesPerPixel > colorCount(of: tiff))
        let isGray = samples == .plain && colorCount(of: tiff) == 1 && !hasAlpha
        var format = PictureFormat(
            model: isGray ? .gray : .rgb, bitDepth: samples == .plain ? min(16, tiff.depth) : 8, hasAlpha: hasAlpha)
        format.isPremultiplied = hasAlpha && (samples == .converted || extra == EXTRASAMPLE_ASSOCALPHA)
        if !tiff.profile.isEmpty {
            format.profile = ColorProfile.conversion(from: tiff.profile, of: file.path, warnings: file.warnings)
        } else if tiff.short(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP {
            format.space = .linear
        }
        return format
    }

    private func storedPixels(count: Int) throws -> [UInt8] {
        guard let stored = tiff.samples(count: count) else { throw file.damage() }
        var pixels = stored.bytes
        if stored.isDamaged { file.warnOfDamage() }
        if samples == .inks {
            let width = tiff.depth / 8
            pixels = stride(from: width - 1, to: pixels.count, by: width).map { 255 - pixels[$0] }
            file.convert(invertedInks: &pixels, profile: tiff.profile)
        }
        guard tiff.short(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP else { return pixels }
        let word = { (value: Float) in value > 0 ? UInt16(min(value, 1) * 65_535 + 0.5) : 0 }
        let words = pixels.withUnsafeBytes { bytes in
            tiff.depth == 32
                ? bytes.bindMemory(to: Float.self).map(word)
                : bytes.bindMemory(to: Float16.self).map { word(Float($0)) }
        }
        return words.withUnsafeBytes { Array($0) }
    }

    private func convertedPixels() throws -> [UInt8] {
        var reason = [CChar](repeating: 0, count: 1024)
        guard TIFFRGBAImageOK(tiff.raw, &reason) != 0 else {
            let words = String(decoding: reason.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
            throw Problem.failed(file.path, "is a form of TIFF that cannot be read: \(words.lowercased())")
        }
        var pixels = [UInt32](repeating: 0, count: tiff.size.area)
        // Asking for the file's own orientation leaves the pixels as they are stored.
        let stored = Int32(tiff.short(TIFFTAG_ORIENTATION))
        if TIFFReadRGBAImageOriented(tiff.raw, UInt32(tiff.size.width), UInt32(tiff.size.height), &pixels, stored, 1)
            == 0
        {
            file.warnOfDamage()
        }
        return pixels.withUnsafeBytes { Array($0) }
    }
}
