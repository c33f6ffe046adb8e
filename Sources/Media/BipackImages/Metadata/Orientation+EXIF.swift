import BipackCore

extension Orientation {
    private static let exifTag = 0x112

    /// From the metadata of a PNG or DNG file, if it says.
    package init?(ofImage bytes: UnsafeBufferPointer<UInt8>) {
        self.init(exif: bytes.pngChunk("eXIf") ?? bytes[...])
    }

    /// From EXIF data, which is laid out as a TIFF file is.
    init?<Bytes: RandomAccessCollection<UInt8>>(exif: Bytes) where Bytes.Index == Int {
        self.init(exifCode: exif.part(at: exif.has("Exif") ? 6 : 0).tiffValue(of: Self.exifTag) ?? 0)
    }

    init?(exifCode code: Int) {
        guard (1...8).contains(code) else { return nil }
        self.init(swapsAxes: code > 4, reversesX: [2, 3, 7, 8].contains(code), reversesY: [3, 4, 6, 7].contains(code))
    }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
    /// The first two bytes of a tag's value in the first directory of a TIFF file.
    func tiffValue(of tag: Int) -> Int? {
        let number = { (offset: Int, width: Int) in self.number(at: offset, width: width, isBigEndian: has("MM")) }
        guard has("MM") || has("II"), let folder = number(4, 4), let count = number(folder, 2) else { return nil }
        return (0..<count).lazy.map { folder + 2 + 12 * $0 }.first { number($0, 2) == tag }.flatMap {
            number($0 + 8, 2)
        }
    }

    /// The data of a PNG file's first chunk of a type.
    func pngChunk(_ type: String) -> SubSequence? {
        var chunk = 8
        while has("PNG", at: 1), let length = number(at: chunk, width: 4) {
            if has(type, at: chunk + 4) { return part(at: chunk + 8, count: length) }
            chunk += 12 + length
        }
        return nil
    }
}
