import BipackCore
import BipackPlan

extension Layer {
    /// What a layer takes from the group or sequence that it stands in.
    struct Surroundings {
        var defaults: Node?
        var isSequence = false
        var depth = 1
    }

    static func list(_ node: Node, in surroundings: Surroundings = Surroundings()) -> [Layer] {
        guard let elements = node.elements else { return node.refuse(allowed: "a list of layers") ?? [] }
        node.log.layerCount += elements.count
        guard node.log.layerCount <= Limits.layers, surroundings.depth <= Limits.nesting else {
            node.report("is past the limit of \(Limits.layers) layers, nested \(Limits.nesting) deep")
            return []
        }
        return elements.compactMap { read($0, in: surroundings) }
    }

    private static func read(_ node: Node, in surroundings: Surroundings) -> Layer? {
        guard let kind = node.type(of: "a layer", Shape<Kind>.cases, inherited: surroundings.defaults?["type"]) else {
            return nil
        }
        let hasOwnEnd = node["duration"] != nil || node["end"] != nil
        let inherited = { (key: String) in
            hasOwnEnd && ["duration", "end"].contains(key) ? nil : surroundings.defaults?[key]
        }
        let what = "\("aeiou".contains(kind.rawValue.prefix(1)) ? "an" : "a") \(kind) layer"
        guard
            var layer = node.object(
                what, keys: kind.keys, into: Layer(kind: kind, path: node.path), inherited: inherited)
        else { return nil }

        if layer.duration != nil, layer.end != nil {
            node.report("is given as well as duration", at: "end", advice: "give one of the two")
        }
        if !surroundings.isSequence, node["transition"] != nil {
            node.report("is only for the layers of a sequence", at: "transition")
        }
        if kind == .group || kind == .sequence, let children = node["layers"] ?? inherited("layers") {
            let defaults = node["defaults"] ?? inherited("defaults")
            _ = defaults?.object("a layer", keys: Kind.everyKey, into: ())
            layer.layers = list(
                children,
                in: Surroundings(defaults: defaults, isSequence: kind == .sequence, depth: surroundings.depth + 1))
        }
        return layer
    }

    /// - Parameter isChild: Whether it stands in a group, whose `defaults` may give it any key.
    static func schema(isChild: Bool) -> JSON {
        let cases = Kind.allCases.map { kind in
            var schema = Key.schema(of: kind.keys.filter { isChild || $0.name != "transition" })
            schema["required"] = isChild ? nil : schema["required"]
            return (kind.rawValue, schema)
        }
        return .typed(cases, isTypeRequired: !isChild)
    }
}

extension Layer.Kind {
    var keys: [Key<Layer>] { Self.tables[self] ?? [] }

    fileprivate static let everyKey: [Key<Void>] = Set(allCases.flatMap(\.keys).map(\.name)).sorted().map {
        Key($0, schema: [:])
    }

    private static let tables: [Layer.Kind: [Key<Layer>]] = [
        .video: common() + clip + sound + picture + fitting,
        .image: common() + [source, loop] + picture + fitting,
        .audio: common() + clip + sound,
        .color: common() + [Key("color", Shape.color.animated, \.color).required] + picture + fitting,
        .text: common() + [Key("text", .words, \.text.words).required] + style + picture,
        .subtitles: common() + [source, sourceStart] + style + picture,
        .custom: common() + CustomUse.keys(\Layer.custom) + picture + fitting,
        .adjustment: common() + [effects, opacity],
        .group: common(duration: .extent) + children + sound + picture + fitting,
        .sequence: common(duration: .extent) + children + sound + picture + fitting,
    ]

    private static func common(duration: Shape<Extent> = Shape.time.map(Extent.time)) -> [Key<Layer>] {
        [
            Key("type", schema: ["type": "string"]),
            Key("id", .text, \.id),
            Key("enabled", .flag, \.isEnabled),
            Key("start", .moment, \.start),
            Key("duration", duration, \.duration),
            Key("end", .moment, \.end),
            Key("fadeIn", .layerTime, \.fadeIn),
            Key("fadeOut", .layerTime, \.fadeOut),
            Key("transition", .transition, \.transition),
        ]
    }

    private static let source = Key<Layer>("src", .fileName, \.src).required
    private static let sourceStart = Key<Layer>("sourceStart", .time, \.sourceStart)
    private static let loop = Key<Layer>("loop", .flag, \.loops)
    private static let effects = Key<Layer>(
        "effects", Shape.effect.list(of: "effects", count: 0...Limits.effectsInARow), \.picture.effects)
    private static let opacity = Key<Layer>("opacity", Shape.number(0...1).animated, \.picture.opacity)

    private static let clip = [
        source, sourceStart, Key("sourceEnd", .time, \.sourceEnd), Key("speed", .speed, \.speed), loop,
    ]

    private static let gain = Shape("a factor from 0 to 1000000, such as 0.5 for −6 dB", schema: .number(in: 0...1e6)) {
        $0.number(in: 0...1e6)
    }

    private static let sound: [Key<Layer>] = [
        Key("volume", gain.animated, \.volume),
        Key("duck", .duck, \.duck),
    ]

    private static let children: [Key<Layer>] = [
        Key("layers", schema: ["type": "array", "items": .defined("child")], allowed: "a list of layers").required,
        Key("canvas", .size, \.canvas),
        Key("defaults", schema: .defined("child")),
    ]

    private static let fitting: [Key<Layer>] = [
        Key("size", .box, \.picture.size), Key("fit", Shape<Fit>.cases, \.picture.fit),
    ]

    private static let picture: [Key<Layer>] = [
        Key("matte", .matte, \.picture.matte),
        Key("mask", .mask, \.picture.mask),
        Key("crop", .crop, \.picture.crop),
        Key("flip", Shape<Flip>.cases, \.picture.flip),
        Key("zoom", Shape.number(1...10_000).animated, \.picture.zoom),
        Key("focus", Shape.unitPoint.animated, \.picture.focus),
        Key("cornerRadius", Shape<Length>.length.animated, \.picture.cornerRadius),
        effects,
        Key("anchor", .unitPoint, \.picture.anchor),
        Key("scale", Shape.scale.animated, \.picture.scale),
        Key("rotation", Shape.anyNumber.animated, \.picture.rotation),
        Key("position", .position, \.picture.position),
        Key("margin", .lengthOrPair(isSigned: true), \.picture.margin),
        Key("offset", Shape.point.animated, \.picture.offset),
        opacity,
        Key("blendMode", .choice(among: BlendMode.allCases.filter { $0 != .join }), \.picture.blendMode),
    ]

    private static let style: [Key<Layer>] = [
        Key("font", .fileName, \.text.font),
        Key("fontSize", .positiveLength, \.text.fontSize),
        Key("weight", .whole(1...1000), \.text.weight),
        Key("italic", .flag, \.text.isItalic),
        Key("color", .color, \.text.color),
        Key("align", .cases, \.text.alignment),
        Key("maxWidth", .positiveLength, \.text.maxWidth),
        Key("maxLines", .whole(1...10_000), \.text.maxLines),
        Key("lineHeight", .number(0.1...10), \.text.lineHeight),
        Key("stroke", .stroke, \.text.stroke),
        Key("background", .color, \.text.background),
        Key("padding", .lengthOrPair(isSigned: false), \.text.padding),
    ]
}
