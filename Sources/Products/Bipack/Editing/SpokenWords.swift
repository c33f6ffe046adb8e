import BipackCore
import BipackProject
import FoundationEssentials

/// The words of a transcript or a file of subtitles, as captions read them.
public struct SpokenWords: Hashable, Sendable {
    /// One word, with its punctuation.
    public struct Word: Hashable, Sendable {
        /// As the file spells it.
        public let text: String
        /// When it is spoken. Where the file times only whole cues, their words share that time by their length.
        public let seconds: Range<Double>
    }

    /// In the order in which they are spoken.
    public let words: [Word]

    /// Reads SubRip, WebVTT, or the JSON of a transcriber.
    public init(contentsOf url: URL, in context: RenderContext = RenderContext()) throws(BipackError) {
        words = try withBipackErrors {
            let path = try url.filePath
            let resources = try context.environment().resources
            let file = try CaptionFile(named: path, bytes: resources.contents(of: path), warnings: resources.warnings)
            return try within(path) { try file.spokenWords }.map {
                Word(text: $0.text, seconds: $0.span.lowerBound.double..<$0.span.upperBound.double)
            }
        }
    }

    /// The silences between its words that last more than so many seconds.
    ///
    /// - Parameter margin: The seconds of each that are left beside the words, so that no word is clipped.
    public func pauses(longerThan least: Double, margin: Double = 0.1) -> [Range<Double>] {
        var spokenUntil = words.first?.seconds.upperBound ?? 0
        return words.compactMap { word in
            defer { spokenUntil = max(spokenUntil, word.seconds.upperBound) }
            let length = word.seconds.lowerBound - spokenUntil
            guard length > least, length > 2 * margin, margin.isFinite else { return nil }
            let start = spokenUntil + margin
            return start..<max(start, word.seconds.lowerBound - margin)
        }
    }
}
