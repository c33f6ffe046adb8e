extension JSON: CustomStringConvertible {
    static let lineLength = 110

    /// On one line.
    package var description: String {
        var bytes: [UInt8] = []
        write(to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// As a person would lay it out: whatever fits on a line stays on one.
    package func formatted(indent: String = "") -> String {
        let flat = description
        guard indent.isEmpty || indent.count + flat.count > Self.lineLength else { return flat }
        let inner = indent + "  "
        let lines =
            elements?.map { $0.formatted(indent: inner) }
            ?? members?.map { "\(JSON.string($0.key)): \($0.value.formatted(indent: inner))" } ?? []
        guard !lines.isEmpty else { return flat }
        return "\(flat.prefix(1))\n\(inner)\(lines.joined(separator: ",\n" + inner))\n\(indent)\(flat.suffix(1))"
    }

    /// Short enough for an error message.
    package var excerpt: String {
        let flat = description
        return flat.count > 60 ? flat.prefix(57) + "…" : flat
    }

    /// The studio prints a whole project for each edit, so all goes into one buffer.
    private func write(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes += "null".utf8
        case .bool(let value): bytes += String(value).utf8
        case .number(let text): bytes += text.utf8
        case .string(let text): bytes.append(quoting: text)
        case .array(let elements):
            bytes.append(list: elements, in: ("[", "]")) { $0.write(to: &$1) }
        case .object(let members):
            bytes.append(list: members, in: ("{", "}")) { member, bytes in
                bytes.append(quoting: member.key)
                bytes += ": ".utf8
                member.value.write(to: &bytes)
            }
        }
    }
}

extension [UInt8] {
    fileprivate mutating func append<Item>(
        list items: [Item], in brackets: (Unicode.Scalar, Unicode.Scalar), write: (Item, inout [UInt8]) -> Void
    ) {
        append(UInt8(ascii: brackets.0))
        for index in items.indices {
            if index > 0 { self += ", ".utf8 }
            write(items[index], &self)
        }
        append(UInt8(ascii: brackets.1))
    }

    fileprivate mutating func append(quoting text: String) {
        append(UInt8(ascii: "\""))
        for byte in text.utf8 {
            switch byte {
            case UInt8(ascii: "\""), UInt8(ascii: "\\"):
                append(UInt8(ascii: "\\"))
                append(byte)
            case UInt8(ascii: "\n"): self += "\\n".utf8
            case ..<UInt8(ascii: " "): self += ("\\u" + String(0x10000 + Int(byte), radix: 16).dropFirst()).utf8
            default: append(byte)
            }
        }
        append(UInt8(ascii: "\""))
    }
}
