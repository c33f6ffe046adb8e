/// A JSON value that keeps what a project needs and `Codable` loses: the order of keys, and numbers as written.
package enum JSON: Hashable, Sendable {
    package struct Member: Hashable, Sendable {
        package var key: String
        package var value: JSON

        package init(_ key: String, _ value: JSON) {
            self.key = key
            self.value = value
        }
    }

    case null
    case bool(Bool)
    /// As text, so that 0.1 can be read as exactly a tenth.
    case number(String)
    case string(String)
    case array([JSON])
    case object([Member])

    package init(_ number: Int) { self = .number(String(number)) }
    package init(_ number: Double) { self = Int(exactly: number).map(JSON.init) ?? .number("\(number)") }

    /// What someone meant by a word on the command line: a number, a list or `true` if it reads as one, else text.
    package init(typed word: String) {
        self = (try? JSON(parsing: word.hasPrefix(".") ? "0" + word : word)) ?? .string(word)
    }

    package subscript(key: String) -> JSON? {
        get { members?.first { $0.key == key }?.value }
        set {
            guard var members else { return }
            let index = members.firstIndex { $0.key == key }
            let replaced = index.map { $0..<$0 + 1 } ?? members.count..<members.count
            members.replaceSubrange(replaced, with: newValue.map { [Member(key, $0)] } ?? [])
            self = .object(members)
        }
    }

    package var members: [Member]? { if case .object(let members) = self { members } else { nil } }
    package var elements: [JSON]? { if case .array(let elements) = self { elements } else { nil } }
    package var string: String? { if case .string(let text) = self { text } else { nil } }
    package var flag: Bool? { if case .bool(let flag) = self { flag } else { nil } }
    package var double: Double? { if case .number(let text) = self { Double(text) } else { nil } }
}

extension JSON: ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    package init(stringLiteral text: String) { self = .string(text) }
    package init(arrayLiteral elements: JSON...) { self = .array(elements) }
    package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members.map(Member.init)) }
}
