extension String {
    /// Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark. Nil if it is neither.
    package init?(unicodeFile bytes: [UInt8]) {
        let text: String?
        // Without a mark, the zero half of the first letter gives UTF-16 away.
        switch (bytes.first, bytes.dropFirst().first) {
        case (0xFF, 0xFE), (_, 0): text = String(utf16: bytes, isBigEndian: false)
        case (0xFE, 0xFF), (0, _): text = String(utf16: bytes, isBigEndian: true)
        default: text = String(validating: bytes, as: UTF8.self)
        }
        guard let scalars = text?.unicodeScalars else { return nil }
        self = String(scalars.dropFirst(scalars.first == "\u{FEFF}" ? 1 : 0))
    }

    /// Text in the encoding that Western Windows programs use when they are not told otherwise.
    package init(windows1252 bytes: [UInt8]) {
        // Only 0x80 to 0x9F differ from Latin-1, whose bytes are their own code points.
        let special = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
        self.init(
            UnicodeScalarView(bytes.map { (0x80..<0xA0).contains($0) ? special[Int($0) - 0x80] : Unicode.Scalar($0) }))
    }

    /// The lines, however they end.
    package var lines: [Substring] {
        split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
    }

    private init?(utf16 bytes: [UInt8], isBigEndian: Bool) {
        guard bytes.count.isMultiple(of: 2) else { return nil }
        let high = isBigEndian ? 0 : 1
        let units = stride(from: 0, to: bytes.count, by: 2).map {
            UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + 1 - high])
        }
        self.init(validating: units, as: UTF16.self)
    }
}

extension StringProtocol {
    package var trimmed: SubSequence {
        let rest = drop(while: \.isWhitespace)
        return rest.dropLast(rest.reversed().prefix(while: \.isWhitespace).count)
    }
}
