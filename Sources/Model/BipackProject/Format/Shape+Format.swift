import BipackCore
import BipackPlan

extension Layer.Shape {
    static let keys: [Key<Self>] = [
        Key("shape", .cases, \.kind).required,
        Key("points", .points(atLeast: 2), \.points),
        Key("d", .pathData, \.path),
        Key("fill", .paint, \.statedFill).whenAbsent("#ffffff"),
        Key("stroke", strokeFormat, \.statedStroke),
        Key("trim", trimFormat, \.trim),
    ]

    private static let strokeFormat = ValueFormat<Stroke>(
        "a stroke",
        keys: [
            Key("color", .paint, \.color),
            Key("width", ValueFormat<Length>.length.animated, \.width),
            Key("dash", .lengthOrPair(isSigned: false), \.dash),
            Key("cap", .cases, \.cap),
            Key("arrow", .cases, \.arrow),
        ], start: Stroke())

    private static let share = ValueFormat<Double>.number(0...1).animated

    private static let trimFormat = ValueFormat<Trim>(
        "a trim", keys: [Key("start", share, \.start), Key("end", share, \.end)], start: Trim())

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
