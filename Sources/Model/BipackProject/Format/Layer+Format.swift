import BipackCore

extension Layer {
    /// What a layer inherits from the group or sequence that it is in.
    struct Parent {
        var defaults: JSONNode?
        var isSequence = false
        var depth = 1
    }

    static func list(_ node: JSONNode, in parent: Parent = Parent()) -> [Layer] {
        guard let elements = node.elements else { return node.refuse(allowed: "a list of layers") ?? [] }
        node.log.layerCount += elements.count
        guard node.log.layerCount <= Limits.layers, parent.depth <= Limits.nesting else {
            node.report("is past the limit of \(Limits.layers) layers, nested \(Limits.nesting) deep")
            return []
        }
        let paths = node.log.layerPaths.lists[node.path] ?? elements.map(\.path)
        return zip(elements, paths).compactMap { read(JSONNode($0.json, path: $1, log: node.log), in: parent) }
    }

    private static func read(_ node: JSONNode, in parent: Parent) -> Layer? {
        guard (node["if"] ?? parent.defaults?["if"])?.json.countsAsTrue != false,
            let kind = node.type(of: "a layer", ValueFormat<Kind>.cases, inherited: parent.defaults?["type"])
        else { return nil }
        let inherited = inheritance(of: node, kind, in: parent)
        let what = "\("aeiou".contains(kind.rawValue.prefix(1)) ? "an" : "a") \(kind) layer"
        let wasInDisabledLayer = node.log.isInDisabledLayer
        node.log.isInDisabledLayer = wasInDisabledLayer || (node["enabled"] ?? inherited("enabled"))?.json.flag == false
        defer { node.log.isInDisabledLayer = wasInDisabledLayer }
        node.log.animationsUse = .nothing
        guard var layer = kind.format.read(node, what, inherited) else { return nil }
        layer.animationsUse = node.log.animationsUse
        layer.transition?.isInherited = node["transition"] == nil

        layer.check(node, in: parent) { node[$0] ?? inherited($0) != nil }
        if var group = layer.group, let children = node["layers"] ?? inherited("layers") {
            let defaults = node["defaults"] ?? inherited("defaults")
            _ = defaults?.object("a layer", keys: Kind.everyKey, into: ())
            let inside = Parent(defaults: defaults, isSequence: group.isSequence, depth: parent.depth + 1)
            group.layers = list(children, in: inside)
            layer.content = .group(group)
        }
        return layer
    }

    /// Gives the value of a key that a layer lacks.
    private static func inheritance(of node: JSONNode, _ kind: Kind, in parent: Parent) -> (String) -> JSONNode? {
        let withheld = parent.defaults.map { withheldKeys(of: $0.json, from: node.json, kind) } ?? []
        let fromParent = { (key: String) in withheld.contains(key) ? nil : parent.defaults?[key] }
        guard kind == .subtitles else { return fromParent }
        return { key in
            let lit = Subtitles.litDefault(of: key) { (node[$0] ?? fromParent($0))?.json }
            return fromParent(key) ?? lit.map { JSONNode($0, path: node.path(to: key), log: node.log) }
        }
    }

    /// The keys of a group's `defaults` that are not meant for one of its layers.
    static func withheldKeys(of defaults: JSON, from layer: JSON, _ kind: Kind) -> [String] {
        let hasOwnEnd = layer["duration"] != nil || layer["end"] != nil
        let isSharedMatte = layer["id"] != nil && layer["id"] == defaults["matte"]?["layer"]
        let withheld: KeyValuePairs = [
            "duration": hasOwnEnd, "end": hasOwnEnd, "matte": isSharedMatte, "mask": kind == .adjustment,
            "background": kind == .group || kind == .sequence, "src": kind == .subtitles && layer["cues"] != nil,
        ]
        return withheld.filter(\.value).map(\.key)
    }

    /// Reports the keys that do not go together.
    private func check(_ node: JSONNode, in parent: Parent, isGiven: (String) -> Bool) {
        if duration != nil, end != nil {
            node.report("is given as well as duration", at: "end", advice: "give one of the two")
        }
        if !parent.isSequence, node["transition"] != nil {
            node.report("is only for the layers of a sequence", at: "transition")
        }
        if isGiven("each") {
            node.report("is only for a layer of a project's text", at: "each", advice: "defaults and Swift have none")
        } else if node["as"] != nil {
            node.report("is only for a layer with each", at: "as")
        }
        if case .shape(let shape) = content {
            shape.check(node, isGiven: isGiven)
        } else if case .subtitles = content {
            Subtitles.check(node, isGiven: isGiven)
        }
    }

    /// - Parameter isChild: Whether it stands in a group, whose `defaults` may give it any key.
    static func schema(isChild: Bool) -> JSON {
        let cases = Kind.allCases.map { kind in
            var schema = kind.format.schema
            if isChild {
                schema["required"] = nil
            } else {
                schema["properties"]?["transition"] = nil
            }
            return (kind.rawValue, schema)
        }
        return .typed(cases, isTypeRequired: !isChild)
    }
}

extension Layer.Kind {
    /// Every key that some kind has.
    static let keyNames = Set(allCases.flatMap(\.format.keyNames)).sorted()

    fileprivate static let everyKey: [Key<Void>] = keyNames.map { Key($0, schema: [:]) }
}
