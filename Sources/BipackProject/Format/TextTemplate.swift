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
            (end, rest) = ("", rest[close.upperBound...])
        }
        end.unicodeScalars += rest
    }

    package var names: [String] { pieces.map(\.name) }

    package func filled(with value: (_ name: String) throws -> String) rethrows -> String {
        try pieces.map { try $0.before + value($0.name) }.joined() + end
    }
}
