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
        var spans: [TextSpan] = []
        var style = TextStyle()
        var appearance = Appearance()
    }

    package struct Subtitles: Hashable, Sendable {
        struct Cue: Hashable, Sendable {
            var text = ""
            var start = Time.zero
            var end = Time.zero
        }

        struct Correction: Hashable, Sendable {
            var time = Time.zero
            var word = ""
            var text = ""
        }

        enum Tags: String, CaseIterable, Sendable {
            case ignore, obey
        }

        /// Nil if it has cues of its own.
        var src: String?
        var cues: [Cue] = []
        var corrections: [Correction] = []
        var sourceStart = Time.zero
        /// The media file to whose time the cues belong.
        var follows: String?
        var maxWords: Int?
        var highlight: Highlight?
        var tags = Tags.ignore
        /// If not, it becomes a subtitle track.
        var isBurned = true
        var language: String?
        var style = TextStyle(stroke: Stroke())
        var appearance = Appearance(position: .aligned([0.5, 1]), margin: LengthPair(undirected: .share(0.05)))
    }

    package struct Adjustment: Hashable, Sendable {
        var effects: [EffectUse] = []
        var matte: MatteLayer?
        var mask: AnimatedMask?
        var opacity = Animated.constant(1.0)
    }

    package struct Group: Hashable, Sendable {
        /// Whether its layers play one after another.
        let isSequence: Bool
        var layers: [Layer] = []
        /// Nil is the parent's.
        var canvas: LengthPair?
        var layout: Layout?
        var background: AnimatedPaint?
        var sound = Sound()
        var appearance = Appearance()
    }

    /// How the layers of a group stand one after another.
    struct Layout: Hashable, Sendable {
        enum Direction: String, CaseIterable, Sendable {
            case column, row
        }

        enum Alignment: String, CaseIterable, Sendable {
            case start, center, end
        }

        var direction = Direction.column
        var gap = Length.zero
        var alignment = Alignment.center
        var padding = LengthPair.zero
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
        /// How much of that stretch counts as played when the layer begins.
        var sourceOffset = Time.zero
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
