import CFFmpeg

/// How the NAL units of an H.264 or HEVC packet are told apart.
enum NALFraming: Hashable, Sendable {
    /// Annex B, as encoders and transport streams have it: 00 00 01 before each unit.
    case startCodes
    /// As MP4 and Matroska have it: each unit's length before it, in this many bytes.
    case lengths(Int)

    /// Where each unit lies. None is empty. Nil if the bytes are not framed in this way.
    func units(in bytes: UnsafeBufferPointer<UInt8>) -> [Range<Int>]? {
        switch self {
        case .startCodes: Self.unitsAfterStartCodes(in: bytes)
        case .lengths(let width): Self.unitsAfterLengths(in: bytes, width: width)
        }
    }

    /// The bytes that go before a unit.
    func prefix(forLength length: Int) -> [UInt8] {
        switch self {
        case .startCodes: [0, 0, 0, 1]
        case .lengths(let width): (0..<width).reversed().map { UInt8(truncatingIfNeeded: length >> (8 * $0)) }
        }
    }

    private static func unitsAfterLengths(in bytes: UnsafeBufferPointer<UInt8>, width: Int) -> [Range<Int>]? {
        var units: [Range<Int>] = []
        var position = 0
        while position < bytes.count {
            let start = position + width
            guard start <= bytes.count else { return nil }
            position = start + Int(bigEndian: bytes[position..<start])
            guard position <= bytes.count else { return nil }
            if position > start { units.append(start..<position) }
        }
        return units
    }

    private static func unitsAfterStartCodes(in bytes: UnsafeBufferPointer<UInt8>) -> [Range<Int>]? {
        let codes = startCodes(in: bytes)
        guard bytes[..<(codes.first ?? bytes.count)].allSatisfy({ $0 == 0 }) else { return nil }
        return zip(codes, codes.dropFirst() + [bytes.count]).compactMap { code, next in
            // Zeros after a unit are padding, or the first byte of a four-byte start code.
            bytes[code + 3..<next].lastIndex { $0 != 0 }.map { code + 3..<$0 + 1 }
        }
    }

    /// Where each 00 00 01 begins. The search is for the 1, which `memchr` finds many bytes at a time.
    private static func startCodes(in bytes: UnsafeBufferPointer<UInt8>) -> [Int] {
        guard let base = bytes.baseAddress else { return [] }
        var codes: [Int] = []
        var position = 2
        while position < bytes.count, let found = memchr(base + position, 1, bytes.count - position) {
            let one = UnsafeRawPointer(found) - UnsafeRawPointer(base)
            if bytes[one - 1] == 0, bytes[one - 2] == 0 { codes.append(one - 2) }
            position = one + 1
        }
        return codes
    }
}
