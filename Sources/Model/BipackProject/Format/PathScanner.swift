import BipackCore

/// Reads the letters, numbers and flags of SVG path data. An error says where in the text it is.
struct PathScanner {
    private static let longestNumber = 64

    private let characters: [Unicode.Scalar]
    private(set) var position = 0

    init(_ text: String) {
        characters = Array(text.unicodeScalars)
        skipBlanks()
    }

    var isAtEnd: Bool { position == characters.count }
    var isAtNumber: Bool { isAt("0123456789+-.") }

    mutating func letter(among letters: String, _ what: String) throws -> Character {
        guard isAt(letters) else { throw problem(expecting: what) }
        defer { advance(allowingComma: false) }
        return Character(characters[position])
    }

    /// Flags need nothing between them, as in `a30 30 0 0160 0`.
    mutating func flag() throws -> Bool {
        guard isAt("01") else { throw problem(expecting: "a flag, 0 or 1") }
        defer { advance(allowingComma: true) }
        return characters[position] == "1"
    }

    /// A number ends where it cannot go on, so `1.5.5-2` is three.
    mutating func number() throws -> Double {
        let start = position
        skip("+-")
        skipDigits()
        if skip(".") { skipDigits() }
        if skip("eE") {
            skip("+-")
            skipDigits()
        }
        let digits = String(String.UnicodeScalarView(characters[start..<position]))
        guard digits.count <= Self.longestNumber, let number = Double(digits), abs(number) <= Limits.length else {
            position = start
            throw problem(expecting: "a number of up to a million")
        }
        skipSeparator()
        return number
    }

    mutating func point() throws -> Point { try Point(number(), number()) }

    func problem(_ cause: String, at place: Int) -> Problem {
        let excerpt = String(String.UnicodeScalarView(characters.dropFirst(place).prefix(12)))
        return .invalid(nil, "\(cause) at character \(place + 1), " + (excerpt.isEmpty ? "its end" : "\"\(excerpt)\""))
    }

    private func problem(expecting what: String) -> Problem { problem("needs \(what)", at: position) }

    private func isAt(_ some: String) -> Bool { !isAtEnd && some.unicodeScalars.contains(characters[position]) }

    private mutating func advance(allowingComma: Bool) {
        position += 1
        allowingComma ? skipSeparator() : skipBlanks()
    }

    @discardableResult
    private mutating func skip(_ some: String) -> Bool {
        guard isAt(some) else { return false }
        position += 1
        return true
    }

    private mutating func skipDigits() {
        while skip("0123456789") {}
    }

    private mutating func skipBlanks() {
        while !isAtEnd, characters[position].properties.isWhitespace {
            position += 1
        }
    }

    private mutating func skipSeparator() {
        skipBlanks()
        skip(",")
        skipBlanks()
    }
}
