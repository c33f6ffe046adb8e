import BipackCore

extension Cue {
    /// A page ends at a longer pause, in seconds. Through a shorter one it stays until the next, and does not flicker.
    private static let longestPause: Rational = 1
    private static let sentenceEnds = Set(".!?…。！？؟।॥")
    /// Their full stop ends no sentence.
    private static let abbreviations: Set = [
        "mr.", "mrs.", "ms.", "dr.", "prof.", "st.", "vs.", "e.g.", "i.e.", "u.s.", "z.b.", "sr.", "sra.", "mme.",
    ]

    /// Cues of at most so many words, each within one sentence. It must have its words.
    func pages(ofAtMost count: Int) -> [Cue] {
        var starts = [0]
        for index in words.indices.dropFirst()
        where index - starts[starts.count - 1] == count || pauses(before: index) || endsSentence(words[index - 1]) {
            starts.append(index)
        }
        guard starts.count > 1 else { return [self] }
        return zip(starts, starts.dropFirst() + [words.count]).map { first, next in
            let start = first == 0 ? span.lowerBound : words[first].span.lowerBound
            let chosen = (first..<next).map { (index: $0, span: words[$0].span) }
            return keeping(chosen, during: (start..<max(start, end(before: next))).clamped(to: span), joinsLines: true)
        }
    }

    private func end(before next: Int) -> Rational {
        guard next < words.count else { return span.upperBound }
        return pauses(before: next) ? words[next - 1].span.upperBound : words[next].span.lowerBound
    }

    private func pauses(before index: Int) -> Bool {
        words[index].span.lowerBound - words[index - 1].span.upperBound > Self.longestPause
    }

    private func endsSentence(_ word: Word) -> Bool {
        let written = text[bytes: word.range]
        let ending = written.reversed().prefix { !$0.isLetterOrNumber }
        return ending.prefix { $0 != "," }.contains(where: Self.sentenceEnds.contains)
            && !Self.abbreviations.contains(written.lowercased())
    }
}

extension [Cue] {
    /// Automatic captions roll: each cue begins with the last line of the one before. This leaves each word once.
    var withoutRolledLines: [Cue] {
        guard contains(where: { !$0.words.isEmpty }) else { return self }
        return prefix(1)
            + zip(self, dropFirst()).compactMap { before, cue in
                let line = cue.text.lines[0]
                let isRolled =
                    before.text.lines.last == line && before.span.upperBound >= cue.span.lowerBound
                    && (line.endIndex < cue.text.endIndex || cue.span.length < Rational(1, 20))
                return isRolled ? cue.withWords.dropping(bytes: line.utf8.count) : cue
            }
    }
}

extension Cue {
    fileprivate func dropping(bytes count: Int) -> Cue? {
        var rest = words.indices.filter { words[$0].range.lowerBound >= count }.map {
            (index: $0, span: words[$0].span)
        }
        guard let first = rest.first else { return nil }
        rest[0].span = span.lowerBound..<first.span.upperBound
        return keeping(rest, during: span)
    }
}
