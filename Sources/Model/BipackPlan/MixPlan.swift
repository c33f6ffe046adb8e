import BipackCore

/// All the sound of a project as a plain value: which stretch of which file plays when, and how loud.
package struct MixPlan: Hashable, Encodable, Sendable {
    package struct Track: Hashable, Encodable, Sendable {
        /// Far past any real gain or signal, and small enough that no sum overflows.
        package static let loudest = 1e9

        package var file: String
        /// Which of the file's sound tracks it is.
        package var number = 0
        /// When it plays, in the project's seconds.
        package var span: Range<Rational>
        /// From the time since the start of the span to the file's. At any speed the pitch is kept.
        package var timeMap = TimeMap()
        /// Factors that multiply: its volume, its fades, and those of the groups around it.
        package var gains: [Curve<Double>] = []
        package var duck: Duck?
        /// The ids of its layer and of the groups around it.
        package var ids: Set<String> = []
        /// Whether the span begins or ends in the middle of the sound, where a hard cut would click.
        package var softensStart = false
        package var softensEnd = false
        /// Whether the seam of its loop cuts into the sound. A whole file may have been made to loop, and is left alone.
        package var softensLoopSeam = false

        package init(file: String, span: Range<Rational>) {
            self.file = file
            self.span = span
        }

        /// The product of its factors at a time of the project.
        package func gain(at time: Rational) -> Double {
            gains.reduce(1) { min($0 * max(0, $1.value(at: time)), Self.loudest) }
        }
    }

    /// A factor that applies while other tracks are heard.
    package struct Duck: Hashable, Encodable, Sendable {
        package var gain: Double
        /// The ids that are listened to; nil for all tracks that do not duck.
        package var under: Set<String>?

        package init(gain: Double, under: Set<String>? = nil) {
            self.gain = gain
            self.under = under
        }
    }

    package var tracks: [Track]

    package init(tracks: [Track]) {
        self.tracks = tracks
    }
}

extension Curve<Double> {
    package var isAlwaysZero: Bool { isConstant && value(at: 0) <= 0 }
}
