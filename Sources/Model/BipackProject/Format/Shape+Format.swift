import BipackCore
import BipackPlan

extension Layer.Shape {
    static let keys: [Key<Self>] = [
        Key("shape", .cases, \.kind)
            .about("Which outline it has.").required,
        Key("points", .points(atLeast: 2), \.points)
            .about("Those that a line runs through, on the canvas."),
        Key("d", .pathData, \.path)
            .about("The SVG path data of a path, in the canvas's pixels."),
        Key("fill", .paint, \.statedFill)
            .about("Without one it is white, unless it has a stroke.").whenAbsent("#ffffff"),
        Key("stroke", strokeFormat, \.statedStroke)
            .about("A line that is centred on the outline."),
        Key("trim", trimFormat, \.trim)
            .about("The part of the stroke that is drawn."),
    ]

    private static let strokeFormat = ValueFormat<Stroke>(
        "a stroke",
        keys: [
            Key("color", .paint, \.color)
                .about("What the line is painted with."),
            Key("width", ValueFormat<Length>.length.animated, \.width)
                .about("Of the line."),
            Key("dash", .lengthOrPair(isSigned: false), \.dash)
                .about("The length of a dash, and of the gap after it."),
            Key("cap", .cases, \.cap)
                .about("How the ends of the line, and of its dashes, are cut."),
            Key("arrow", .cases, \.arrow)
                .about("Which ends of the line have an arrowhead."),
        ], start: Stroke())

    private static let share = ValueFormat<Double>.number(0...1).animated

    private static let trimFormat = ValueFormat<Trim>(
        "a trim",
        keys: [
            Key("start", share, \.start)
                .about("Where it starts, as a share of the stroke's length."),
            Key("end", share, \.end)
                .about("Where it ends, as a share of the stroke's length."),
        ], start: Trim())

    /// Reports the keys that its kind of shape lacks, or cannot use.
    ///
    /// - Parameter isGiven: Whether the layer has a key, itself or from its group's `defaults`.
    func check(_ node: JSONNode, isGiven: (String) -> Bool) {
        for (key, owner, what) in [("points", Kind.line, "a list of points"), ("d", .path, "SVG path data")] {
            if kind == owner, !isGiven(key) {
                node.report("is missing", at: key, advice: "a \(owner) needs it: \(what)")
            } else if kind != owner, node[key] != nil {
                node.report("is only for the shape \(owner)", at: key)
            }
        }
        if stroke == nil, !isGiven("stroke"), node["trim"] != nil {
            node.report("acts on a stroke, and the shape has none", at: "trim", advice: #"add "stroke": {}"#)
        }
        if let start = trim.start.constant, let end = trim.end.constant, end < start {
            node.report("is before its start", at: "trim.end")
        }
    }
}

extension ValueFormat<Path> {
    private static let forms = #"SVG path data in quotes, such as "M0 0 L100 0 L50 80 Z""#

    static let pathData = ValueFormat(allowed: forms, schema: ["type": "string"]) { node in
        guard let text = node.json.string else { return node.refuse(allowed: forms) }
        return node.log.problems.attempt(within: node.path) { try PathParser.path(of: text) }
    }
}
