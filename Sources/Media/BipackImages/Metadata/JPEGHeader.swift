import BipackCore

/// What a JPEG file says before its first scan.
struct JPEGHeader {
    private(set) var size = PixelSize(0, 0)
    private(set) var isCMYK = false
    private(set) var isArithmetic = false
    /// Adobe's programs, and so nearly all others, store CMYK inverted, with 255 for no ink.
    private(set) var hasInvertedInks = false
    private(set) var profile: [UInt8] = []
    private(set) var orientation = Orientation.upright

    /// Nil if the bytes end first.
    init?<Bytes: RandomAccessCollection<UInt8>>(_ bytes: Bytes) where Bytes.Index == Int {
        var offset = 2
        while bytes.number(at: offset, width: 2) != 0xFFDA {
            guard let marker = bytes.number(at: offset, width: 2), let length = bytes.number(at: offset + 2, width: 2)
            else { return nil }
            // Markers may be padded, and some programs leave stray bytes between them.
            guard (0xFFC0..<0xFFFF).contains(marker) else {
                offset += 1
                continue
            }
            take(marker & 0xFF, Array(bytes.part(at: offset + 4, count: length - 2)))
            offset += 2 + length
        }
    }

    private mutating func take(_ marker: Int, _ segment: [UInt8]) {
        switch marker {
        case 0xC0...0xC2, 0xC9...0xCA:
            size = PixelSize(segment.number(at: 3, width: 2) ?? 0, segment.number(at: 1, width: 2) ?? 0)
            isCMYK = segment.number(at: 5, width: 1) == 4
            isArithmetic = marker >= 0xC9
        case 0xE1 where segment.has("Exif"): orientation = Orientation(exif: segment) ?? orientation
        case 0xE2 where segment.has("ICC_PROFILE"): profile += segment.dropFirst(14)
        case 0xEE where segment.has("Adobe"): hasInvertedInks = true
        default: break
        }
    }
}
