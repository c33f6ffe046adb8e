import BipackCore

extension Shape<Layer> {
    static let layer = Shape(allowed: "a layer") { node in
        guard let kind = node.type(of: "a layer", Shape<Layer.Kind>.cases) else { return nil }
        if node.json["duration"] != nil, node.json["end"] != nil {
            node.report("is given as well as duration", at: "end", advice: "give one of the two")
        }
        let article = "aeiou".contains(kind.rawValue.prefix(1)) ? "an" : "a"
        return node.object("\(article) \(kind) layer", keys: kind.keys, into: Layer(kind: kind, path: node.path))
    }
}

extension Layer.Kind {
    var keys: [Key<Layer>] {
        switch self {
        case .video: Self.common + Self.clip + Self.picture
        case .audio: Self.common + Self.clip
        case .image: Self.common + [Self.source] + Self.picture
        case .color: Self.common + [Key("color", .color, \.color).required] + Self.picture
        }
    }

    private static let common: [Key<Layer>] = [
        Key("type", .ignored) { _, _ in },
        Key("id", .text, \.id),
        Key("enabled", .flag, \.isEnabled),
        Key("start", .moment, \.start),
        Key("duration", .time, \.duration),
        Key("end", .moment, \.end),
    ]

    private static let source = Key<Layer>("src", .fileName, \.src).required

    private static let clip: [Key<Layer>] = [
        source,
        Key("sourceStart", .time, \.sourceStart),
        Key("sourceEnd", .time, \.sourceEnd),
        Key("volume", .number(0 ... .infinity), \.volume),
    ]

    private static let picture: [Key<Layer>] = [
        Key("matte", .matte, \.matte),
        Key("size", .box, \.size),
        Key("fit", Shape<Fit>.cases, \.fit),
        Key("anchor", .unitPoint, \.anchor),
        Key("position", .position, \.position),
        Key("margin", .lengthOrPair, \.margin),
        Key("opacity", .number(0...1), \.opacity),
        Key("effects", Shape.effect.list(of: "effects"), \.effects),
    ]
}

extension Shape<MatteSource> {
    private static let keys: [Key<MatteSource>] = [
        Key("src", .fileName, \.src).required,
        Key("channel", .cases, \.channel),
        Key("invert", .flag, \.isInverted),
        Key("premultiplied", .flag, \.isPremultiplied),
    ]

    fileprivate static let matte = Shape(allowed: "a matte") { $0.object("a matte", keys: keys, into: MatteSource()) }
}
