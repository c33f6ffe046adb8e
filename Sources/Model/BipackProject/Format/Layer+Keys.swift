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
            [
                Key("numbered", .numbered, \.clip.numberedRate)
                    .about("Makes one clip of the pictures that a name such as shots/%04d.png stands for.")
            ],
            Layer.Sound.keys.inside(\.sound),
            Appearance.keysWithBox.inside(\.appearance),
        ])

    private static let imageFormat = LayerFormat(
        Layer.Content.image, defaults: Layer.Image(),
        keys: [
            [
                Key("src", .fileName, \.src)
                    .about("The file's plain name, relative to the project's folder.").required,
                Key("loop", .flag, \.loops)
                    .about("Whether an animation starts again at its end. If not, it holds its last frame."),
            ],
            Appearance.keysWithBox.inside(\.appearance),
        ])

    private static let audioFormat = LayerFormat(
        Layer.Content.audio, defaults: Layer.Audio(),
        keys: [Layer.Clip.keys.inside(\.clip), Layer.Sound.keys.inside(\.sound)])

    private static let solidFormat = LayerFormat(
        Layer.Content.solid, defaults: Layer.Solid(),
        keys: [
            [
                Key("color", .paint, \.color)
                    .about("What fills its box.").required
            ], Appearance.keysWithBox.inside(\.appearance),
        ])

    private static let shapeFormat = LayerFormat(
        Layer.Content.shape, defaults: Layer.Shape(),
        keys: [Layer.Shape.keys, Appearance.keysWithBox.inside(\.appearance)])

    private static let textFormat = LayerFormat(
        Layer.Content.text, defaults: Layer.Text(),
        keys: [
            [
                Key("text", .richText, \.spans)
                    .about("Plain words, or spans with styles of their own. It is never markup.").required
            ],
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
                Key("effects", .effects, \.effects)
                    .about("Its effects, in the order in which they act."),
                Key("matte", .layerMatte) { $0.matte = $1.ofLayer }
                    .about("The layer that says where its effects act."),
                Key("mask", .mask, \.mask)
                    .about("An outline that its effects act inside, in the canvas's pixels or percent."),
                Key("opacity", .opacity, \.opacity)
                    .about("How strongly its effects show, from 0 to 1."),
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
            Key("canvas", .size, \.canvas)
                .about("The size of its canvas, which is otherwise its parent's."),
            Key("defaults", ValueFormat(allowed: "anything", schema: .defined("child")) { _ in () }.holding(.layer)) {
                _, _ in
            }
            .about("Keys for each of its layers that lacks them and can have them."),
            Key("background", .paint, \.background)
                .about("A paint behind its layers, which cornerRadius cuts too.").whenAbsent("transparent"),
        ]
        let layout: [Key<Layer.Group>] =
            defaults.isSequence
            ? []
            : [
                Key("layout", .layout, \.layout)
                    .about("Stands its layers one after another, and makes its picture just large enough.")
            ]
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
            Key("id", .text, \.id)
                .about("Its name, which is unique in the project."),
            Key("enabled", .flag, \.isEnabled)
                .about("False leaves it out, as if it were not in the project."),
            Key("start", .instant, \.start)
                .about("From its parent's start or, in a sequence, from the end of the layer before."),
            Key("duration", duration, \.duration)
                .about("How long it lasts, in place of an end."),
            Key("end", .instant, \.end)
                .about("When it ends, in place of a duration."),
            Key("part", .part, \.part)
                .about("Makes it a part of a longer layer, whose clock its keyframes, effects and layers keep."),
            Key("fadeIn", .fade, \.fadeIn)
                .about("Fades its picture and sound in."),
            Key("fadeOut", .fade, \.fadeOut)
                .about("Fades its picture and sound out."),
            Key("transition", .transitionOrNone) { $0.transition = $1 }
                .about("In a sequence: how it takes over from the layer before."),
            // `VariableFiller` acts on these three.
            Key("if", schema: [:]),
            Key("each", schema: ["type": ["string", "array"]]),
            Key("as", schema: ["type": "string"]),
        ]
    }
}

extension Layer.Clip {
    fileprivate static let keys: [Key<Self>] = [
        Key("src", .fileName, \.src)
            .about("The file's plain name, relative to the project's folder.").required,
        Key("sourceStart", .time, \.sourceStart)
            .about("Where its stretch of the file starts."),
        Key("sourceEnd", .time, \.sourceEnd)
            .about("Where its stretch of the file ends."),
        Key("sourceOffset", .time, \.sourceOffset)
            .about("How much of its stretch counts as played when it starts, as for the rest of a loop."),
        Key("speed", .speed, \.speed)
            .about("A factor on its pace, which keeps the pitch. 0 is a freeze."),
        Key("reverse", .flag, \.isReversed)
            .about("Whether it plays its stretch from the last frame to the first."),
        Key("loop", .flag, \.loops)
            .about("Whether its stretch of the file repeats until the layer ends."),
        Key("audioTrack", .audioTrack, \.audioTrack)
            .about("Which of the file's sound tracks plays, or all of them."),
        Key("loudness", .loudness, \.loudness)
            .about("The LUFS that its stretch is brought to, before its effects and its volume."),
    ]
}

extension Layer.Sound {
    private static let gain = ValueFormat(
        "a factor from 0 to 1000000, such as 0.5 for −6 dB", schema: .number(in: 0...1e6)
    ) {
        $0.number(in: 0...1e6)
    }

    fileprivate static let keys: [Key<Self>] = [
        Key("volume", gain.animated, \.volume)
            .about("A linear gain. On a group it scales all that is inside."),
        Key("pan", ValueFormat<Double>.number(-1...1).animated, \.pan)
            .about("From −1, which silences the right channel, to 1, which silences the left."),
        Key("duck", .duck, \.duck)
            .about("Lowers it while other layers are heard.").whenAbsent(JSON(1)),
        Key(
            "audioEffects",
            ValueFormat<SoundEffect>.soundEffect.list(of: "sound effects", count: 0...Limits.soundEffects), \.effects
        )
        .about("Its sound effects, in order. On a group they act on the sum of all that is inside.").whenAbsent([]),
    ]
}

extension Appearance {
    fileprivate static let keys: [Key<Self>] = [
        Key("matte", .matte) { appearance, matte in
            appearance.matte = matte.ofFile
            appearance.layerMatte = matte.ofLayer
        }
        .about("A file or a layer that says where it shows."),
        Key("mask", .mask, \.mask)
            .about("Keeps the inside of an outline, in the source's pixels or percent."),
        Key("crop", .crop, \.crop)
            .about("The amounts that are cut off the source."),
        Key("flip", ValueFormat<Flip>.cases, \.flip)
            .about("Mirrors it in place."),
        Key("zoom", ValueFormat.number(1...10_000).animated, \.zoom)
            .about("Enlarges the content inside the picture, which keeps its size."),
        Key("focus", ValueFormat.unitPoint.animated, \.focus)
            .about("The point of the content, [0, 0] to [1, 1], that zooming and covering keep in the middle."),
        Key("cornerRadius", ValueFormat<Length>.length.animated, \.cornerRadius)
            .about("Rounds its corners."),
        Key("effects", .effects, \.effects)
            .about("Its effects, in the order in which they act."),
        Key("anchor", .unitPoint, \.anchor)
            .about("The pivot, and the point that sits at a point position: [0, 0] to [1, 1]."),
        Key("scale", ValueFormat.scale.animated, \.scale)
            .about("One factor, or one across and another down."),
        Key("rotation", ValueFormat.angle.animated, \.rotation)
            .about("In degrees, clockwise."),
        Key("position", .position, \.position)
            .about("A point of the canvas for its anchor, or a place against the canvas's edges."),
        Key("margin", .lengthOrPair(isSigned: true), \.margin)
            .about("Its distance from the edges of a named position."),
        Key("offset", ValueFormat.point.animated, \.offset)
            .about("Moves it from its position. Percentages are of its own size."),
        Key("corners", .corners, \.corners)
            .about("Maps it onto four points of the canvas, in place of its position, scale and rotation."),
        Key("motionBlur", .shutterAngle, \.motionBlur)
            .about("The shutter's angle, from 0 to 360, with which its movement is blurred.").whenAbsent(JSON(0)),
        Key("lightWrap", .lightWrap, \.lightWrap)
            .about("What lies below it, blurred, lights it just inside its edge.").whenAbsent(.bool(false)),
        Key("opacity", .opacity, \.opacity)
            .about("From 0 to 1."),
        Key("blendMode", .choice(among: BlendMode.allCases.filter { $0 != .plus }), \.blendMode)
            .about("How its colour meets what is below it."),
    ]

    /// For a picture that is fitted into a box.
    fileprivate static let keysWithBox =
        keys + [
            Key("size", .box, \.size)
                .about("The box that it is fitted into. One side may be auto."),
            Key("fit", ValueFormat<Fit>.cases, \.fit)
                .about("How it is fitted into its box.").whenAbsent(.string(Fit.contain.rawValue)),
            Key("backdrop", ValueFormat<Backdrop>.cases, \.backdrop)
                .about("What fills the rest of its box. On a group it acts on each layer inside.").whenAbsent(
                    .string(Backdrop.none.rawValue)),
        ]
}

extension ValueFormat<[EffectUse]> {
    fileprivate static let effects = ValueFormat<EffectUse>.effect.list(of: "effects", count: 0...Limits.effectsInARow)
}

extension ValueFormat<Animated<Double>> {
    fileprivate static let opacity = ValueFormat<Double>.number(0...1).animated
}
