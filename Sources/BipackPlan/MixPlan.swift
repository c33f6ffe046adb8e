import BipackCore

/// All the sound of a project as a plain value: which stretch of which file plays when, and how loud.
package struct MixPlan: Hashable, Sendable {
    package struct Track: Hashable, Sendable {
        package var file: String
        /// When it plays, in the project's seconds.
        package var span: Range<Rational>
        /// The file's time at the start of the span.
        package var sourceStart: Rational
        package var gain: Double
        /// Whether the span begins or ends in the middle of the sound, where a hard cut would click.
        package var softensStart: Bool
        package var softensEnd: Bool

        package init(
            file: String, span: Range<Rational>, sourceStart: Rational = 0, gain: Double = 1,
            softensStart: Bool = false, softensEnd: Bool = false
        ) {
            self.file = file
            self.span = span
            self.sourceStart = sourceStart
            self.gain = gain
            self.softensStart = softensStart
            self.softensEnd = softensEnd
        }
    }

    package var tracks: [Track]

    package init(tracks: [Track]) {
        self.tracks = tracks
    }
}
