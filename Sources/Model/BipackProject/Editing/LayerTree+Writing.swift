import BipackCore

/// From the nodes to JSON. Each layer is written from its original keys and its times alone, so it can be done again.
extension LayerTree {
    func written() throws -> JSON {
        updateEnds()
        var json = try written(root, after: nil)
        if json["chapters"]?.elements != nil {
            json["chapters"] = .array(writtenChapters)
        }
        return json
    }

    private func written(_ node: LayerNode, after previous: LayerNode?) throws -> JSON {
        var keys = node.keys
        if let original = node.original {
            var writer = LayerWriter(node: node, original: original, tree: self, keys: keys)
            try writer.write(after: previous)
            keys = writer.keys
        }
        guard node.hasOwnLayers else { return keys }
        var last: LayerNode?
        keys["layers"] = .array(
            try node.children.map { child in
                defer { last = child.isTimed ? child : last }
                return try written(child, after: last)
            })
        return keys
    }
}
