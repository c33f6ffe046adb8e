import BipackCore
import BipackKernels
import CEXR

/// OpenEXR pictures, which hold linear light that is multiplied by alpha. FFmpeg cannot read all their compressions, and
/// ignores their primaries.
final class EXRReader: ImageReader {
    static let signature: [UInt8] = [0x76, 0x2F, 0x31, 0x01]

    let facts: PictureFacts
    private let file: ImageFile
    private let layer: String
    private var header = bipack_exr_header()

    init(_ file: ImageFile) throws {
        self.file = file
        layer = try Self.layer(of: file)
        try file.check(bipack_exr_read(file.bytes.baseAddress, file.bytes.count, layer, &header, nil))
        _ = try file.checked(header.data.size)
        var format = PictureFormat(model: .rgb, bitDepth: 16, hasAlpha: header.has_alpha)
        format.isPremultiplied = header.has_alpha
        var facts = PictureFacts(imageOf: try file.checked(header.display.size), format: format)
        let aspect = header.pixel_aspect > 0 ? header.pixel_aspect.clamped(to: 0.01...100) : 1
        facts.size = try file.checked(PixelSize(covering: facts.pixels.size * [aspect, 1]))
        self.facts = facts
    }

    func picture(at number: Int) throws -> Picture {
        let size = facts.pixels
        let stored = try storedPixels()
        let toBT709 = try lightConversion()
        let (data, display) = (header.data, header.display)
        var pixels = [SIMD4<UInt16>](repeating: .zero, count: size.area)
        for y in data.rows.clamped(to: display.rows) {
            for x in data.columns.clamped(to: display.columns) {
                let light = SIMD4<Double>(stored[data.index(x: x, y: y)])
                pixels[display.index(x: x, y: y)] = Self.encoded(light, through: toBT709)
            }
        }
        return Picture(
            interleaved: pixels.withUnsafeBytes { Array($0) }, size: size, bytesPerRow: 8 * size.width,
            format: facts.format, pool: file.pool)
    }

    /// The layer that holds the finished picture: the unnamed one, else a renderer's combined pass, else the first.
    private static func layer(of file: ImageFile) throws -> String {
        var channels: [String] = []
        let result = withUnsafeMutablePointer(to: &channels) {
            bipack_exr_channels(file.bytes.baseAddress, file.bytes.count, $0) { list, name in
                list?.assumingMemoryBound(to: [String].self).pointee.append(name.map { String(cString: $0) } ?? "")
            }
        }
        try file.check(result)
        let layers = channels.filter { $0 == "Y" || $0 == "R" || $0.hasSuffix(".R") }.map { String($0.dropLast(2)) }
        guard let first = layers.first else { throw Problem.failed(file.path, "has no red, green and blue channels") }
        if layers.contains("") { return "" }
        let chosen = layers.first { $0.hasSuffix("Combined") } ?? first
        if layers.count > 1 { file.warnings.add(file.path, "has several layers, and only \(chosen) is shown") }
        return chosen
    }

    private func storedPixels() throws -> [SIMD4<Float16>] {
        var pixels = [SIMD4<Float16>](repeating: .zero, count: header.data.size.area)
        let result = bipack_exr_read(file.bytes.baseAddress, file.bytes.count, layer, &header, &pixels)
        guard result == BIPACK_EXR_FAILED else {
            try file.check(result)
            return pixels
        }
        file.warnOfDamage()
        return pixels
    }

    private func lightConversion() throws -> ColorMatrix {
        let primaries = withUnsafeBytes(of: header.primaries) { Array($0.bindMemory(to: Double.self)) }
        guard let matrix = ColorProfile.matrixToBT709(fromPrimaries: primaries) else {
            throw file.damage("its primaries are no colours")
        }
        return matrix
    }

    /// The curve applies to the colour without its alpha. A glow has more light than alpha, and keeps it up to 1.
    private static func encoded(_ pixel: SIMD4<Double>, through toBT709: ColorMatrix) -> SIMD4<UInt16> {
        let bounded = { (value: Double) in value > 0 ? min(value, 1) : 0 }
        let light = (toBT709 * Components(pixel.x, pixel.y, pixel.z)).each(bounded)
        let coverage = max(bounded(pixel.w), light.max())
        guard coverage > 0 else { return .zero }
        let color = light.each { ColorSpace.sRGB(ofLight: $0 / coverage) * coverage }
        return SIMD4(SIMD4(color, bounded(pixel.w)) * 65_535, rounding: .toNearestOrEven)
    }
}

extension bipack_exr_window {
    fileprivate var columns: Range<Int> { Int(left)..<Int(max(left, right)) + 1 }
    fileprivate var rows: Range<Int> { Int(top)..<Int(max(top, bottom)) + 1 }
    fileprivate var size: PixelSize { PixelSize(columns.count, rows.count) }

    fileprivate func index(x: Int, y: Int) -> Int { (y - Int(top)) * columns.count + x - Int(left) }
}

extension ImageFile {
    fileprivate func check(_ result: bipack_exr_result) throws {
        guard result != BIPACK_EXR_NO_MEMORY else { throw Problem.outOfMemory }
        guard result == BIPACK_EXR_DONE else { throw damage() }
    }
}
