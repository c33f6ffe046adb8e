import BipackCore

/// An edited project without the layers whose times follow from their neighbours'. Timing it costs what the edit has
/// touched, however many clips there are.
struct TimingOutline {
    private(set) var json: JSON = [:]
    /// For each group, the layers that it keeps.
    private var kept: [ObjectIdentifier: [LayerNode]] = [:]
    /// The layers of a sequence that are left out, after the one that they move with.
    private(set) var followers: [ObjectIdentifier: ArraySlice<LayerNode>] = [:]
    /// Those that a time names. Nil keeps every layer.
    private let named: Set<ObjectIdentifier>?

    /// - Parameter written: The whole project, as the tree has just written it.
    init(of written: JSON, in tree: LayerTree, keepsAll: Bool) {
        var named = Set<ObjectIdentifier>()
        tree.root.visit { node in
            let extent = node.children.isEmpty ? nil : node.value("duration")?["of"]?.string
            for case let other? in [
                node.startAnchor?.named, node.endAnchor?.named, extent.flatMap { tree.nodesByID[$0] },
            ] {
                named.insert(ObjectIdentifier(other))
            }
        }
        self.named = keepsAll ? nil : named
        json = outline(of: tree.root, written: written)
    }

    func children(of group: LayerNode) -> [LayerNode] { kept[ObjectIdentifier(group)] ?? group.children }

    private mutating func outline(of group: LayerNode, written: JSON) -> JSON {
        guard !group.children.isEmpty, group.isTimed, let layers = written["layers"]?.elements else { return written }
        let places = group.isSequence ? keptPlaces(inSequence: group, layers) : keptPlaces(inGroup: group, layers)
        kept[ObjectIdentifier(group)] = places.map { group.children[$0] }
        let outlined = zip([-1] + places, places).map { before, place -> JSON in
            let layer = outline(of: group.children[place], written: layers[place])
            guard group.isSequence, place > before + 1 else { return layer }
            // What is left out becomes a gap before the layer that ends its run.
            let ends = [before, place].compactMap { group.children[$0].original?.times }
            followers[ObjectIdentifier(group.children[before])] = group.children[before + 1..<place]
            return layer.setting("start", (ends[1].start - ends[0].end).timeJSON).setting("transition", "none")
        }
        return written.setting("layers", .array(outlined))
    }

    /// Of each run of unchanged layers of one kind, the first and the last. They may not reach into each other.
    private func keptPlaces(inSequence sequence: LayerNode, _ layers: [JSON]) -> [Int] {
        let nodes = sequence.children
        var places: [Int] = []
        var first = 0
        for place in nodes.indices where place == nodes.count - 1 || !continuesRun(nodes, layers, after: place) {
            let ends = [first, place].compactMap { nodes[$0].original?.times }
            places += place - first > 1 && ends[0].end <= ends[1].start ? [first, place] : Array(first...place)
            first = place + 1
        }
        return places
    }

    private func continuesRun(_ nodes: [LayerNode], _ layers: [JSON], after place: Int) -> Bool {
        guard let this = nodes[place].original, let next = nodes[place + 1].original else { return false }
        return next.previous === this && next.kind == this.kind && nodes[place].hold == nodes[place + 1].hold
            && layers[place] == this.keys && layers[place + 1] == next.keys && isPlain(nodes[place])
            && isPlain(nodes[place + 1])
    }

    /// Of the plain layers of each kind, the first, which may give the canvas, and the one that ends last.
    private func keptPlaces(inGroup group: LayerNode, _ layers: [JSON]) -> [Int] {
        var places: [Int] = []
        var latest: [Layer.Kind: Int] = [:]
        for (place, node) in group.children.enumerated() {
            guard let original = node.original, isPlain(node), node.startAnchor?.isFromParentStart == true,
                layers[place] == original.keys
                    || layers[place].setting("start", nil) == original.keys.setting("start", nil)
            else {
                places.append(place)
                continue
            }
            let rival = latest[original.kind]
            if rival == nil { places.append(place) }
            if rival.map({ group.children[$0].times.end < node.times.end }) ?? true { latest[original.kind] = place }
        }
        return Set(places + latest.values).sorted()
    }

    /// Whether its length is its own, and nothing depends on it but what comes after it.
    private func isPlain(_ node: LayerNode) -> Bool {
        node.original?.standsAlone == true && !node.statesEnd && named?.contains(ObjectIdentifier(node)) == false
    }
}
