import BipackCore

extension ValueFormat<SoundEffect> {
    static let soundEffect = ValueFormat(
        allowed: "a sound effect", schema: .typed(SoundEffectSettings.kinds.map { ($0.name, Key.schema(of: $0.keys)) })
    ) { node in
        let kinds = SoundEffectSettings.kinds
        guard let type = node.type(of: "a sound effect", .choice(kinds.map(\.name))),
            let kind = kinds.first(where: { $0.name == type })
        else { return nil }
        return node.object("the \(type) effect", keys: kind.keys, into: SoundEffectSettings()).map(kind.make)
    }
}

extension SoundEffect {
    /// Those that any of them has.
    package static var allKeys: [KeyFacts] {
        SoundEffectSettings.kinds.flatMap(\.keys).compactMap(\.facts).eachNameOnce
    }

    package static var kinds: [(name: String, keys: [KeyFacts])] {
        SoundEffectSettings.kinds.map { ($0.name, $0.keys.facts(defaults: SoundEffectSettings())) }
    }
}

extension ValueFormat<Double> {
    /// In LUFS.
    package static let loudness = number(-70...0)
}

/// The keys of all sound effects, with their defaults.
private struct SoundEffectSettings: Sendable {
    struct Kind: Sendable {
        let name: String
        let keys: [Key<SoundEffectSettings>]
        let make: @Sendable (SoundEffectSettings) -> SoundEffect

        init(
            _ name: String, _ own: [Key<SoundEffectSettings>],
            make: @escaping @Sendable (SoundEffectSettings) -> SoundEffect
        ) {
            self.name = name
            self.make = make
            keys = [Key("type", schema: ["type": "string"])] + own
        }
    }

    static let kinds = [
        Kind("highpass", [frequencyKey]) { .highpass(frequency: $0.frequency) },
        Kind("lowpass", [frequencyKey]) { .lowpass(frequency: $0.frequency) },
        Kind(
            "equalizer",
            [
                frequencyKey,
                Key("gain", .number(-40...40), \.gain)
                    .about("By how many decibels an equalizer raises its band.").required,
                Key("q", .number(0.1...30), \.q)
                    .about("How narrow an equalizer's band is."),
            ]
        ) {
            .equalizer(frequency: $0.frequency, gain: $0.gain, q: $0.q)
        },
        Kind("compressor", compressorKeys) {
            .compressor(
                threshold: $0.threshold, ratio: $0.ratio, attack: $0.attack, release: $0.release, makeup: $0.makeup)
        },
        Kind(
            "denoise",
            [
                Key("amount", .number(0...1), \.amount)
                    .about("How much steady hiss is taken off, from 0 to 1.")
            ]
        ) { .denoise(amount: $0.amount) },
    ]

    private static let frequencyKey = Key<Self>("frequency", .number(10...24_000), \.frequency)
        .about("In hertz.").required
    private static let compressorKeys: [Key<Self>] = [
        Key("threshold", .number(-60...0), \.threshold)
            .about("The level in decibels above which a compressor lowers the sound."),
        Key("ratio", .number(1...20), \.ratio)
            .about("By how much a compressor lowers it."),
        Key("attack", seconds(upTo: 2), \.attack)
            .about("The seconds that a compressor takes to begin."),
        Key("release", seconds(upTo: 9), \.release)
            .about("The seconds that a compressor takes to let go."),
        Key("makeup", .number(0...36), \.makeup)
            .about("The decibels that a compressor then raises all by."),
    ]

    var frequency = 0.0
    var gain = 0.0
    var q = 1.0
    var threshold = -18.0
    var ratio = 4.0
    var attack = 0.02
    var release = 0.25
    var makeup = 0.0
    var amount = 0.5

    /// FFmpeg takes no less than a hundredth of a millisecond.
    private static func seconds(upTo longest: Double) -> ValueFormat<Double> {
        ValueFormat("seconds from 0 to \(longest.short), such as 0.02 for 20 ms", schema: .number(in: 0...longest)) {
            json in
            json.number(in: 0...longest).map { max($0, 2e-5) }
        }
    }
}
