import CUnicode

/// The text of a file, decoded by ICU. Every reader of a text file gets its text here.
package struct DecodedText {
    /// Without its byte order mark. UTF-16 that has none is known by the zero byte of its first character.
    package let text: String
    /// False if the bytes are neither UTF-8 nor UTF-16. They are then read as Windows-1252, as Western Windows
    /// programs save text.
    package let isUnicode: Bool

    /// - Parameter bytes: At most `Limits.textFileBytes`.
    package init(_ bytes: [UInt8]) {
        let marked = bytes.withUnsafeBytes { bipack_marked_encoding($0.baseAddress, Int32($0.count)) }
        // ICU's statistical detector is not used for a file without a mark: it misreads some that release 1 reads.
        let unmarked = bytes.dropFirst().first == 0 ? "UTF-16LE" : bytes.first == 0 ? "UTF-16BE" : "UTF-8"
        let unicode = Self.convert(bytes, from: marked.map { String(cString: $0) } ?? unmarked)
        let scalars = (unicode ?? Self.convert(bytes, from: "windows-1252") ?? "").unicodeScalars
        text = String(scalars.trimmingPrefix(["\u{FEFF}"]))
        isUnicode = unicode != nil
    }

    /// The text of a project, which must be Unicode since the studio writes it back as UTF-8.
    package func projectText(named name: String) throws -> String {
        guard isUnicode else { throw Problem.invalid(name, "is not Unicode text", advice: "save the project as UTF-8") }
        return text
    }

    /// - Parameter saveAs: What to save the file as instead.
    package func warnUnlessUnicode(of name: String, in warnings: Warnings, saveAs: String = "UTF-8") {
        guard !isUnicode else { return }
        warnings.add(
            name, "is not Unicode, and is read as Windows-1252", advice: "if letters look wrong, save it as \(saveAs)")
    }

    private static func convert(_ bytes: [UInt8], from encoding: String) -> String? {
        // No byte becomes more than three of UTF-8.
        let utf8 = UnsafeMutableRawBufferPointer.allocate(byteCount: 3 * bytes.count + 1, alignment: 1)
        defer { utf8.deallocate() }
        let length = bytes.withUnsafeBytes {
            bipack_to_utf8(encoding, $0.baseAddress, Int32($0.count), utf8.baseAddress, Int32(utf8.count))
        }
        return length < 0 ? nil : String(decoding: utf8.prefix(Int(length)), as: UTF8.self)
    }
}
