import BipackCore

extension Cue.Word {
    /// A transcriber's word in a script without blanks is taken as it is, unless it is so long that it must be several.
    private static let longestGivenWord = 10

    /// The words of a text. Punctuation on its own belongs to the word beside it.
    ///
    /// - Parameters:
    ///   - stretches: Parts of the text with their times, in order. Each may hold a part of a word, or several, which
    ///     share its time by their length.
    ///   - areWords: Whether the stretches are meant to be single words.
    static func all(in text: String, timedBy stretches: [Cue.Word], areWords: Bool) -> [Cue.Word] {
        var words: [Cue.Word] = []
        var last = ""
        var awaitsWord = false
        for (part, written) in stretches.flatMap({ $0.parts(in: text, isWord: areWords) }) {
            let gap = words.last.map { text[bytes: $0.range.upperBound..<part.range.lowerBound] } ?? "\n"
            let isPunctuation = written.allSatisfy(\.isPunctuation)
            let opens = isPunctuation && (gap.contains("\n") || written.first?.isOpeningPunctuation == true)
            let goesOn =
                gap.isEmpty && last.last?.isOfUnspacedScript == false && written.first?.isOfUnspacedScript == false
            if awaitsWord || goesOn || (isPunctuation && !opens), let previous = words.popLast() {
                let start = awaitsWord ? part.span.lowerBound : previous.span.lowerBound
                let end = max(previous.span.upperBound, part.span.upperBound)
                words.append(Cue.Word(range: previous.range.joined(with: part.range), span: start..<end))
            } else {
                words.append(part)
            }
            awaitsWord = (opens && !goesOn) || (awaitsWord && isPunctuation)
            last = written
        }
        return words
    }

    private func parts(in text: String, isWord: Bool) -> [(word: Cue.Word, written: String)] {
        let own = text[bytes: range]
        let isWhole =
            isWord && !own.isEmpty && !own.contains(where: \.isWhitespace) && own.count <= Self.longestGivenWord
        guard !isWhole else { return [(self, own)] }
        let parts = own.wordRanges.map { (range: $0.shifted(by: range.lowerBound), written: own[bytes: $0]) }
        let total = parts.reduce(0) { $0 + $1.written.count }
        var before = 0
        return parts.map { part in
            let start = span.lowerBound + span.length * Rational(before, total)
            before += part.written.count
            let end = span.lowerBound + span.length * Rational(before, total)
            return (Cue.Word(range: part.range, span: start..<max(start, end)), part.written)
        }
    }
}
