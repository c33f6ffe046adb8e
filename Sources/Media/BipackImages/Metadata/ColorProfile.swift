import BipackCore
import CImages

/// An ICC profile, read by Little CMS.
package final class ColorProfile {
    /// All the photos of one camera have one profile, and its table is half a megabyte.
    private static let recent = Locked<[[UInt8]: ColorTable?]>([:])
    private static let mostKept = 16

    private let handle: cmsHPROFILE

    private init?(_ handle: cmsHPROFILE?) {
        guard let handle else { return nil }
        self.handle = handle
    }

    convenience init?(_ bytes: [UInt8]) { self.init(cmsOpenProfileFromMem(bytes, UInt32(clamping: bytes.count))) }

    deinit { cmsCloseProfile(handle) }

    /// The table from a profile's RGB or grey to sRGB. Nil if it is sRGB already or, with a warning, of no use.
    package static func conversion(from bytes: [UInt8], of path: String, warnings: Warnings) -> ColorTable? {
        if let known = recent.withLock({ $0[bytes] }) { return known }
        do {
            guard let profile = ColorProfile(bytes) else { throw UnusableProfile() }
            let table = try cmsGetColorSpace(profile.handle) == cmsSigGrayData ? profile.curves() : profile.cube()
            recent.withLock {
                $0 = $0.count < mostKept ? $0 : [:]
                $0[bytes] = .some(table)
            }
            return table
        } catch {
            warnings.add(path, "its colour profile cannot be used, so it is read as sRGB")
            return nil
        }
    }

    /// Converts CMYK, with 255 for no ink, to sRGB in the first three bytes of each pixel. False if the profile is not
    /// CMYK.
    func convert(inks pixels: UnsafeMutableRawPointer, count: Int) -> Bool {
        let screen = ColorProfile(cmsCreate_sRGBProfile())
        let transform = transform(BIPACK_CMS_INVERTED_CMYK_BYTES, to: screen, BIPACK_CMS_RGBA_BYTES)
        guard let transform else { return false }
        cmsDoTransform(transform, pixels, pixels, UInt32(count))
        cmsDeleteTransform(transform)
        return true
    }

    /// For linear light, with the white point adapted. Nil if the primaries span no colours.
    ///
    /// - Parameter xy: The x and y of red, green, blue and white.
    static func matrixToBT709(fromPrimaries xy: [Double]) -> ColorMatrix? {
        let point = { (index: Int) in cmsCIExyY(x: xy[2 * index], y: xy[2 * index + 1], Y: 1) }
        var primaries = cmsCIExyYTRIPLE(Red: point(0), Green: point(1), Blue: point(2))
        var white = point(3)
        let straight = cmsBuildGamma(nil, 1)
        defer { cmsFreeToneCurve(straight) }
        let profile = ColorProfile(cmsCreateRGBProfile(&white, &primaries, [straight, straight, straight]))
        guard let columns = try? profile?.converted([1, 0, 0, 0, 1, 0, 0, 0, 1], channels: 3, asLight: true) else {
            return nil
        }
        let row = { (index: Int) in Components(columns.map { Double($0[index]) }) }
        return ColorMatrix(first: row(0), second: row(1), third: row(2))
    }

    private struct UnusableProfile: Error {}

    private func cube() throws -> ColorTable? {
        let converted = { (size: Int, asLight: Bool) in
            let colors = ColorTable.Lattice.points(size: size).flatMap { [$0.x, $0.y, $0.z] }
            return try self.converted(colors, channels: 3, asLight: asLight)
        }
        guard try !Self.isSRGB(converted(6, true), at: ColorTable.Lattice.points(size: 6)) else { return nil }
        // A profile with a lookup table is meant to be interpolated in encoded values, and not in linear light.
        let asLight = cmsIsCLUT(handle, UInt32(INTENT_PERCEPTUAL), UInt32(LCMS_USED_AS_INPUT)) == 0
        let lattice = ColorTable.Lattice(size: 33, entries: try converted(33, asLight))
        return ColorTable(name: "icc", cube: lattice, outputsLinearLight: asLight)
    }

    private func curves() throws -> ColorTable? {
        let greys = (0...255).map { Double($0) / 255 }
        let entries = try converted(greys, channels: 1, asLight: true)
        guard !Self.isSRGB(entries, at: greys.map(Components.init(repeating:))) else { return nil }
        return ColorTable(
            name: "icc", curves: ColorTable.Lattice(size: 256, entries: entries), outputsLinearLight: true)
    }

    /// To within about half a level.
    private static func isSRGB(_ light: [SIMD4<Float>], at colors: [Components]) -> Bool {
        zip(light, colors).allSatisfy { light, color in
            (0..<3).allSatisfy {
                let wanted = ColorSpace.light(ofSRGB: color[$0])
                return abs(Double(light[$0]) - wanted) < 0.0006 + 0.005 * wanted
            }
        }
    }

    /// Converts to sRGB, encoded or linear, without clipping to its gamut.
    private func converted(_ values: [Double], channels: Int, asLight: Bool) throws -> [SIMD4<Float>] {
        let screen = ColorProfile(cmsCreate_sRGBProfile())
        let straight = cmsBuildGamma(nil, 1)
        defer { cmsFreeToneCurve(straight) }
        for tag in asLight ? [cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag] : [] {
            cmsWriteTag(screen?.handle, tag, UnsafeRawPointer(straight))
        }
        let format = channels == 1 ? BIPACK_CMS_GRAY_FLOATS : BIPACK_CMS_RGB_FLOATS
        let count = values.count / channels
        guard let transform = transform(format, to: screen, BIPACK_CMS_RGB_FLOATS) else { throw UnusableProfile() }
        defer { cmsDeleteTransform(transform) }
        var results = [Float](repeating: 0, count: 3 * count)
        cmsDoTransform(transform, values.map(Float.init), &results, UInt32(count))
        guard results.allSatisfy({ abs($0) < 1000 }) else { throw UnusableProfile() }
        return (0..<count).map { SIMD4(results[3 * $0], results[3 * $0 + 1], results[3 * $0 + 2], 0) }
    }

    private func transform(_ format: cmsUInt32Number, to other: ColorProfile?, _ otherFormat: cmsUInt32Number)
        -> cmsHTRANSFORM?
    {
        withExtendedLifetime(other) {
            other.flatMap { cmsCreateTransform(handle, format, $0.handle, otherFormat, UInt32(INTENT_PERCEPTUAL), 0) }
        }
    }
}
