import BipackCore

/// New layers that are made from old ones.
extension LayerTree {
    /// A copy that is not in the tree yet. Its ids are new, and what names a layer inside it names that layer's copy.
    ///
    /// - Returns: It, and its new ids by the old ones.
    func copy(of node: LayerNode) throws -> (node: LayerNode, ids: [String: String]) {
        if node.id != nil, node.keys["id"] == node.parent?.value("defaults")?["matte"]?["layer"] {
            node.parent?.spreadDefault("matte")
        }
        let top = plainCopy(of: node)
        top.parent = node.parent
        let pairs = Array(zip(node.all, top.all))
        guard everyNode.count + pairs.count <= Limits.layers else {
            throw node.refusal("its copies would be past the limit of \(Limits.layers) layers")
        }
        let copies = Dictionary(uniqueKeysWithValues: pairs.map { (ObjectIdentifier($0), $1) })
        var ids: [String: String] = [:]
        for (old, new) in pairs {
            if new.value("defaults")?["matte"]?["layer"] != nil { new.spreadDefault("matte") }
            new.startAnchor = old.startAnchor?.naming(copies)
            new.endAnchor = old.endAnchor?.naming(copies)
            if let id = old.id {
                ids[id] = ids[id] ?? unusedID(after: id)
                new.setID(ids[id])
            }
            register(new)
        }
        for (_, new) in pairs {
            new.rename(ids, inMatte: new !== top)
        }
        return (top, ids)
    }

    /// A copy that is to play a later stretch of the layer. What is ducked under the one is ducked under both.
    func laterPart(of node: LayerNode) throws -> LayerNode {
        let (part, ids) = try copy(of: node)
        for (old, new) in ids {
            partIDs[old, default: []].append(new)
        }
        node.laterParts.append(LayerLink(node: part))
        return part
    }

    private func plainCopy(of node: LayerNode) -> LayerNode {
        let copy = LayerNode(keys: node.keys)
        copy.replaceChildren(0..<0, with: node.children.map(plainCopy))
        copy.original = node.original
        copy.id = node.id
        copy.isMatte = node.isMatte
        copy.lead = node.lead
        copy.overlap = node.overlap
        copy.isRepeated = node.isRepeated
        copy.times = node.times
        copy.timeMap = node.timeMap
        copy.hold = node.hold
        copy.givesLength = node.givesLength
        copy.cutEnd = node.cutEnd
        copy.insideEnd = node.insideEnd
        return copy
    }
}

extension LayerNode {
    func setID(_ id: String?) {
        keys["id"] = id.map(JSON.string)
        self.id = id
    }

    /// Sets a key inside one of its objects, which becomes its own if it was inherited.
    func set(_ inner: String, of key: String, to value: JSON) {
        var object = self.value(key)
        object?[inner] = value
        keys[key] = object
    }

    func renameDuckedUnder(_ ids: [String: String]) {
        guard let under = duckedUnder, under.contains(where: ids.keys.contains) else { return }
        set("under", of: "duck", to: .array(under.map { .string(ids[$0] ?? $0) }))
    }

    func rename(_ ids: [String: String], inMatte: Bool) {
        for (key, inner) in [("duration", "of")] + (inMatte ? [("matte", "layer")] : []) {
            guard let new = value(key)?[inner]?.string.flatMap({ ids[$0] }) else { continue }
            set(inner, of: key, to: .string(new))
        }
    }
}

extension TimeAnchor {
    fileprivate func naming(_ copies: [ObjectIdentifier: LayerNode]) -> TimeAnchor {
        guard case .layer(let link, let edge) = base, let copy = copies[ObjectIdentifier(link.node)] else {
            return self
        }
        return TimeAnchor(base: .layer(LayerLink(node: copy), edge))
    }
}
