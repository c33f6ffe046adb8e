extension JSON: CustomStringConvertible {
    static let lineLength = 110

    /// On one line.
    package var description: String {
        switch self {
        case .null: "null"
        case .bool(let value): String(value)
        case .number(let text): text
        case .string(let text): Self.quoted(text)
        case .array(let elements): "[" + elements.map(\.description).joined(separator: ", ") + "]"
        case .object(let members):
            "{" + members.map { "\(Self.quoted($0.key)): \($0.value)" }.joined(separator: ", ") + "}"
        }
    }

    /// As a person would lay it out: whatever fits on a line stays on one.
    package func formatted(indent: String = "") -> String {
        let flat = description
        guard indent.isEmpty || indent.count + flat.count > Self.lineLength else { return flat }
        let inner = indent + "  "
        let lines =
            elements?.map { $0.formatted(indent: inner) }
            ?? members?.map { "\(Self.quoted($0.key)): \($0.value.formatted(indent: inner))" } ?? []
        guard !lines.isEmpty else { return flat }
        return "\(flat.prefix(1))\n\(inner)\(lines.joined(separator: ",\n" + inner))\n\(indent)\(flat.suffix(1))"
    }

    /// Short enough for an error message.
    package var excerpt: String {
        let flat = description
        return flat.count > 60 ? flat.prefix(57) + "…" : flat
    }

    private static func quoted(_ text: String) -> String {
        let parts = text.unicodeScalars.map { scalar -> String in
            switch scalar {
            case "\"", "\\": "\\\(scalar)"
            case "\n": "\\n"
            case "\0"..<" ": "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            default: String(scalar)
            }
        }
        return "\"" + parts.joined() + "\""
    }
}
