import BipackCore

/// One word of a layer of captions where the project plays it, for an editor that cuts by the text.
package struct CaptionWord: Sendable {
    /// As its file has it.
    package let word: String
    /// What a correction has made of it. Nil if it has none.
    package let correction: String?
    /// The `time` that a correction of it has, or would have.
    package let time: Rational
    /// In the project's seconds.
    package let span: Range<Rational>
    /// Whether it is the first of its cue.
    package let beginsCue: Bool
}

/// The words of a file of captions, before any is corrected or moved into the project's time.
struct CaptionWords: Sendable {
    let cues: [Cue]
    let corrections: CueCorrections
    let sourceStart: Rational
    /// Of the followed file, if there is one.
    let plays: [Play]?
    /// It is made once for all the parts of a cut layer, and only for an editor.
    private let madeIndex = Locked<SpanIndex<Word>?>(nil)

    private typealias Word = (text: String, span: Range<Rational>, beginsCue: Bool)

    /// Those that one layer shows, in order. A word that a cut runs through comes on each side that plays it.
    func shown(in spans: LayerSpans) -> [CaptionWord] {
        let index = madeIndex.withLock { made in
            let index = made ?? makeIndex()
            made = index
            return index
        }
        let own = Play(span: spans.own.lowerBound..<spans.reach.upperBound, timeMap: TimeMap(), isMuted: false)
        let words = (plays ?? [own]).flatMap(\.passes).flatMap { pass in
            index.elements(in: pass.source).compactMap { text, span, beginsCue -> CaptionWord? in
                let played = span.shifted(by: -sourceStart)
                guard CueFollower.plays(played, in: pass.source) else { return nil }
                let correction = corrections.correction(of: text, spokenDuring: span)
                return CaptionWord(
                    word: text, correction: correction?.text, time: correction?.time ?? Self.roundTime(in: span),
                    span: pass.span(of: played), beginsCue: beginsCue)
            }
        }
        let shown = words.filter { spans.shown.contains($0.span.lowerBound + $0.span.length / 2) }
        return shown.sorted { $0.span.lowerBound < $1.span.lowerBound }
    }

    private func makeIndex() -> SpanIndex<Word> {
        let all = cues.withoutRolledLines.map(\.withWords).flatMap { cue in
            cue.words.enumerated().map { (text: cue.text[bytes: $1.range], span: $1.span, beginsCue: $0 == 0) }
        }
        return SpanIndex(all) { $0.span.shifted(by: -sourceStart) }
    }

    /// The middle, in whole milliseconds where one lies inside.
    private static func roundTime(in span: Range<Rational>) -> Rational {
        let middle = span.lowerBound + span.length / 2
        let rounded = Rational((middle * 1000).rounded, 1000)
        return span.contains(rounded) ? rounded : middle
    }
}
