import BipackCore
import BipackPlan

/// The keys of a `matte`, which is a file or a layer.
struct MatteKeys: Sendable {
    fileprivate var src: String?
    fileprivate var layer: String?
    fileprivate var channel: Matte.Channel?
    fileprivate var isInverted = false
    fileprivate var isPremultiplied = false

    var ofFile: MatteSource? {
        src.map {
            MatteSource(src: $0, channel: channel ?? .luma, isInverted: isInverted, isPremultiplied: isPremultiplied)
        }
    }

    var ofLayer: MatteLayer? { layer.map { MatteLayer(id: $0, channel: channel ?? .alpha, isInverted: isInverted) } }
}

extension ValueFormat<MatteKeys> {
    private static let channel = Key<MatteKeys>("channel", ValueFormat<Matte.Channel>.cases, \.channel)
        .about("What is read of it.")
    private static let invert = Key<MatteKeys>("invert", .flag, \.isInverted)
        .about("Whether it hides where it would show.")

    static let layerMatte = ValueFormat(
        "a matte from a layer",
        keys: [
            Key("layer", .text, \.layer)
                .about("The id of a layer of the same parent, which is then not drawn itself.").required,
            channel.whenAbsent("alpha"), invert,
        ],
        start: MatteKeys())

    private static let fileMatte = ValueFormat(
        "a matte",
        keys: [
            Key("src", .fileName, \.src)
                .about("A video or picture that is stretched over the source and read at the same time.").required,
            channel.whenAbsent("luma"), invert,
            Key("premultiplied", .flag, \.isPremultiplied)
                .about("Whether the source was rendered over black."),
        ], start: MatteKeys())

    static let matte = ValueFormat(
        allowed: fileMatte.allowed, schema: .anyOf(fileMatte.schema, layerMatte.schema), traits: fileMatte.traits
    ) { node in
        let namesLayer = node.json.members?.contains { $0.key.nearest(in: ["layer"]) != nil } ?? false
        return (namesLayer ? layerMatte : fileMatte).read(node)
    }.holding(fileMatte.traits.type.or(layerMatte.traits.type))
}

extension ValueFormat<AnimatedMask> {
    static let mask: ValueFormat = ValueFormat(
        "a mask",
        keys: [
            Key("points", .points(atLeast: 3), \.points)
                .about("The corners of a polygon."),
            Key("center", ValueFormat<LengthPair>.point.animated, \.center)
                .about("The middle of an ellipse."),
            Key("radius", ValueFormat<LengthPair>.lengthOrPair(isSigned: false).animated, \.radius)
                .about("Of an ellipse: one length, or one across and another down."),
            Key("path", .pathData, \.path)
                .about("An outline as SVG path data."),
            Key("feather", ValueFormat<Length>.length.animated, \.feather)
                .about("How soft its edge is."),
            Key("invert", .flag, \.isInverted)
                .about("Whether it keeps the outside instead."),
        ], start: AnimatedMask()
    ).checked { mask, node in
        let outlines = ["points", "radius", "path"].filter { node[$0] != nil }
        guard outlines.count == 1, node["center"] == nil || outlines == ["radius"] else {
            node.report("is not one polygon, ellipse or path", advice: "give points, or center and radius, or path")
            return nil
        }
        return mask
    }
}

extension ValueFormat<AnimatedMask?> {
    static let maskOrNone = ValueFormat("none, or a mask in { }", schema: ["const": "none"]) { json in
        json == "none" ? .some(nil) : nil
    }.or(object: ValueFormat<AnimatedMask>.mask.map(Optional.some))
}

extension ValueFormat<AnimatedLightWrap?> {
    private static let settings = ValueFormat<AnimatedLightWrap>(
        "a light wrap",
        keys: [
            Key("amount", ValueFormat<Double>.number(0...1).animated, \.amount)
                .about("From 0 to 1."),
            Key("radius", ValueFormat<Length>.length.animated, \.radius)
                .about("How far the light is spread."),
        ], start: AnimatedLightWrap())

    static let lightWrap = ValueFormat("true, false, or a light wrap in { }", schema: ["type": "boolean"]) { json in
        json.flag.map { $0 ? AnimatedLightWrap() : nil }
    }.or(object: settings.map(Optional.some))
}

extension ValueFormat<AnimatedCrop> {
    private static let sides = ["left", "top", "right", "bottom"]
    private static let side = ValueFormat<Length>.length.animated

    private static let whole = ValueFormat<[Length]>(
        "a crop", keys: sides.indices.map { index in Key(sides[index], .length) { $0[index] = $1 } },
        start: sides.map { _ in .zero }
    ).animation.map { all in
        AnimatedCrop(
            left: all.map { $0[0] }, top: all.map { $0[1] }, right: all.map { $0[2] }, bottom: all.map { $0[3] })
    }

    static let crop = ValueFormat(
        "a crop",
        keys: [
            Key("left", side, \.left)
                .about("What is cut off the left side."),
            Key("top", side, \.top)
                .about("What is cut off the top."),
            Key("right", side, \.right)
                .about("What is cut off the right side."),
            Key("bottom", side, \.bottom)
                .about("What is cut off the bottom."),
        ],
        start: AnimatedCrop()
    ).or(wholeAnimation: whole)
}

extension ValueFormat<AnimatedCorners> {
    private static func four<Corner: Sendable>(_ corner: ValueFormat<Corner>, blank: Corner) -> ValueFormat<[Corner]> {
        let keys = AnimatedCorners.names.enumerated().map { index, name in
            Key<[Corner]>(name, corner) { $0[index] = $1 }.about("Where that corner of the picture goes.").required
        }
        return ValueFormat<[Corner]>("a set of corners", keys: keys, start: keys.map { _ in blank })
    }

    private static let whole = four(.point, blank: .zero).animation.map { all in
        AnimatedCorners(points: (0..<4).map { index in all.map { $0[index] } })
    }

    static let corners = four(ValueFormat<LengthPair>.point.animated, blank: .constant(.zero))
        .map(AnimatedCorners.init(points:)).or(wholeAnimation: whole)
}
