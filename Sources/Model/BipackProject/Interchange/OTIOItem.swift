import BipackCore

/// A clip, a gap, a transition, a track or a stack of OpenTimelineIO. Its times are exact seconds.
struct OTIOItem {
    enum Content {
        case gap
        case clip(OTIOMedia)
        /// It takes no time, and reaches so far to each side of its cut.
        case transition(type: String, before: Rational, after: Rational)
        /// Its items play in turn. The kind is `Video` or `Audio`.
        case track(kind: String, [OTIOItem])
        /// Its items start together, and later ones lie on top.
        case stack([OTIOItem])
    }

    struct Marker {
        let title: String
        /// In the time of its item's source.
        let time: Rational
    }

    /// What a clip was when Bipack wrote it, by which a change in another program is known.
    struct Written: Equatable {
        let sourceStart: Rational
        let speed: Rational
        /// How long its layer plays before its cut.
        let head: Rational
        /// Whether its keys say how it plays its file, since a timeline cannot.
        let hasSourceTimes: Bool
    }

    static let dissolve = "SMPTE_Dissolve"

    var name = ""
    var content: Content
    /// The stretch of its media, or of its items, that it shows. Its length is that on the timeline, at any speed.
    var sourceRange: Range<Rational>?
    var isEnabled = true
    /// The product of its time warps. 0 is a freeze, and below 0 it plays backwards.
    var speed: Rational = 1
    /// The names of its other effects.
    var effects: [String] = []
    var markers: [Marker] = []
    /// The keys of the layer or the transition that Bipack wrote it from.
    var keys: JSON?
    var written: Written?
    /// That of its duration, as it was written.
    var rate: FrameRate?

    var children: [OTIOItem] {
        switch content {
        case .track(_, let items), .stack(let items): items
        case .gap, .clip, .transition: []
        }
    }

    var isTransition: Bool { if case .transition = content { true } else { false } }
    var isAudioTrack: Bool { if case .track("Audio", _) = content { true } else { false } }
    /// For messages.
    var label: String { name.isEmpty ? "one with no name" : JSON.string(name).excerpt }

    static func gap(_ length: Rational) -> OTIOItem { OTIOItem(content: .gap, sourceRange: 0..<length) }
}

/// What a clip plays.
struct OTIOMedia {
    enum Source {
        case missing
        case file(url: String)
        /// Numbered pictures.
        case pictures(Run)
        case generator(kind: String, parameters: JSON)
    }

    struct Run {
        let base, prefix, suffix: String
        let firstNumber, digits, step: Int
        let rate: FrameRate
    }

    var source: Source
    /// In the media's own timecode.
    var availableRange: Range<Rational>?
}

struct OTIOTimeline {
    /// What Bipack keeps in a timeline that it writes.
    struct Original {
        let project: JSON
        /// Absolute. The project's file names count from it.
        let folder: String
        /// Of the timeline's cut as it was written. It differs once another program has changed that.
        let digest: String
    }

    var name = ""
    /// Its first frame's timecode, and the rate that this is written in.
    var start: (time: Rational, rate: FrameRate?)?
    var stack: OTIOItem
    var original: Original?

    /// FNV-1a, which only has to notice an edit.
    var digest: String {
        let text = OTIOEncoder(rate: FrameRate(1)).json(of: stack).description
        return String(
            text.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }, radix: 16)
    }
}
