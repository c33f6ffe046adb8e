/// The text that a file carries beside its pictures and sound.
package struct Annotations: Hashable, Sendable {
    /// A chapter or a cue.
    package struct Entry: Hashable, Sendable {
        package let span: Range<Rational>
        package let text: String

        package init(span: Range<Rational>, text: String) {
            self.span = span
            self.text = text
        }
    }

    package struct SubtitleTrack: Hashable, Sendable {
        /// Three letters of ISO 639-2.
        package let language: String?
        /// In order, and never two at once.
        package fileprivate(set) var cues: [Entry]

        package init(language: String?, cues: [Entry]) {
            self.language = language
            self.cues = cues
        }

        /// Adds later cues. One that goes on from the last becomes a part of it.
        package mutating func goOn(with later: [Entry]) {
            guard let last = cues.last, let next = later.first, next.text == last.text,
                next.span.lowerBound == last.span.upperBound
            else {
                cues += later
                return
            }
            cues[cues.count - 1] = Entry(span: last.span.joined(with: next.span), text: last.text)
            cues += later.dropFirst()
        }
    }

    /// By FFmpeg's names, such as `title`.
    package var metadata: [String: String] = [:]
    /// In order.
    package var chapters: [Entry] = []
    package var subtitles: [SubtitleTrack] = []

    package init() {}

    /// What lies within a span, timed from its start.
    package func part(_ span: Range<Rational>) -> Annotations {
        var part = self
        part.chapters = chapters.part(span)
        for index in subtitles.indices {
            part.subtitles[index].cues = subtitles[index].cues.part(span)
        }
        return part
    }
}

extension [Annotations.Entry] {
    /// Files count in milliseconds, so what is shorter is left out.
    fileprivate func part(_ span: Range<Rational>) -> [Element] {
        compactMap { entry in
            let kept = entry.span.clamped(to: span)
            let moved = kept.lowerBound - span.lowerBound..<kept.upperBound - span.lowerBound
            return kept.length < Rational(1, 1000) ? nil : Element(span: moved, text: entry.text)
        }
    }
}
