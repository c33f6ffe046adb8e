import BipackCore

/// A text with `{{name}}` in it. `{{{{` stands for `{{`.
package struct TextTemplate {
    private var pieces: [(before: String, name: String)] = []
    private var end = ""

    package init(_ text: String) throws {
        var rest = text.unicodeScalars[...]
        while let open = rest.firstRange(of: "{{".unicodeScalars) {
            end.unicodeScalars += rest[..<open.lowerBound]
            rest = rest[open.upperBound...]
            if rest.starts(with: "{{".unicodeScalars) {
                end += "{{"
                rest = rest.dropFirst(2)
                continue
            }
            guard let close = rest.firstRange(of: "}}".unicodeScalars) else {
                throw Problem.invalid(
                    nil, "has {{ with no }} after it", advice: "write {{{{ for the two signs themselves")
            }
            pieces.append((end, String(Substring(rest[..<close.lowerBound]).trimmed)))
            end = ""
            rest = rest[close.upperBound...]
        }
        end.unicodeScalars += rest
    }

    package var names: [String] { pieces.map(\.name) }

    /// The name, if the text is nothing but one.
    var soleName: String? { pieces.count == 1 && pieces[0].before.isEmpty && end.isEmpty ? pieces[0].name : nil }

    package func filled(with value: (_ name: String) throws -> String) rethrows -> String {
        try pieces.map { try $0.before + value($0.name) }.joined() + end
    }
}

extension TextTemplate {
    /// For text that is shown. A value in the other direction of writing is set apart by Unicode's invisible marks,
    /// since a Hebrew name would otherwise turn an English sentence around. So is one that overrides the direction.
    func filledKeepingDirection(with value: (_ name: String) -> String) -> String {
        guard let isFromRight = filled(with: { _ in "" }).isWrittenFromRight else { return filled(with: value) }
        var mark = ""
        let text = filled { name in
            let value = value(name)
            let overrides = value.unicodeScalars.contains { (0x202A...0x202E).contains($0.value) }
            guard overrides || value.isWrittenFromRight == !isFromRight else { return value }
            mark = isFromRight ? "\u{200F}" : "\u{200E}"
            return "\u{2068}\(value)\u{2069}"
        }
        return mark + text
    }
}

extension String {
    /// By its first letter; nil if it has none.
    fileprivate var isWrittenFromRight: Bool? {
        let scripts: [ClosedRange<UInt32>] = [0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFF, 0x1E800...0x1EFFF]
        return unicodeScalars.first(where: \.properties.isAlphabetic).map { letter in
            scripts.contains { $0.contains(letter.value) }
        }
    }
}
