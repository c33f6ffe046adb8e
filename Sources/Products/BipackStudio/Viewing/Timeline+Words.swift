import BipackCore
import BipackProject

extension Timeline {
    /// A word is cut out with the pause after it, unless that is longer than this many seconds.
    private static let longestPauseOfAWord: Rational = 1

    /// For each file of captions: its `src`, the `layers` that show it, and their `words` in the project's order.
    var transcripts: JSON {
        let identity = { (captions: TimelineOverview.Captions) in captions.src ?? captions.path }
        var groups = Dictionary(grouping: overview.captions, by: identity)
        let transcripts = overview.captions.compactMap { first -> JSON? in
            guard let layers = groups.removeValue(forKey: identity(first)) else { return nil }
            let words = layers.flatMap { $0.words() }.eachOnce.sorted { $0.span.lowerBound < $1.span.lowerBound }
            let nextStarts = words.dropFirst().map(\.span.lowerBound) + [nil]
            return [
                "src": first.src.map(JSON.string) ?? .null,
                "layers": .array(layers.map { .string($0.path.withoutCopyNumbers) }),
                "words": .array(zip(words, nextStarts).map(report)),
            ]
        }
        return .array(transcripts)
    }

    private func report(of word: CaptionWord, nextStart: Rational?) -> JSON {
        let pause = nextStart.map { $0 - word.span.upperBound } ?? Limits.time
        let end =
            pause > Self.longestPauseOfAWord
            ? word.span.upperBound : max(word.span.lowerBound, word.span.upperBound + pause)
        let report: JSON = [
            "word": .string(word.word), "time": word.time.timeJSON,
            "start": JSON(rate.firstFrame(from: word.span.lowerBound)), "end": JSON(rate.firstFrame(from: end)),
        ]
        return report.setting("correction", word.correction.map(JSON.string))
            .setting("beginsCue", word.beginsCue ? .bool(true) : nil)
    }
}

extension [CaptionWord] {
    /// A file that is both burned in and a track shows each word in two layers.
    fileprivate var eachOnce: [CaptionWord] {
        var seen = Set<[Range<Rational>: String]>()
        return filter { seen.insert([$0.span: $0.word]).inserted }
    }
}
