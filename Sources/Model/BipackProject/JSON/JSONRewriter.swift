import BipackCore

/// Writes a new value over a text, and keeps what it can of that.
struct JSONRewriter {
    private let old: JSONText
    /// The objects in the old text's lists that have comments, and that the new value still has somewhere. Such a one
    /// takes its text along when it moves to another list, as a layer does into a group.
    private var commented: [JSON: JSONSpan] = [:]

    init(_ old: JSONText, to new: JSON) {
        self.old = old
        guard !old.comments.isEmpty else { return }
        findCommented(in: old.root, old.value, among: Set(new.listedObjects))
    }

    func rewritten(_ span: JSONSpan, from before: JSON, to new: JSON) -> String {
        guard before != new else { return old.piece(span.value) }
        let indent = old.indent(at: span.value.lowerBound)
        guard let last = span.items.last, let sources = sources(of: new, in: before), !sources.isEmpty else {
            return laidOut(new, indent: indent)
        }
        let oldItems = before.items
        let newItems = new.items
        let items = sources.enumerated().map { place, source in
            guard let source else {
                let key = new.members.map { "\(JSON.string($0[place].key)): " } ?? ""
                let own = commented[newItems[place]].map(\.lead)
                let text = laidOut(newItems[place], indent: old.indent(at: last.key.lowerBound))
                return lead(at: place, own: own, in: span) + key + text
            }
            let item = span.items[source]
            return lead(at: place, own: item.lead, in: span) + old.piece(item.key)
                + rewritten(item, from: oldItems[source], to: newItems[place])
        }
        let opening = old.piece(span.value.prefix(1))
        let text = opening + items.joined(separator: ",") + old.piece(last.value.upperBound..<span.value.upperBound)
        // A line that has grown too long is broken, unless someone has laid it out in a way of their own.
        let isBroken = text.utf8.count > JSON.lineLength && old.piece(span.value) == before.description
        return isBroken && !holdsCommented(new) ? new.formatted(indent: indent) : text
    }

    private mutating func findCommented(in span: JSONSpan, _ value: JSON, among kept: Set<JSON>) {
        for (item, inner) in zip(span.items, value.items)
        where old.hasComment(in: item.lead.lowerBound..<item.value.upperBound) {
            if value.elements != nil, kept.contains(inner) { commented[inner] = item }
            findCommented(in: item, inner, among: kept)
        }
    }

    private func holdsCommented(_ value: JSON) -> Bool {
        !commented.isEmpty && value.listedObjects.contains { commented[$0] != nil }
    }

    /// A comment moves with its item, and blanks stay in their place.
    private func lead(at place: Int, own: Range<Int>?, in span: JSONSpan) -> String {
        let own = own.map(old.piece) ?? ""
        guard own.allSatisfy(\.isWhitespace) else { return own }
        let usual = span.items[min(place, span.items.count - 1)]
        let blanks = old.piece(usual.lead)
        guard !blanks.contains(where: \.isNewline) else { return "\n" + old.indent(at: usual.key.lowerBound) }
        return place < span.items.count && blanks.allSatisfy(\.isWhitespace) ? blanks : " "
    }

    private func laidOut(_ value: JSON, indent: String) -> String {
        if let span = commented[value] { return moved(span.value, of: span, to: indent) }
        guard holdsCommented(value) else {
            let line = value.description
            return line.count + indent.count > JSON.lineLength ? value.formatted(indent: indent) : line
        }
        let inner = indent + "  "
        let lines = value.items.enumerated().map { place, item in
            let key = value.members.map { "\(JSON.string($0[place].key)): " } ?? ""
            let remark = commented[item].map { moved($0.lead, of: $0, to: inner).drop(while: \.isWhitespace) } ?? ""
            return "\n" + inner + remark + key + laidOut(item, indent: inner)
        }
        let brackets = value.members == nil ? ["[", "]"] : ["{", "}"]
        return brackets[0] + lines.joined(separator: ",") + "\n" + indent + brackets[1]
    }

    /// A part of an item's text, indented as for its new place.
    private func moved(_ range: Range<Int>, of item: JSONSpan, to indent: String) -> String {
        old.piece(range).lines.joined(separator: "\n")
            .replacing("\n" + old.indent(at: item.value.lowerBound), with: "\n" + indent)
    }

    /// For each item of `new`, the item of `before` that it comes from. Nil unless both are objects or both are lists.
    private func sources(of new: JSON, in before: JSON) -> [Int?]? {
        if let members = before.members, let after = new.members {
            return after.map { member in members.firstIndex { $0.key == member.key } }
        }
        guard let elements = before.elements, let after = new.elements else { return nil }
        var places = Dictionary(grouping: elements.indices.reversed()) { elements[$0] }
        let unchanged = after.map { places[$0]?.popLast() }
        // The changed ones are taken to have kept their order.
        var others = places.filter { commented[$0.key] == nil }.values.joined().sorted()[...]
        return zip(unchanged, after).map { $0 ?? (commented[$1] == nil ? others.popFirst() : nil) }
    }
}

extension JSON {
    fileprivate var items: [JSON] { elements ?? members?.map(\.value) ?? [] }

    /// At any depth.
    fileprivate var listedObjects: [JSON] {
        (elements ?? []).filter { $0.members != nil } + items.flatMap(\.listedObjects)
    }
}
