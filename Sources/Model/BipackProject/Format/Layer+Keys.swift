import BipackCore
import BipackPlan

/// The keys of each kind of layer. Their order is that of the schema, and of the lists in messages.
extension Layer.Kind {
    var format: LayerFormat {
        switch self {
        case .video: Self.videoFormat
        case .image: Self.imageFormat
        case .audio: Self.audioFormat
        case .color: Self.solidFormat
        case .shape: Self.shapeFormat
        case .text: Self.textFormat
        case .subtitles: Self.subtitlesFormat
        case .adjustment: Self.adjustmentFormat
        case .group: Self.groupFormat
        case .sequence: Self.sequenceFormat
        case .custom: Self.customFormat
        }
    }

    private static let videoFormat = LayerFormat(
        Layer.Content.video, defaults: Layer.Video(),
        keys: [
            Layer.Clip.keys.inside(\.clip),
            [Key("numbered", .numbered, \.clip.numberedRate)],
            Layer.Sound.keys.inside(\.sound),
            Appearance.keysWithBox.inside(\.appearance),
        ])

    private static let imageFormat = LayerFormat(
        Layer.Content.image, defaults: Layer.Image(),
        keys: [
            [Key("src", .fileName, \.src).required, Key("loop", .flag, \.loops)],
            Appearance.keysWithBox.inside(\.appearance),
        ])

    private static let audioFormat = LayerFormat(
        Layer.Content.audio, defaults: Layer.Audio(),
        keys: [Layer.Clip.keys.inside(\.clip), Layer.Sound.keys.inside(\.sound)])

    private static let solidFormat = LayerFormat(
        Layer.Content.solid, defaults: Layer.Solid(),
        keys: [
            [Key("color", .paint, \.color).required], Appearance.keysWithBox.inside(\.appearance),
        ])

    private static let shapeFormat = LayerFormat(
        Layer.Content.shape, defaults: Layer.Shape(),
        keys: [Layer.Shape.keys, Appearance.keysWithBox.inside(\.appearance)])

    private static let textFormat = LayerFormat(
        Layer.Content.text, defaults: Layer.Text(),
        keys: [
            [Key("text", .richText, \.spans).required],
            TextStyle.keys.inside(\.style),
            Appearance.keys.inside(\.appearance),
        ])

    private static let subtitlesFormat = LayerFormat(
        Layer.Content.subtitles, defaults: Layer.Subtitles(),
        keys: [
            Layer.Subtitles.keys,
            TextStyle.keys.inside(\.style),
            Appearance.keys.inside(\.appearance),
        ])

    private static let adjustmentFormat = LayerFormat(
        Layer.Content.adjustment, defaults: Layer.Adjustment(),
        keys: [
            [
                Key("effects", .effects, \.effects), Key("matte", .layerMatte) { $0.matte = $1.ofLayer },
                Key("opacity", .opacity, \.opacity),
            ]
        ])

    private static let groupFormat = format(ofGroup: Layer.Group(isSequence: false))
    private static let sequenceFormat = format(ofGroup: Layer.Group(isSequence: true))

    private static let customFormat = LayerFormat(
        Layer.Content.custom, defaults: Layer.Custom(),
        keys: [CustomUse.keys.inside(\.code), Appearance.keysWithBox.inside(\.appearance)])

    private static func format(ofGroup defaults: Layer.Group) -> LayerFormat {
        // `Layer.read` reads `layers` and `defaults`, since they depend on each other.
        let own: [Key<Layer.Group>] = [
            Key("layers", schema: ["type": "array", "items": .defined("child")], allowed: "a list of layers").required,
            Key("canvas", .size, \.canvas),
            Key("defaults", schema: .defined("child")),
            Key("background", .paint, \.background).whenAbsent("transparent"),
        ]
        let layout: [Key<Layer.Group>] = defaults.isSequence ? [] : [Key("layout", .layout, \.layout)]
        return LayerFormat(
            Layer.Content.group, defaults: defaults, duration: .extent,
            keys: [own, layout, Layer.Sound.keys.inside(\.sound), Appearance.keysWithBox.inside(\.appearance)])
    }
}

extension Layer {
    /// Those of every kind.
    static func keys(duration: ValueFormat<Extent>) -> [Key<Layer>] {
        [
            Key("type", schema: ["type": "string"]),
            Key("id", .text, \.id),
            Key("enabled", .flag, \.isEnabled),
            Key("start", .instant, \.start),
            Key("duration", duration, \.duration),
            Key("end", .instant, \.end),
            Key("fadeIn", .layerTime, \.fadeIn),
            Key("fadeOut", .layerTime, \.fadeOut),
            Key("transition", .transition, \.transition),
            // `VariableFiller` acts on these three.
            Key("if", schema: [:]),
            Key("each", schema: ["type": ["string", "array"]]),
            Key("as", schema: ["type": "string"]),
        ]
    }
}

extension Layer.Clip {
    fileprivate static let keys: [Key<Self>] = [
        Key("src", .fileName, \.src).required,
        Key("sourceStart", .time, \.sourceStart),
        Key("sourceEnd", .time, \.sourceEnd),
        Key("speed", .speed, \.speed),
        Key("reverse", .flag, \.isReversed),
        Key("loop", .flag, \.loops),
        Key("audioTrack", .audioTrack, \.audioTrack),
        Key("loudness", .loudness, \.loudness),
    ]
}

extension Layer.Sound {
    private static let gain = ValueFormat(
        "a factor from 0 to 1000000, such as 0.5 for −6 dB", schema: .number(in: 0...1e6)
    ) {
        $0.number(in: 0...1e6)
    }

    fileprivate static let keys: [Key<Self>] = [
        Key("volume", gain.animated, \.volume),
        Key("pan", ValueFormat<Double>.number(-1...1).animated, \.pan),
        Key("duck", .duck, \.duck).whenAbsent(JSON(1)),
        Key(
            "audioEffects",
            ValueFormat<SoundEffect>.soundEffect.list(of: "sound effects", count: 0...Limits.soundEffects), \.effects
        ).whenAbsent([]),
    ]
}

extension Appearance {
    fileprivate static let keys: [Key<Self>] = [
        Key("matte", .matte) { appearance, matte in
            appearance.matte = matte.ofFile
            appearance.layerMatte = matte.ofLayer
        },
        Key("mask", .mask, \.mask),
        Key("crop", .crop, \.crop),
        Key("flip", ValueFormat<Flip>.cases, \.flip),
        Key("zoom", ValueFormat.number(1...10_000).animated, \.zoom),
        Key("focus", ValueFormat.unitPoint.animated, \.focus),
        Key("cornerRadius", ValueFormat<Length>.length.animated, \.cornerRadius),
        Key("effects", .effects, \.effects),
        Key("anchor", .unitPoint, \.anchor),
        Key("scale", ValueFormat.scale.animated, \.scale),
        Key("rotation", ValueFormat.angle.animated, \.rotation),
        Key("position", .position, \.position),
        Key("margin", .lengthOrPair(isSigned: true), \.margin),
        Key("offset", ValueFormat.point.animated, \.offset),
        Key("corners", .corners, \.corners),
        Key("motionBlur", .shutterAngle, \.motionBlur).whenAbsent(JSON(0)),
        Key("lightWrap", .lightWrap, \.lightWrap).whenAbsent(.bool(false)),
        Key("opacity", .opacity, \.opacity),
        Key("blendMode", .choice(among: BlendMode.allCases.filter { $0 != .plus }), \.blendMode),
    ]

    /// For a picture that is fitted into a box.
    fileprivate static let keysWithBox =
        keys + [
            Key("size", .box, \.size),
            Key("fit", ValueFormat<Fit>.cases, \.fit).whenAbsent(.string(Fit.contain.rawValue)),
            Key("backdrop", ValueFormat<Backdrop>.cases, \.backdrop).whenAbsent(.string(Backdrop.none.rawValue)),
        ]
}

extension ValueFormat<[EffectUse]> {
    fileprivate static let effects = ValueFormat<EffectUse>.effect.list(of: "effects", count: 0...Limits.effectsInARow)
}

extension ValueFormat<Animated<Double>> {
    fileprivate static let opacity = ValueFormat<Double>.number(0...1).animated
}
