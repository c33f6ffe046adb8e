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
        /// It is applied first, and then come the effects, the gains and the pans.
        package var loudness: Loudness?
        package var effects: [SoundEffect] = []
        /// Factors that multiply: its volume, its fades, and those of the groups around it as far as its bus.
        package var gains: [Curve<Double>] = []
        /// Likewise. Each is from −1 to 1.
        package var pans: [Curve<Double>] = []
        package var duck: Duck?
        /// The bus that it goes into. Nil is the output.
        package var bus: Int?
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
        package func gain(at time: Rational) -> Double { gains.product(at: time) }
    }

    /// A group that has effects. Its tracks and inner buses are summed, and then pass those.
    package struct Bus: Hashable, Encodable, Sendable {
        package var span: Range<Rational>
        /// The span of the whole group, if this is a part of it. Parts that meet are one bus.
        package var whole: Range<Rational>
        package var effects: [SoundEffect]
        /// These three apply after the effects, and are as a track's.
        package var gains: [Curve<Double>] = []
        package var pans: [Curve<Double>] = []
        package var duck: Duck?
        /// The bus that it goes into, which comes earlier in the list. Nil is the output.
        package var bus: Int?

        package init(span: Range<Rational>, effects: [SoundEffect]) {
            self.span = span
            whole = span
            self.effects = effects
        }
    }

    /// The gain that brings the sum of some of a file's tracks, over some of its seconds, to a loudness.
    package struct Loudness: Hashable, Encodable, Sendable {
        /// In LUFS.
        package let target: Double
        package let tracks: [Int]
        package let times: Range<Rational>

        package init(target: Double, tracks: [Int], times: Range<Rational>) {
            self.target = target
            self.tracks = tracks
            self.times = times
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

    package var buses: [Bus]

    package init(tracks: [Track], buses: [Bus] = []) {
        self.buses = buses
        self.tracks = tracks
    }
}

extension Curve<Double> {
    package var isAlwaysZero: Bool { isConstant && value(at: 0) <= 0 }
}

extension [Curve<Double>] {
    /// For gains.
    package func product(at time: Rational) -> Double {
        reduce(1) { Swift.min($0 * Swift.max(0, $1.value(at: time)), MixPlan.Track.loudest) }
    }

    /// For pans: the gains of left and right. Each turns the far channel down, and leaves the near one.
    package func balance(at time: Rational) -> SIMD2<Double> {
        reduce(.one) { $0 * (1 + SIMD2(-1, 1) * $1.value(at: time)).clamped(lowerBound: .zero, upperBound: .one) }
    }
}
