import BipackCore

/// JSON as someone typed it. It can take another value, and keeps the layout and the comments of all that stays.
package struct JSONText: Sendable {
    package let text: String
    package let value: JSON
    private let bytes: [UInt8]
    private let root: JSONSpan
    private let comments: [Range<Int>]

    package init(_ text: String) throws {
        var parser = JSONParser(text, keepsSpans: true)
        value = try parser.document()
        self.text = text
        bytes = Array(text.utf8)
        root = parser.spans![0]
        comments = parser.comments
    }

    package func rewritten(as new: JSON) throws -> JSONText {
        let whole = piece(0..<root.value.lowerBound) + rewritten(root, from: value, to: new)
        let text = whole + piece(root.value.upperBound..<bytes.count)
        return try JSONText(bytes.contains(13) ? text.lines.joined(separator: "\r\n") : text)
    }

    package func lacksAComment(of other: JSONText) -> Bool {
        var counts = Dictionary(comments.map { (piece($0), 1) }, uniquingKeysWith: +)
        return other.comments.map(other.piece).contains { comment in
            counts[comment, default: 0] -= 1
            return counts[comment, default: 0] < 0
        }
    }

    private func piece(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

    private func rewritten(_ span: JSONSpan, from old: JSON, to new: JSON) -> String {
        guard old != new else { return piece(span.value) }
        let indent = indent(at: span.value.lowerBound)
        guard let last = span.items.last, let sources = Self.sources(of: new, in: old), !sources.isEmpty else {
            return Self.laidOut(new, indent: indent)
        }
        let oldItems = old.items
        let newItems = new.items
        let items = sources.enumerated().map { place, source in
            let lead = lead(at: place, from: source, in: span)
            guard let source else {
                let key = new.members.map { "\(JSON.string($0[place].key)): " } ?? ""
                return lead + key + Self.laidOut(newItems[place], indent: self.indent(at: last.key.lowerBound))
            }
            let item = span.items[source]
            return lead + piece(item.key) + rewritten(item, from: oldItems[source], to: newItems[place])
        }
        let opening = piece(span.value.prefix(1))
        let text = opening + items.joined(separator: ",") + piece(last.value.upperBound..<span.value.upperBound)
        // A line that has grown too long is broken, unless someone has laid it out in a way of their own.
        let isBroken = text.count > JSON.lineLength && piece(span.value) == old.description
        return isBroken ? new.formatted(indent: indent) : text
    }

    /// A comment moves with its item, and blanks stay in their place.
    private func lead(at place: Int, from source: Int?, in span: JSONSpan) -> String {
        let own = source.map { piece(span.items[$0].lead) } ?? ""
        guard own.allSatisfy(\.isWhitespace) else { return own }
        let usual = span.items[min(place, span.items.count - 1)]
        let blanks = piece(usual.lead)
        guard !blanks.contains(where: \.isNewline) else { return "\n" + indent(at: usual.key.lowerBound) }
        return place < span.items.count && blanks.allSatisfy(\.isWhitespace) ? blanks : " "
    }

    private func indent(at position: Int) -> String {
        let lineStart = bytes[..<position].lastIndex(of: 10).map { $0 + 1 } ?? 0
        return String(decoding: bytes[lineStart...].prefix { $0 == 32 || $0 == 9 }, as: UTF8.self)
    }

    private static func laidOut(_ value: JSON, indent: String) -> String {
        value.description.count + indent.count > JSON.lineLength ? value.formatted(indent: indent) : value.description
    }

    /// For each item of `new`, the item of `old` that it comes from. Nil unless both are objects or both are lists.
    private static func sources(of new: JSON, in old: JSON) -> [Int?]? {
        if let before = old.members, let after = new.members {
            return after.map { member in before.firstIndex { $0.key == member.key } }
        }
        guard let before = old.elements, let after = new.elements else { return nil }
        var places = Dictionary(grouping: before.indices.reversed()) { before[$0] }
        let unchanged = after.map { places[$0]?.popLast() }
        // The changed ones are taken to have kept their order.
        var others = places.values.joined().sorted()[...]
        return unchanged.map { $0 ?? others.popFirst() }
    }
}

extension JSON {
    fileprivate var items: [JSON] { elements ?? members?.map(\.value) ?? [] }
}
