import BipackCore

/// JSON as someone typed it. It can take another value, and keeps the layout and the comments of all that stays.
package struct JSONText: Sendable {
    package let text: String
    package let value: JSON
    let bytes: [UInt8]
    let root: JSONSpan
    let comments: [Range<Int>]

    package init(_ text: String) throws {
        var parser = JSONParser(text, keepsSpans: true)
        value = try parser.document()
        self.text = text
        bytes = Array(text.utf8)
        root = parser.spans![0]
        comments = parser.comments
    }

    package func rewritten(as new: JSON) throws -> JSONText {
        let inner = JSONRewriter(self, to: new).rewritten(root, from: value, to: new)
        let text = piece(0..<root.value.lowerBound) + inner + piece(root.value.upperBound..<bytes.count)
        return try JSONText(bytes.contains(13) ? text.lines.joined(separator: "\r\n") : text)
    }

    package func lacksAComment(of other: JSONText) -> Bool {
        var counts = Dictionary(comments.map { (piece($0), 1) }, uniquingKeysWith: +)
        return other.comments.map(other.piece).contains { comment in
            counts[comment, default: 0] -= 1
            return counts[comment, default: 0] < 0
        }
    }

    func piece(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

    /// Of the line that a byte is in.
    func indent(at position: Int) -> String {
        let lineStart = bytes[..<position].lastIndex(of: 10).map { $0 + 1 } ?? 0
        return String(decoding: bytes[lineStart...].prefix { $0 == 32 || $0 == 9 }, as: UTF8.self)
    }

    func hasComment(in range: Range<Int>) -> Bool {
        let passed = comments.countOfLeading { $0.lowerBound < range.lowerBound }
        return passed < comments.count && comments[passed].lowerBound < range.upperBound
    }
}
