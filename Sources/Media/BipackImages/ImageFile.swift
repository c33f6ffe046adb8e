import BipackCore

/// A picture file in memory, at an address that stays put for the libraries that keep pointing into it.
final class ImageFile {
    let path: String
    let bytes: UnsafeBufferPointer<UInt8>
    let warnings: Warnings
    let pool = BufferPool()

    convenience init(_ path: String, mostBytes: Int, warnings: Warnings) throws {
        let file = try InputFile(path)
        guard file.status.byteCount <= mostBytes else {
            throw Problem.invalid(path, "is past the limit of \(mostBytes >> 20) MB for a picture")
        }
        self.init(try file.read(upTo: mostBytes), named: path, warnings: warnings)
    }

    init(_ content: [UInt8], named path: String, warnings: Warnings) {
        let copy = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: content.count)
        _ = copy.initialize(from: content)
        self.path = path
        self.warnings = warnings
        bytes = UnsafeBufferPointer(copy)
    }

    deinit { bytes.deallocate() }

    func damage(_ detail: String? = nil) -> Problem {
        .failed(path, "is damaged or incomplete" + (detail.map { ": \($0)" } ?? ""))
    }

    func warnOfDamage() { warnings.add(path, "is cut short or damaged; some of its picture is missing") }

    /// The size that a header gives, if it can be taken.
    func checked(_ size: PixelSize) throws -> PixelSize {
        guard size.width > 0, size.height > 0 else { throw damage("its size is \(size)") }
        try within(path) { try Limits.check(source: size) }
        return size
    }
}

extension PictureFacts {
    /// - Parameter delays: Of each frame, in seconds. A still has one or none.
    init(imageOf size: PixelSize, format: PictureFormat, delays: [Rational] = []) {
        self.init(
            kind: delays.count > 1 ? .animatedImage : .still, pixels: size, size: size, format: format,
            frames: FrameTimes(delays: delays.isEmpty ? [0] : delays))
    }
}

/// Reading headers. Anything past the end is absent, never a trap.
extension RandomAccessCollection where Element == UInt8, Index == Int {
    /// Offsets count from the collection's own start.
    func part(at offset: Int, count length: Int = .max) -> SubSequence {
        dropFirst(Swift.max(0, offset)).prefix(Swift.max(0, length))
    }

    func has(_ text: String, at offset: Int = 0) -> Bool { part(at: offset).starts(with: text.utf8) }

    func number(at offset: Int, width: Int, isBigEndian: Bool = true) -> Int? {
        let digits = part(at: offset, count: width)
        guard digits.count == width else { return nil }
        return Int(bigEndian: isBigEndian ? Array(digits) : digits.reversed())
    }
}
