import BipackCore

/// Makes cues of what transcribers really write: words of no length, overlaps, missing times and loose punctuation.
extension Transcript {
    typealias Timed = (text: String, span: Range<Rational>)

    /// What a word of no length is given, in seconds, so that it shows in a frame or two.
    fileprivate static let shortestWord = Rational(6, 100)
    /// For a last word with no end: the seconds of one letter, and the least in all.
    fileprivate static let letterTime = Rational(7, 100)
    fileprivate static let shortestLastWord = Rational(3, 10)
    /// A word that starts further before the one ahead of it is no mere overlap.
    fileprivate static let longestStepBack: Rational = 10
    /// The most characters that may stand between two words of a text.
    fileprivate static let longestGap = 40
    fileprivate static let closingPunctuation = Set(",.!?;:…%)]}”’»。、！？،؟।")
}

extension [Transcript.Entry] {
    /// Bare words with the blanks and the punctuation that they have in their whole text. Nil if they are not its words.
    func spelled(asIn text: String) -> [Transcript.Entry]? {
        var rest = text[...]
        var spelled: [Transcript.Entry] = []
        for entry in self {
            let word = entry.text.trimmed
            guard let found = rest.prefix(Transcript.longestGap + word.count).firstRange(of: word) else { return nil }
            let end = rest[found.upperBound...].prefix { !$0.isWhitespace && !$0.isLetterOrNumber }.endIndex
            spelled.append(
                Transcript.Entry(text: String(rest[..<end]), start: entry.start, end: entry.end, path: entry.path))
            rest = rest[end...]
        }
        return spelled
    }

    /// Those that are not blank. Each starts no earlier than the one before, and ends no later than the next starts.
    var withTimes: [Transcript.Timed] {
        get throws {
            var entries = filter { !$0.text.trimmed.isEmpty }
            var starts: [Rational] = []
            for (index, entry) in entries.enumerated() {
                let last = starts.last ?? 0
                let start = entry.start ?? (index > 0 ? entries[index - 1].end : nil) ?? last
                guard start > last - Transcript.longestStepBack else {
                    throw Problem.invalid(
                        entry.path, "its time goes back from \(last.double.short) s to \(start.double.short) s",
                        advice: "put the entries in order, with times from the start of the recording")
                }
                starts.append(Swift.max(last, start))
            }
            if let last = entries.last, let start = starts.last, last.end ?? start <= start {
                let guessed = Rational(last.text.count) * Transcript.letterTime
                entries[entries.count - 1].end = start + Swift.max(Transcript.shortestLastWord, guessed)
            }
            return entries.indices.map { index in
                let next = starts.dropFirst(index + 1).first ?? 2 * Limits.time
                return (
                    entries[index].text, starts[index]..<(entries[index].end ?? next).clamped(to: starts[index]...next)
                )
            }
        }
    }
}

extension Cue {
    init(phrase: Transcript.Timed) {
        self.init(span: phrase.span, text: String(phrase.text.trimmed).lines.joined(separator: "\n"))
    }

    /// Nil if all are blank.
    ///
    /// - Parameter areTokens: Whether an entry with no blank before it goes on with the word before.
    init?(words entries: [Transcript.Entry], areTokens: Bool) throws {
        let marksWords = entries.contains { $0.text.first == " " || $0.text.last == " " }
        let timed = try Self.movingLoneBlanks(in: entries).withTimes
        guard let first = timed.first, let last = timed.last else { return nil }
        self.init(span: first.span.joined(with: last.span), text: "")
        var stretches: [Word] = []
        for (index, entry) in timed.enumerated() {
            let before = index == 0 ? "" : timed[index - 1].text
            text +=
                Self.hasBlank(between: before, and: entry.text, marksWords: marksWords, areTokens: areTokens) ? " " : ""
            let start = text.utf8.count
            text += entry.text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
            stretches.append(Word(range: start..<text.utf8.count, span: entry.span))
        }
        words = Word.all(in: text, timedBy: stretches, areWords: true)
    }

    /// A token that is only a blank is put before the next one.
    private static func movingLoneBlanks(in entries: [Transcript.Entry]) -> [Transcript.Entry] {
        entries.indices.map { index in
            let entry = entries[index]
            guard index > 0, entries[index - 1].text == " " else { return entry }
            return Transcript.Entry(text: " " + entry.text, start: entry.start, end: entry.end, path: entry.path)
        }
    }

    /// - Parameter marksWords: Whether the file has blanks in its entries, as Whisper has before each word.
    private static func hasBlank(between before: String, and after: String, marksWords: Bool, areTokens: Bool) -> Bool {
        let ending = before.trimmed
        let beginning = after.trimmed
        guard let last = ending.last, let first = beginning.first, !ending.allSatisfy(\.isOpeningPunctuation),
            !beginning.allSatisfy(Transcript.closingPunctuation.contains)
        else { return false }
        guard before.last?.isWhitespace != true, after.first?.isWhitespace != true else { return true }
        let goesOn = marksWords ? areTokens || first.isPunctuation : "'’".contains(first) && after.count <= 3
        return !goesOn && !last.isOfUnspacedScript && !first.isOfUnspacedScript
    }

    /// Ends it by a time, and gives each word of no length a moment of the time before it.
    fileprivate mutating func end(by limit: Rational) {
        var next = min(span.upperBound, limit)
        let end = next
        for index in words.indices.reversed() {
            let own = words[index].span
            let isCrowded = next - own.lowerBound < Transcript.shortestWord / 3
            let start = isCrowded ? max(0, next - Transcript.shortestWord) : own.lowerBound
            words[index].span =
                start..<(isCrowded ? next : min(next, max(own.upperBound, start + Transcript.shortestWord)))
            next = start
        }
        span = min(span.lowerBound, next)..<end
    }
}

extension [Cue] {
    /// In order, each ending before the next starts.
    var apart: [Cue] {
        var cues = sorted { $0.span.lowerBound < $1.span.lowerBound }
        var limit = 2 * Limits.time
        for index in cues.indices.reversed() {
            cues[index].end(by: limit)
            limit = cues[index].span.lowerBound
        }
        return cues
    }
}
