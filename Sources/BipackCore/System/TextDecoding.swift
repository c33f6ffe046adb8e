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

    private init?(utf16 bytes: [UInt8], isBigEndian: Bool) {
        guard bytes.count.isMultiple(of: 2) else { return nil }
        let high = isBigEndian ? 0 : 1
        let units = stride(from: 0, to: bytes.count, by: 2).map {
            UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + 1 - high])
        }
        self.init(validating: units, as: UTF16.self)
    }
}

extension InputFile {
    /// All of a text file, refused if it is past the limit.
    package func readWhole() throws -> [UInt8] {
        let bytes = try status.byteCount > Limits.textFileBytes ? nil : read(upTo: Limits.textFileBytes + 1)
        guard let bytes, bytes.count <= Limits.textFileBytes else {
            throw Problem.invalid(name, "is past the limit of \(Limits.textFileBytes >> 20) MB")
        }
        return bytes
    }
}
