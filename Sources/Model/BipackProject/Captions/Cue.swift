import BipackCore

/// A text that shows for a time. Its ranges count the bytes of the text's UTF-8.
package struct Cue: Hashable, Sendable {
    struct Word: Hashable, Sendable {
        var range: Range<Int>
        /// When it is spoken.
        var span: Range<Rational>
    }

    /// One of a cue's words by its index, and the time that it is to have.
    typealias Choice = (index: Int, span: Range<Rational>)

    package var span: Range<Rational>
    /// Plain, with no tags.
    package var text: String
    /// What its tags say. In order, and apart.
    var styles: [TextBlock.Span] = []
    var place: CuePlace?
    /// In the order in which they are spoken. Empty until their times are known or have been guessed.
    var words: [Word] = []

    /// If it has no word times, its time is shared among its words.
    var withWords: Cue {
        guard words.isEmpty else { return self }
        var cue = self
        cue.words = Word.all(in: text, timedBy: [Word(range: 0..<text.utf8.count, span: span)], areWords: false)
        return cue
    }

    /// A cue of some of its words, which keep their order in the text.
    ///
    /// - Parameter joinsLines: Whether its line breaks become blanks.
    func keeping(_ chosen: [Choice], during span: Range<Rational>, joinsLines: Bool = false) -> Cue {
        var kept = Cue(span: span, text: "", place: place)
        var ranges: [Int: Range<Int>] = [:]
        var previous: Int?
        for index in chosen.map(\.index).sorted(by: { words[$0].range.lowerBound < words[$1].range.lowerBound }) {
            previous.map { kept.append(blanks(after: words[$0].range), of: self) }
            let start = kept.text.utf8.count
            kept.append(words[index].range, of: self)
            ranges[index] = start..<kept.text.utf8.count
            previous = index
        }
        kept.words = chosen.map { Word(range: ranges[$0.index] ?? 0..<0, span: $0.span) }
        kept.text = joinsLines && kept.text.utf8.contains(10) ? kept.text.replacing("\n", with: " ") : kept.text
        return kept
    }

    /// Adds another cue's text as further lines.
    mutating func stack(_ other: Cue) {
        text += "\n"
        let shift = text.utf8.count
        append(0..<other.text.utf8.count, of: other)
        words += other.words.map { Word(range: $0.range.shifted(by: shift), span: $0.span) }
    }

    func shifted(by seconds: Rational) -> Cue {
        var cue = self
        cue.span = span.shifted(by: seconds)
        cue.words = words.map { Word(range: $0.range, span: $0.span.shifted(by: seconds)) }
        return cue
    }

    private func blanks(after word: Range<Int>) -> Range<Int> {
        let rest = text.utf8.index(text.startIndex, offsetBy: word.upperBound)
        let count = text.unicodeScalars[rest...].prefix(while: \.properties.isWhitespace).reduce(0) {
            $0 + $1.utf8.count
        }
        return word.upperBound..<word.upperBound + count
    }

    private mutating func append(_ range: Range<Int>, of other: Cue) {
        let first = other.styles.countOfLeading { $0.range.upperBound <= range.lowerBound }
        for var style in other.styles[first...].prefix(while: { $0.range.lowerBound < range.upperBound }) {
            style.range = style.range.clamped(to: range).shifted(by: text.utf8.count - range.lowerBound)
            styles.append(style)
        }
        text += other.text[bytes: range]
    }
}

extension [Cue] {
    /// In order, and never two at once. Cues that overlap become the lines of one, the earlier on top.
    var stacked: [Cue] {
        let changes = Set(flatMap { [$0.span.lowerBound, $0.span.upperBound] }).sorted()
        var waiting = sorted { $0.span.lowerBound < $1.span.lowerBound }[...]
        var showing: [Cue] = []
        return zip(changes, changes.dropFirst()).compactMap { start, end in
            showing.removeAll { $0.span.upperBound <= start }
            while waiting.first?.span.lowerBound == start {
                showing.append(waiting.removeFirst())
            }
            return Self.stack(showing, during: start..<end)
        }
    }

    private static func stack(_ cues: [Cue], during span: Range<Rational>) -> Cue? {
        guard var stack = cues.first else { return nil }
        stack.span = span
        for cue in cues.dropFirst() {
            guard stack.text.utf8.count < 4 * Limits.textCharacters else { break }
            stack.stack(cue)
        }
        if stack.text.utf8.count > Limits.textCharacters {
            stack.text = String(stack.text.prefix(Limits.textCharacters))
        }
        stack.words.sort { $0.span.lowerBound < $1.span.lowerBound }
        return stack
    }
}
