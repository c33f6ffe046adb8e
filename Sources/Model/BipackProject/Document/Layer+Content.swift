import BipackCore
import BipackPlan

/// What each kind of layer holds, with the defaults of its keys.
extension Layer {
    package struct Video: Hashable, Sendable {
        var clip = Clip()
        var sound = Sound()
        var appearance = Appearance()
    }

    package struct Image: Hashable, Sendable {
        var src = ""
        /// Whether an animated one starts again at its end.
        var loops = true
        var appearance = Appearance()
    }

    package struct Audio: Hashable, Sendable {
        var clip = Clip()
        var sound = Sound()
    }

    package struct Solid: Hashable, Sendable {
        var color = AnimatedPaint.color(.constant(.black))
        var appearance = Appearance()
    }

    package struct Text: Hashable, Sendable {
        var words = ""
        var style = TextStyle()
        var appearance = Appearance()
    }

    package struct Subtitles: Hashable, Sendable {
        var src = ""
        var sourceStart = Time.zero
        /// If not, it becomes a subtitle track.
        var isBurned = true
        var language: String?
        var style = TextStyle(stroke: Stroke())
        var appearance = Appearance(position: .aligned([0.5, 1]), margin: LengthPair(undirected: .share(0.05)))
    }

    package struct Adjustment: Hashable, Sendable {
        var effects: [EffectUse] = []
        var matte: MatteLayer?
        var opacity = Animated.constant(1.0)
    }

    package struct Group: Hashable, Sendable {
        /// Whether its layers play one after another.
        let isSequence: Bool
        var layers: [Layer] = []
        /// Nil is the parent's.
        var canvas: LengthPair?
        var sound = Sound()
        var appearance = Appearance()
    }

    package struct Custom: Hashable, Sendable {
        var code = CustomUse()
        var appearance = Appearance()
    }

    /// The stretch of a file that a video or audio layer plays.
    struct Clip: Hashable, Sendable {
        var src = ""
        var sourceStart = Time.zero
        var sourceEnd: Time?
        var speed = Speed.constant(1)
        var isReversed = false
        /// The rate of a run of numbered pictures, whose `src` has a place for the number.
        var numberedRate: FrameRate?
        var loops = false
        /// Nil is the file's default track.
        var audioTrack: AudioTrack?
        /// In LUFS.
        var loudness: Double?
    }

    enum Speed: Hashable, Sendable {
        case constant(Rational)
        case ramp(Animated<Double>)
    }

    enum AudioTrack: Hashable, Sendable {
        case number(Int)
        case all
    }

    struct Sound: Hashable, Sendable {
        var volume = Animated.constant(1.0)
        var pan = Animated.constant(0.0)
        var duck: MixPlan.Duck?
        var effects: [SoundEffect] = []
    }
}
