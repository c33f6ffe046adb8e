import BipackCore

extension Orientation {
    private static let exifTag = 0x112

    /// From the metadata of a PNG or TIFF file, if it says.
    package init?(ofImage bytes: UnsafeBufferPointer<UInt8>) {
        guard bytes.has("PNG", at: 1) else {
            self.init(exif: bytes)
            return
        }
        var chunk = 8
        while let length = bytes.number(at: chunk, width: 4), !bytes.has("eXIf", at: chunk + 4) {
            chunk += 12 + length
        }
        self.init(exif: bytes.part(at: chunk + 8))
    }

    /// From EXIF data, which is laid out as a TIFF file is.
    init?<Bytes: RandomAccessCollection<UInt8>>(exif: Bytes) where Bytes.Index == Int {
        let tiff = exif.part(at: exif.has("Exif") ? 6 : 0)
        let number = { (offset: Int, width: Int) in tiff.number(at: offset, width: width, isBigEndian: tiff.has("MM")) }
        guard tiff.has("MM") || tiff.has("II"), let folder = number(4, 4), let count = number(folder, 2),
            let entry = (0..<count).lazy.map({ folder + 2 + 12 * $0 }).first(where: { number($0, 2) == Self.exifTag }),
            let code = number(entry + 8, 2), (1...8).contains(code)
        else { return nil }
        self.init(
            swapsAxes: code > 4, reversesX: [2, 3, 7, 8].contains(code), reversesY: [3, 4, 6, 7].contains(code))
    }
}
