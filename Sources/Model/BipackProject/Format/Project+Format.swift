import BipackCore

extension Project {
    package static let formatVersion = 1

    /// Reads as much as is right, and adds what is wrong to `problems`.
    package init(_ json: JSON, layerPaths: LayerPaths = LayerPaths(), problems: inout Problems) {
        let log = JSONNode.Log()
        log.layerPaths = layerPaths
        self = Self.read(JSONNode(json, log: log)) ?? Project()
        problems.add(log.problems)
    }

    static let keys: [Key<Project>] = [
        Key("$schema", schema: ["type": "string"]),
        Key("version", schema: ["const": JSON(formatVersion)]),
        Key("width", .whole(1...Limits.canvasSide), \.width)
            .about("Of the canvas in pixels, which is otherwise that of the first video or picture."),
        Key("height", .whole(1...Limits.canvasSide), \.height)
            .about("Of the canvas in pixels. It goes with the width."),
        Key("fps", .rate, \.fps)
            .about("Frames a second, which are otherwise those of the first video."),
        Key("duration", .extent, \.duration)
            .about("Its length, which is otherwise the latest end among its layers."),
        Key("background", .color, \.background)
            .about("The colour under everything. It may be transparent."),
        Key("colorSpace", .cases, \.colorSpace)
            .about("The colour space that it is drawn and exported in."),
        Key("motionBlur", .shutterAngle, \.motionBlur)
            .about("The shutter's angle, from 0 to 360, for the layers that give none."),
        Key("metadata", .metadata, \.metadata)
            .about("What its files say of themselves."),
        Key("chapters", ValueFormat<Chapter>.chapter.list(of: "chapters", count: 0...Limits.chapters), \.chapters)
            .about("Each lasts until the next."),
        // It is gone by now: variables are filled in before a project is read.
        Key("variables", schema: ["type": "object"]),
        Key("layers", layers, \.layers).required,
    ]

    /// Whether the subject of a problem is a place in a project, and not a file or an option.
    package static func isPath(_ subject: String) -> Bool {
        let root = subject.prefix { $0 != "." && $0 != "[" }
        return keys.contains { $0.name == root } && !subject.fileExtension.hasPrefix("json")
    }

    private static let layers = ValueFormat(
        allowed: "a list of layers", schema: ["type": "array", "items": .defined("layer")]
    ) {
        Layer.list($0)
    }

    private static func read(_ node: JSONNode) -> Project? {
        // Reading a later version would report each of its new keys as a mistake.
        if let version = node.json["version"], version.double != Double(formatVersion) {
            let advice = "this Bipack reads version \(formatVersion), and a later version needs a newer one"
            node.report("\(version.excerpt) is not valid", at: "version", advice: advice)
            return nil
        }
        let project = node.object("a project", keys: keys, into: Project())
        if node.json.members != nil, (node.json["width"] == nil) != (node.json["height"] == nil) {
            let missing = node.json["width"] == nil ? "width" : "height"
            node.report("is missing", at: missing, advice: "give both width and height, or neither")
        }
        return project
    }
}
