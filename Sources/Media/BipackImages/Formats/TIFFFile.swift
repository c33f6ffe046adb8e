import BipackCore
import CImages

/// libtiff on one file: its tags and its stored samples.
final class TIFFFile {
    /// libtiff prints to standard error unless it is told not to.
    private static let start: Void = {
        TIFFSetErrorHandler(nil)
        TIFFSetWarningHandler(nil)
    }()

    let raw: OpaquePointer

    init?(_ path: String) throws {
        Self.start
        let input = try InputFile(path)
        let descriptor = input.duplicateDescriptor()
        // Without "m" it would map the file, and crash if that were shortened.
        guard let raw = TIFFFdOpen(descriptor, "", "rm") else {
            close(descriptor)
            return nil
        }
        self.raw = raw
    }

    deinit { TIFFClose(raw) }

    var size: PixelSize { PixelSize(long(TIFFTAG_IMAGEWIDTH), long(TIFFTAG_IMAGELENGTH)) }
    var depth: Int { short(TIFFTAG_BITSPERSAMPLE) }
    var samplesPerPixel: Int { short(TIFFTAG_SAMPLESPERPIXEL) }
    var profile: [UInt8] { list(TIFFTAG_ICCPROFILE, countedBy: UInt32.self) }
    /// What each sample after the colour is.
    var extraSamples: [UInt16] { list(TIFFTAG_EXTRASAMPLES, countedBy: UInt16.self) }

    /// A tag that libtiff gives as 16 bits, or its default.
    func short(_ tag: Int32) -> Int { Int(value(tag) as UInt16) }
    func long(_ tag: Int32) -> Int { Int(value(tag) as UInt32) }

    /// Every pixel's first samples side by side, from strips or tiles, and whether any block could not be read.
    func samples(count kept: Int) -> (bytes: [UInt8], isDamaged: Bool)? {
        let size = size
        let isTiled = TIFFIsTiled(raw) != 0
        let isPlanar = short(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
        let block =
            isTiled
            ? PixelSize(long(TIFFTAG_TILEWIDTH), long(TIFFTAG_TILELENGTH))
            : PixelSize(size.width, min(size.height, long(TIFFTAG_ROWSPERSTRIP)))
        let width = depth / 8
        let stored = width * (isPlanar ? 1 : samplesPerPixel)
        guard block.width > 0, block.height > 0, block.size.x * block.size.y * Double(stored) < 4e9 else { return nil }
        var pixels = [UInt8](repeating: 0, count: size.area * kept * width)
        var buffer = [UInt8](repeating: 0, count: block.area * stored)
        var isDamaged = false
        for plane in 0..<(isPlanar ? kept : 1) {
            for top in stride(from: 0, to: size.height, by: block.height) {
                for left in stride(from: 0, to: size.width, by: block.width) {
                    let area = PixelRect(
                        columns: left..<min(size.width, left + block.width),
                        rows: top..<min(size.height, top + block.height))
                    guard read(blockAt: area, plane: plane, into: &buffer) else {
                        isDamaged = true
                        continue
                    }
                    let from = SampleLayout(pixel: stored, row: block.width * stored, start: 0)
                    let to = SampleLayout(
                        pixel: kept * width, row: size.width * kept * width,
                        start: ((top * size.width + left) * kept + plane) * width)
                    from.copy(min(stored, kept * width), ofEach: area.size, in: buffer, to: to, in: &pixels)
                }
            }
        }
        return (pixels, isDamaged)
    }

    private func read(blockAt area: PixelRect, plane: Int, into buffer: inout [UInt8]) -> Bool {
        let count = tmsize_t(buffer.count)
        guard TIFFIsTiled(raw) != 0 else {
            return TIFFReadEncodedStrip(raw, TIFFComputeStrip(raw, UInt32(area.y), UInt16(plane)), &buffer, count) > 0
        }
        return TIFFReadEncodedTile(
            raw, TIFFComputeTile(raw, UInt32(area.x), UInt32(area.y), 0, UInt16(plane)), &buffer, count) > 0
    }

    private func value<Value: FixedWidthInteger>(_ tag: Int32) -> Value {
        var value = Value.zero
        withUnsafeMutablePointer(to: &value) { get(tag, into: [$0]) }
        return value
    }

    private func list<Count: FixedWidthInteger, Element>(_ tag: Int32, countedBy: Count.Type) -> [Element] {
        var count = Count.zero
        var first: UnsafePointer<Element>?
        withUnsafeMutablePointer(to: &count) { count in
            withUnsafeMutablePointer(to: &first) { get(tag, into: [count, $0]) }
        }
        return Array(UnsafeBufferPointer(start: first, count: first == nil ? 0 : Int(count)))
    }

    private func get(_ tag: Int32, into places: [any CVarArg]) {
        _ = withVaList(places) { TIFFVGetFieldDefaulted(raw, UInt32(tag), $0) }
    }
}

/// Where pixels lie in a buffer, in bytes.
private struct SampleLayout {
    let pixel: Int
    let row: Int
    let start: Int

    func copy(
        _ byteCount: Int, ofEach size: PixelSize, in source: [UInt8], to other: SampleLayout, in result: inout [UInt8]
    ) {
        let run = pixel == other.pixel ? size.width : 1
        for y in 0..<size.height {
            for x in stride(from: 0, to: size.width, by: run) {
                let from = start + y * row + x * pixel
                let to = other.start + y * other.row + x * other.pixel
                result.replaceSubrange(to..<to + run * byteCount, with: source[from..<from + run * byteCount])
            }
        }
    }
}
