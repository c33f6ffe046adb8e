import BipackCore

extension JSON {
    /// Reads JSON as people type it: comments and trailing commas are fine. An error gives the line and column.
    package init(parsing text: String) throws {
        var parser = JSONParser(text)
        self = try parser.document()
    }

    /// Reads what OpenTimelineIO's library writes, which nests deeper and may hold `NaN` and `Infinity`. Those become null.
    package init(parsingOTIO text: String) throws {
        var parser = JSONParser(text)
        parser.deepest *= 2
        parser.wordsForNull += ["NaN", "Infinity", "Inf", "-Infinity", "-Inf"]
        self = try parser.document()
    }
}

/// Where one value stands in a text, in bytes.
struct JSONSpan: Sendable {
    /// The blanks and comments between the bracket or comma before it and itself.
    let lead: Range<Int>
    /// Its key and the colon; empty in a list.
    let key: Range<Int>
    let value: Range<Int>
    let items: [JSONSpan]
}

struct JSONParser {
    private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
        "\"": "\"", "\\": "\\", "/": "/", "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t",
    ]

    /// Each level of layers is an object and a list. The rest is room for a layer's own values.
    fileprivate var deepest = 2 * Limits.nesting + 16
    fileprivate var wordsForNull = ["null"]
    private let bytes: [UInt8]
    private var position = 0
    private var lastSeparator = 0
    /// Nil unless they are wanted. At the end it holds the document's alone.
    private(set) var spans: [JSONSpan]?
    private(set) var comments: [Range<Int>] = []

    init(_ text: String, keepsSpans: Bool = false) {
        bytes = Array(text.utf8)
        spans = keepsSpans ? [] : nil
    }

    /// The next byte, as a scalar so that it compares with literals.
    private var next: Unicode.Scalar? { position < bytes.count ? Unicode.Scalar(bytes[position]) : nil }

    mutating func document() throws -> JSON {
        try skipBlanks()
        let result = try item(from: position, depth: 0)
        try skipBlanks()
        guard next == nil else { throw expected("the end of the file") }
        return result
    }

    private mutating func item(from start: Int, depth: Int) throws -> JSON {
        try skipBlanks()
        let lead = lastSeparator..<start
        let valueStart = position
        let firstInside = spans?.count ?? 0
        let result = try value(depth: depth)
        if let inside = spans.map({ Array($0[firstInside...]) }) {
            let span = JSONSpan(lead: lead, key: start..<valueStart, value: valueStart..<position, items: inside)
            spans?.replaceSubrange(firstInside..., with: [span])
        }
        return result
    }

    private mutating func value(depth: Int) throws -> JSON {
        guard depth <= deepest else { throw problem("is nested past the limit of \(Limits.nesting) layers deep") }
        if take("{") { return try object(depth: depth + 1) }
        if take("[") { return try array(depth: depth + 1) }
        if take("\"") { return .string(try restOfString()) }
        if take("true") { return .bool(true) }
        if take("false") { return .bool(false) }
        if wordsForNull.contains(where: { take($0) }) { return .null }
        return try number()
    }

    private mutating func object(depth: Int) throws -> JSON {
        var members: [JSON.Member] = []
        var keys = Set<String>()
        while try hasItem(before: "}", isFirst: members.isEmpty) {
            let start = position
            guard take("\"") else { throw expected("a key in double quotes") }
            let key = try restOfString()
            guard keys.insert(key).inserted else {
                position = start
                throw problem("the key \(JSON.string(key).excerpt) is there twice", advice: "remove one")
            }
            try skipBlanks()
            guard take(":") else { throw expected("a colon") }
            members.append(JSON.Member(key, try item(from: start, depth: depth)))
        }
        return .object(members)
    }

    private mutating func array(depth: Int) throws -> JSON {
        var elements: [JSON] = []
        while try hasItem(before: "]", isFirst: elements.isEmpty) {
            elements.append(try item(from: position, depth: depth))
        }
        return .array(elements)
    }

    /// Passes the comma between two items, or the closing bracket.
    private mutating func hasItem(before closer: String, isFirst: Bool) throws -> Bool {
        if !isFirst {
            try skipBlanks()
            if take(closer) { return false }
            guard take(",") else { throw expected("a comma or \(closer)") }
        }
        lastSeparator = position
        try skipBlanks()
        return !take(closer)
    }

    private mutating func number() throws -> JSON {
        let start = position
        _ = take("-")
        var isValid = take("0") || takeDigits()
        if bytes[position...].prefix(2).last == UInt8(ascii: ":") {
            // A time such as 01:30.
            _ = takeDigits()
        }
        if take(".") {
            isValid = isValid && takeDigits()
        }
        if isValid, take("e") || take("E") {
            _ = take("+") || take("-")
            isValid = takeDigits()
        }
        guard isValid else {
            position = start
            throw misspelledValue() ?? expected("a value")
        }
        guard next != ":" else {
            position = start
            throw problem("a time with a colon must be in quotes", advice: #"write it as in "1:30""#)
        }
        return .number(String(decoding: bytes[start..<position], as: UTF8.self))
    }

    private mutating func restOfString() throws -> String {
        var text: [UInt8] = []
        while !take("\"") {
            guard let next, next >= " " || next == "\t" else { throw expected("the closing quote") }
            position += 1
            if next == "\\" {
                text += try escaped().utf8
            } else {
                text.append(UInt8(next.value))
            }
        }
        return String(decoding: text, as: UTF8.self)
    }

    private mutating func escaped() throws -> Unicode.Scalar {
        if let plain = next.flatMap({ Self.escapes[$0] }) {
            position += 1
            return plain
        }
        guard take("u"), var code = takeHex() else {
            throw problem("this backslash starts no escape", advice: "write \\\\ for a backslash, or use / in a path")
        }
        if (0xD800..<0xDC00).contains(code), take("\\u"), let low = takeHex(), (0xDC00..<0xE000).contains(low) {
            code = 0x10000 + (code - 0xD800) << 10 + (low - 0xDC00)
        }
        guard let scalar = Unicode.Scalar(code) else { throw problem("this escape is half of a surrogate pair") }
        return scalar
    }

    private mutating func skipBlanks() throws {
        while let next {
            let start = position
            if next == " " || next == "\n" || next == "\r" || next == "\t" {
                position += 1
            } else if take("//") {
                position = bytes[position...].firstIndex { $0 == 10 || $0 == 13 } ?? bytes.count
                comments.append(start..<position)
            } else if take("/*") {
                while !take("*/") {
                    guard position < bytes.count else { throw expected("*/ to close the comment") }
                    position += 1
                }
                comments.append(start..<position)
            } else if !take("\u{A0}") {
                // That is a no-break space, which indentation becomes when it is copied from a web page.
                return
            }
        }
    }

    private mutating func take(_ word: String) -> Bool {
        guard position < bytes.count, bytes[position] == word.utf8.first, bytes[position...].starts(with: word.utf8)
        else { return false }
        position += word.utf8.count
        return true
    }

    private mutating func takeDigits() -> Bool {
        let start = position
        while let next, ("0"..."9").contains(next) {
            position += 1
        }
        return position > start
    }

    private mutating func takeHex() -> UInt32? {
        let digits = String(decoding: bytes[position...].prefix(4), as: UTF8.self)
        guard digits.count == 4, digits.allSatisfy(\.isHexDigit), let code = UInt32(digits, radix: 16) else {
            return nil
        }
        position += 4
        return code
    }

    /// For a word that another language has for one of JSON's, or that lacks its quotes.
    private func misspelledValue() -> Problem? {
        let word = String(decoding: bytes[position...].prefix(40), as: UTF8.self).prefix(while: \.isLetter)
        guard !word.isEmpty else { return nil }
        let meant = ["true": "true", "false": "false", "null": "null", "none": "null", "nil": "null"][word.lowercased()]
        return problem(
            "expected a value, but found \(word)", advice: meant.map { "write \($0)" } ?? "put text in double quotes")
    }

    private func expected(_ what: String) -> Problem {
        let found = String(decoding: bytes[position...].prefix(16), as: UTF8.self).first
        let named = found.map { $0.isNewline ? "the end of the line" : "\($0)" } ?? "the end of the file"
        let isOtherQuote = found.map("'‘’“”".contains) ?? false
        return problem(
            "expected \(what), but found \(named)", advice: isOtherQuote ? "use straight double quotes" : nil)
    }

    private func problem(_ cause: String, advice: String? = nil) -> Problem {
        let before = bytes[..<position]
        let lineEnd: UInt8 = before.contains(10) ? 10 : 13
        let lineStart = before.lastIndex(of: lineEnd).map { $0 + 1 } ?? 0
        let column = before[lineStart...].count { !UTF8.isContinuation($0) } + 1
        return .invalid("line \(before.count { $0 == lineEnd } + 1), column \(column)", cause, advice: advice).coded(
            .syntax)
    }
}
