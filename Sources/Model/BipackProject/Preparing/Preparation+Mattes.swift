import BipackCore

/// Mattes that are layers.
extension Preparation {
    /// The same layers, each with the index of the one that is its matte.
    ///
    /// - Parameter siblings: All the enabled layers of their group, whether or not they show a picture.
    func linkingMattes(of layers: [PreparedLayer], siblings: [LayerSource]) -> [PreparedLayer] {
        guard layers.contains(where: { $0.framing.appearance.layerMatte != nil }) else { return layers }
        let byPath = Dictionary(siblings.map { ($0.layer.path, $0) }) { first, _ in first }
        let indices = Dictionary(zip(layers.map(\.framing.path), layers.indices)) { first, _ in first }
        let links = layers.map { layer in
            let path = attempt { try mattePath(of: layer, among: byPath) } ?? nil
            return path.flatMap { indices[$0] }
        }
        var linked = layers
        for index in layers.indices {
            linked[index].matteIndex = attempt { try checkedLink(from: index, in: links, of: layers) } ?? nil
        }
        return linked
    }

    /// Nil if it has none, or if that layer is not enabled or has a problem of its own.
    private func mattePath(of layer: PreparedLayer, among siblings: [String: LayerSource]) throws -> String? {
        guard let id = layer.framing.appearance.layerMatte?.id else { return nil }
        let subject = layer.framing.path + ".matte.layer"
        if let problem = ids.problem(ifUnknown: id, at: subject) { throw problem }
        guard let path = ids.paths[id] else { return nil }
        let parent = { (path: String) in path.prefix(upTo: path.lastIndex(of: "[") ?? path.endIndex) }
        guard parent(path) == parent(layer.framing.path) else {
            throw Problem.invalid(
                subject, "\"\(id)\" is \(path), which has another parent", advice: "put both into one group")
        }
        guard let matte = siblings[path] else { return nil }
        if case .adjustment = matte.layer.content {
            throw Problem.invalid(subject, "\"\(id)\" is an adjustment layer, and has no picture of its own")
        }
        guard !matte.drawsNothing else { throw Problem.invalid(subject, "\"\(id)\" shows no picture") }
        return path
    }

    private func checkedLink(from first: Int, in links: [Int?], of layers: [PreparedLayer]) throws -> Int? {
        let subject = layers[first].framing.path + ".matte.layer"
        let chain = Array(sequence(first: first) { links[$0] }.dropFirst().prefix(Limits.matteChain + 1))
        if let end = chain.firstIndex(of: first) {
            let others = chain[..<end].map { layers[$0].framing.path }.joined(separator: ", ")
            throw Problem.invalid(
                subject, "the layer is its own matte" + (others.isEmpty ? "" : ", by way of \(others)"),
                advice: "name another layer")
        }
        // A circle further on is reported by its own layers.
        guard Set(chain).count == chain.count else { return nil }
        guard chain.count <= Limits.matteChain else {
            throw Problem.invalid(
                subject, "is past the limit of \(Limits.matteChain) mattes that have mattes of their own")
        }
        return chain.first
    }
}
