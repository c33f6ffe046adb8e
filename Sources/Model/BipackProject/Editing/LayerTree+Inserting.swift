import BipackCore

/// Layers that leave the project as a copy, and layers that come into it.
extension LayerTree {
    /// Copies that need nothing of their parents, from the bottom up. Their starts count from the earliest.
    func standaloneCopies(of chosen: [LayerNode]) -> [JSON] {
        let members = Set(chosen.map(ObjectIdentifier.init))
        let nodes = root.all.filter { members.contains(ObjectIdentifier($0)) }
        let earliest = nodes.filter(\.isTimed).map(\.times.start).min() ?? 0
        return nodes.map { node in
            node.takeInheritedKeys()
            guard let original = node.original else { return node.keys }
            var keys = node.keys.setting("start", (node.times.start - earliest).timeJSON)
            if original.layer.end != nil || keys["duration"]?["of"] != nil {
                keys = keys.setting("end", nil).setting("duration", node.times.span.length.timeJSON)
            }
            return node.previous.map { members.contains(ObjectIdentifier($0)) } == true
                ? keys : keys.setting("transition", nil)
        }
    }

    /// A layer whose id is taken gets a new one. The project keeps its size once it has a picture, and its rate once it
    /// has a video.
    ///
    /// - Parameters:
    ///   - place: Nil is the top, or the end of a sequence.
    ///   - start: What their own starts count from. A sequence gives them their times instead.
    func insert(_ layers: [JSON], into parent: LayerNode, at place: Int?, start: Rational) throws -> [LayerNode] {
        let place = place ?? parent.children.count
        guard (0...parent.children.count).contains(place) else {
            throw parent.refusal("has no place \(place)", advice: "allowed: 0 to \(parent.children.count)")
        }
        let kinds = Set(everyNode.compactMap(\.original?.kind))
        keepsRate = kinds.contains(.video)
        keepsSize = keepsRate || kinds.contains(.image)
        letAllFollow()
        parent.prepareForFirstLayer()
        let nodes = layers.map(Self.untimedNode)
        for node in nodes {
            try setStart(of: node, in: parent, from: start)
        }
        parent.replaceChildren(place..<place, with: nodes)
        giveUnusedIDs(to: nodes.flatMap(\.all))
        return nodes
    }

    private static func untimedNode(_ keys: JSON) -> LayerNode {
        let node = LayerNode(keys: keys)
        node.replaceChildren(0..<0, with: (keys["layers"]?.elements ?? []).map(untimedNode))
        return node
    }

    private func setStart(of node: LayerNode, in parent: LayerNode, from start: Rational) throws {
        guard !parent.isSequence else {
            node.keys["start"] = nil
            return
        }
        let own = try? ValueFormat.time.value(of: node.keys["start"] ?? JSON(0), named: "start")
        let time = max(0, start - parent.times.own.lowerBound) + (own?.seconds(at: rate) ?? 0)
        node.keys.insert(["transition": nil, "start": time == 0 ? nil : time.timeJSON], before: "layers")
    }

    private func giveUnusedIDs(to nodes: [LayerNode]) {
        var ids: [String: String] = [:]
        for node in nodes {
            if let id = node.id, nodesByID[id] != nil {
                ids[id] = unusedID(after: id)
                node.setID(ids[id])
            }
            register(node)
        }
        for node in nodes {
            node.rename(ids, inMatte: true)
            node.renameDuckedUnder(ids)
            for key in ["start", "end"] {
                let named = node.keys[key]?.string.flatMap(LayerReference.init).flatMap { ids[$0.id] }
                node.keys[key] =
                    named.flatMap { nodesByID[$0] }.flatMap { node.keys[key]?.naming($0) } ?? node.keys[key]
            }
        }
    }
}
