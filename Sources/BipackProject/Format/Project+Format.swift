import BipackCore

extension Project {
    package static let formatVersion = 1

    /// Reads as much as is right, and adds what is wrong to `problems`.
    package init(_ json: JSON, problems: inout Problems) {
        let log = Node.Log()
        self = Self.read(Node(json, log: log)) ?? Project()
        problems.add(log.problems)
    }

    private static let keys: [Key<Project>] = [
        Key("$schema", .ignored) { _, _ in },
        Key("version", .ignored) { _, _ in },
        Key("width", .whole(1...Limits.canvasSide), \.width),
        Key("height", .whole(1...Limits.canvasSide), \.height),
        Key("fps", .rate, \.fps),
        Key("duration", .duration, \.duration),
        Key("background", .color, \.background),
        Key("layers", Shape.layer.list(of: "layers"), \.layers).required,
    ]

    private static func read(_ node: Node) -> Project? {
        // A later version's keys would each be reported as a mistake, which they are not.
        if let version = node.json["version"], version.double != Double(formatVersion) {
            let advice = "this Bipack reads version \(formatVersion), and a later version needs a newer one"
            node.report("\(version.excerpt) is not valid", at: "version", advice: advice)
            return nil
        }
        guard node.json["layers"]?.elements?.count ?? 0 <= Limits.layers else {
            node.report("is past the limit of \(Limits.layers) layers", at: "layers")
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

extension Shape<Project.Duration> {
    fileprivate static let duration: Shape = {
        let allowed = Shape<Time>.time.allowed + #", or {"of": ID}"#
        return Shape(allowed: allowed) { node in
            guard node.json.members != nil else { return Shape<Time>.time.read(node).map(Project.Duration.time) }
            let key = Key<Project.Duration>("of", .text) { $0 = .of($1) }
            return node.object("a duration", keys: [key.required], into: .of(""))
        }
    }()
}
