import BipackCore

/// A word that a transcriber has got wrong, and what it should be.
struct CueCorrection: Sendable {
    /// A time of the cues at which the word is being spoken.
    let time: Rational
    let word: String
    /// Empty leaves the word out.
    let text: String
}

/// Finds the correction of each word.
struct CueCorrections: Sendable {
    private let byWord: [String: [CueCorrection]]

    init(_ corrections: [CueCorrection]) {
        byWord = Dictionary(grouping: corrections.sorted { $0.time < $1.time }, by: \.word)
    }

    var isEmpty: Bool { byWord.isEmpty }

    func correction(of word: String, spokenDuring span: Range<Rational>) -> CueCorrection? {
        guard let candidates = byWord[word] else { return nil }
        let passed = candidates.countOfLeading { $0.time < span.lowerBound }
        return candidates.dropFirst(passed).first.flatMap { span.contains($0.time) ? $0 : nil }
    }

    /// Those that fit no word of some cues.
    func unused(in cues: [Cue]) -> [CueCorrection] {
        let used = cues.flatMap { cue in
            cue.words.compactMap { correction(of: cue.text[bytes: $0.range], spokenDuring: $0.span) }
        }
        let times = Dictionary(grouping: used, by: \.word).mapValues { Set($0.map(\.time)) }
        return byWord.values.joined().filter { times[$0.word]?.contains($0.time) != true }.sorted { $0.time < $1.time }
    }
}

extension Cue {
    /// It must have its words. Nil if none is left.
    func corrected(by corrections: CueCorrections) -> Cue? {
        let texts = words.map { corrections.correction(of: text[bytes: $0.range], spokenDuring: $0.span)?.text }
        let kept = words.indices.filter { texts[$0] != "" }
        guard !kept.isEmpty else { return nil }
        var cue = kept.count == words.count ? self : keeping(kept.map { ($0, words[$0].span) }, during: span)
        for (place, index) in kept.enumerated() {
            if let new = texts[index] { cue.replace(wordAt: place, with: new) }
        }
        return cue
    }

    private mutating func replace(wordAt index: Int, with new: String) {
        let old = words[index].range
        let end = old.lowerBound + new.utf8.count
        let moved = { (offset: Int) in offset >= old.upperBound ? offset + end - old.upperBound : min(offset, end) }
        text = text[bytes: 0..<old.lowerBound] + new + text[bytes: old.upperBound..<text.utf8.count]
        for place in words.indices {
            words[place].range = moved(words[place].range.lowerBound)..<moved(words[place].range.upperBound)
        }
        // A style that began or ended inside the word would now do so inside one of its letters.
        let inside = old.lowerBound + 1..<max(old.lowerBound + 1, old.upperBound)
        let edge = { (offset: Int) in inside.contains(offset) ? end : moved(offset) }
        for place in styles.indices {
            styles[place].range = edge(styles[place].range.lowerBound)..<edge(styles[place].range.upperBound)
        }
        styles.removeAll(where: \.range.isEmpty)
    }
}
