import BipackCore

/// Moves cues from a file's time into the project's, through the layers that play that file.
struct CueFollower {
    /// Those words of one cue that are played in their order, with or without cuts between them.
    private struct Fragment {
        let cue: Int
        let isReversed: Bool
        var words: [Cue.Choice]
        var span: Range<Rational>
        /// Of the last pass that has added to it.
        var pass: Range<Rational>
        /// From the file's time to the project's, at the start of that pass.
        var offset: Rational
    }

    /// Transcribers count the pause after a word as part of it. So a word stays if half of it is played, or this many
    /// seconds from its start, or this many of its end.
    private static let leastOfStart = Rational(1, 5)
    private static let leastOfEnd: Rational = 1

    private let cues: [Cue]
    private let words: SpanIndex<(cue: Int, index: Int)>
    private var fragments: [Fragment] = []
    /// The index of each cue's latest fragment.
    private var latest: [Int: Int] = [:]

    /// - Parameter cues: With their words.
    static func cues(_ cues: [Cue], following plays: [Play]) throws -> [Cue] {
        let tooMany = Problem.invalid(nil, "the file is played past the limit of \(Limits.captionWords) words")
        var count = plays.reduce(0) { $0 + min($1.passCount, Limits.captionWords + 1) }
        guard count <= Limits.captionWords else { throw tooMany }
        var follower = CueFollower(cues)
        let passes = plays.flatMap(\.passes).map { (pass: $0, start: $0.span.lowerBound) }
        for (pass, _) in passes.sorted(by: { $0.start < $1.start }) {
            count += follower.add(pass)
            guard count <= Limits.captionWords else { throw tooMany }
        }
        return follower.fragments.map { cues[$0.cue].keeping($0.words, during: $0.span) }
    }

    private init(_ cues: [Cue]) {
        self.cues = cues
        let all = cues.indices.flatMap { cue in cues[cue].words.indices.map { (cue: cue, index: $0) } }
        words = SpanIndex(all) { cues[$0.cue].words[$0.index].span }
    }

    /// - Returns: How many words it has looked at.
    private mutating func add(_ pass: Play.Pass) -> Int {
        let found = words.elements(in: pass.source)
        let played = found.filter { Self.plays(cues[$0.cue].words[$0.index].span, in: pass.source) }
        let new = Dictionary(grouping: played, by: \.cue).map { fragment(of: $0, words: $1.map(\.index), in: pass) }
        for fragment in new.sorted(by: { ($0.span.lowerBound, $0.cue) < ($1.span.lowerBound, $1.cue) })
        where !extendLatest(with: fragment) {
            // In a transition, the captions of the new clip take over from those of the old.
            if let last = fragments.last, last.pass != fragment.pass, last.span.contains(fragment.span.lowerBound) {
                fragments[fragments.count - 1].span = last.span.lowerBound..<fragment.span.lowerBound
            }
            latest[fragment.cue] = fragments.count
            fragments.append(fragment)
        }
        return found.count
    }

    static func plays(_ word: Range<Rational>, in source: Range<Rational>) -> Bool {
        let least = source.contains(word.lowerBound) ? leastOfStart : leastOfEnd
        return word.clamped(to: source).length >= min(word.length / 2, least)
    }

    private func fragment(of index: Int, words: [Int], in pass: Play.Pass) -> Fragment {
        let cue = cues[index]
        let spoken = cue.words[words[0]].span.joined(with: cue.words[words[words.count - 1]].span)
        let start = words[0] == 0 ? min(cue.span.lowerBound, spoken.lowerBound) : spoken.lowerBound
        let end = words.last == cue.words.count - 1 ? max(cue.span.upperBound, spoken.upperBound) : spoken.upperBound
        let timed = words.map { (index: $0, span: pass.span(of: cue.words[$0].span)) }
        return Fragment(
            cue: index, isReversed: pass.isReversed, words: pass.isReversed ? timed.reversed() : timed,
            span: pass.span(of: start..<end),
            pass: pass.span, offset: pass.span.lowerBound - pass.source.lowerBound)
    }

    /// Whether the cue was showing already, and goes on: after a cut, or in a second layer that plays the same.
    private mutating func extendLatest(with new: Fragment) -> Bool {
        guard let index = latest[new.cue], new.pass.lowerBound <= fragments[index].pass.upperBound,
            new.isReversed == fragments[index].isReversed, let last = fragments[index].words.last
        else { return false }
        let rest = new.words.drop { new.isReversed ? $0.index >= last.index : $0.index <= last.index }
        let repeated = new.words.prefix(new.words.count - rest.count)
        // A word that a cut runs through is in both parts. Any other word that comes again is spoken again.
        let isSame = repeated.first.map { first in
            let isSplit = first.index == last.index && first.span.lowerBound == last.span.upperBound
            return isSplit || (first.span.lowerBound < last.span.upperBound && new.offset == fragments[index].offset)
        }
        guard isSame ?? (index == fragments.count - 1) else { return false }
        fragments[index].offset = new.offset
        if let again = repeated.last, again.index == last.index {
            fragments[index].words[fragments[index].words.count - 1].span = last.span.joined(with: again.span)
        }
        fragments[index].words += rest
        fragments[index].span = fragments[index].span.joined(with: new.span)
        fragments[index].pass = fragments[index].pass.joined(with: new.pass)
        return true
    }
}
