import BipackCore

/// The edits that move layers, copy them, and put them into groups or take them out. Each returns what to select.
extension LayerTree {
    /// A group with other keys does something to its layers that they could not do themselves.
    private static let keysOfPlainGroup: Set = [
        "type", "id", "enabled", "layers", "defaults", "start", "duration", "end", "part", "transition",
    ]

    /// - Parameters:
    ///   - parent: Nil is its own.
    ///   - place: Among the layers of that parent, once it is there. Nil keeps its own, or is the top of another parent.
    ///   - start: Nil keeps its time, unless a sequence gives it one.
    func move(_ node: LayerNode, into parent: LayerNode?, at place: Int?, start: Rational?) throws -> LayerNode {
        guard let old = node.parent, case let new = parent ?? old, new !== node, !new.isInside(node) else {
            throw node.refusal("cannot be moved into itself")
        }
        letAllFollow()
        let others = new.children.count - (new === old ? 1 : 0)
        let place = place ?? (new === old ? node.index : others)
        guard (0...others).contains(place) else {
            throw node.refusal("cannot be moved to place \(place)", advice: "allowed: 0 to \(others)")
        }
        let keepsOrder = new === old && place == node.index
        guard start == nil || keepsOrder || !new.isSequence else {
            throw node.refusal("a sequence gives its layers their times", advice: "give a place in it, and no start")
        }
        if !keepsOrder { try insert(node, into: new, at: place) }
        guard let start else { return new.isSequence || !node.isTimed ? node : try checkInParent(node) }
        try checkTimed(node).shift(by: start - node.times.start)
        for held in new.isSequence ? new.children : [node] {
            held.setHold(.times)
        }
        return try checkInParent(node)
    }

    /// The copy lies just above it or, in a sequence, comes after it.
    func duplicate(_ node: LayerNode) throws -> LayerNode {
        letAllFollow()
        let (copy, ids) = try copy(of: node)
        copy.isMatte = false
        for inner in copy.all {
            // Times that name a layer inside it are written anew, with the new ids.
            if [inner.startAnchor, inner.endAnchor].contains(where: { $0 != nil && $0?.offset == nil }) {
                inner.hold = .times
            }
            inner.renameDuckedUnder(ids)
        }
        if node.isInSequence { copy.keys["start"] = copy.absent("start", or: JSON(0)) }
        node.parent?.replaceChildren(node.index + 1..<node.index + 1, with: [copy])
        return copy
    }

    /// The new group stands where the topmost of the layers did. Those of a sequence become a sequence.
    func group(_ chosen: [LayerNode], id: String?) throws -> LayerNode {
        guard let parent = chosen.first?.parent, chosen.allSatisfy({ $0.parent === parent }) else {
            throw Problem.invalid(nil, "a group is made of one or more layers that have the same parent")
        }
        let members = Set(chosen.map(ObjectIdentifier.init))
        let nodes = parent.children.filter { members.contains(ObjectIdentifier($0)) }
        try checkGroup(of: nodes, in: parent, id: id)
        let group = newGroup(of: nodes, isSequence: parent.isSequence, id: id)
        let place = nodes[nodes.count - 1].index + 1 - nodes.count
        for node in nodes {
            node.takeInheritedKeys()
            node.startAnchor?.forgetPlainTime()
        }
        parent.children.removeAll { members.contains(ObjectIdentifier($0)) }
        group.replaceChildren(0..<0, with: nodes)
        parent.replaceChildren(place..<place, with: [group])
        parent.withholdDefaults(from: [group])
        if parent.isSequence { handTransition(from: nodes[0], to: group) }
        return group
    }

    /// Its layers take its place, cut to what it showed of them.
    func ungroup(_ group: LayerNode) throws -> [LayerNode] {
        guard let parent = group.parent else { throw Problem.invalid(nil, "the project is no group") }
        try checkUngroup(of: group, into: parent)
        var nodes = group.children.filter { trimToGroup($0, group) }
        if parent.isSequence { nodes.sort { $0.times.start < $1.times.start } }
        for node in nodes {
            node.takeInheritedKeys()
            moveWrittenTimes(of: node) {
                node.isTimed ? $0 : $0 + group.times.own.lowerBound - parent.times.own.lowerBound
            }
            changeTiming(of: node, for: parent)
            node.givesLength = node.givesLength && group.givesLength
        }
        if parent.isSequence, let first = nodes.first(where: \.isTimed) { handTransition(from: group, to: first) }
        parent.replaceChildren(group.index..<group.index + 1, with: nodes)
        parent.withholdDefaults(from: nodes)
        group.isRemoved = true
        nameLayers(nodes, inPlaceOf: group)
        return nodes
    }

    private func insert(_ node: LayerNode, into new: LayerNode, at place: Int) throws {
        if node.isInSequence { closeSequence(over: node) }
        if new !== node.parent {
            try checkMattesStay(with: [node])
            new.prepareForFirstLayer()
            node.takeInheritedKeys()
            changeTiming(of: node, for: new)
            node.setHold(new.isSequence ? .nothing : .times)
        }
        node.takeOut()
        new.replaceChildren(place..<place, with: [node])
        guard new.isSequence else { return }
        node.keys["start"] = nil
        if node.previous == nil { node.keys["transition"] = nil }
    }

    /// Readies the times of a layer for a new parent.
    private func changeTiming(of node: LayerNode, for parent: LayerNode) {
        guard let original = node.original else {
            node.keys["transition"] = nil
            return
        }
        node.lead = nil
        guard parent.isSequence else {
            node.keys["transition"] = nil
            node.startAnchor = node.startAnchor ?? TimeAnchor()
            node.startAnchor?.forgetPlainTime()
            return
        }
        node.startAnchor = nil
        node.endAnchor = nil
        if original.isOpenEnded || original.layer.end != nil {
            node.times.end = min(node.times.end, node.cutEnd)
            node.statesEnd = true
        }
    }

    private func handTransition(from old: LayerNode, to new: LayerNode) {
        new.keys["transition"] = old.times.transition == nil ? nil : old.value("transition")
        new.times.transition = old.times.transition
        new.lead = nil
        old.times.transition = nil
        old.lead = nil
    }

    private func newGroup(of nodes: [LayerNode], isSequence: Bool, id: String?) -> LayerNode {
        let layer = Layer(path: "", content: .group(Layer.Group(isSequence: isSequence)))
        let group = LayerNode(keys: ["type": .string(layer.kind.rawValue)])
        group.times = LayerTimes(nodes.reduce(nodes[0].times.span) { $0.joined(with: $1.times.span) })
        group.original = LayerNode.Original(
            layer: layer, keys: [:], times: group.times, cutEnd: nodes.map(\.cutEnd).max() ?? 0)
        group.setID(id)
        group.keys["layers"] = []
        group.startAnchor = isSequence ? nil : TimeAnchor()
        group.givesLength = nodes.contains(where: \.givesLength)
        let lastsToEnd = !isSequence && nodes.contains { $0.original?.isOpenEnded == true }
        group.original?.isOpenEnded = lastsToEnd && !group.givesLength
        register(group)
        for node in nodes where isSequence {
            node.givesLength = true
        }
        return group
    }

    /// - Returns: Whether anything is left of it.
    private func trimToGroup(_ node: LayerNode, _ group: LayerNode) -> Bool {
        guard node.isTimed else { return true }
        let shown = (node.times.start..<node.cutEnd).clamped(to: group.times.start..<group.cutEnd)
        guard !shown.isEmpty || node.isMatte else {
            markRemoved(node)
            return false
        }
        node.times.start = shown.lowerBound
        if shown.upperBound < node.times.end { node.cutEnd(to: shown.upperBound) }
        return true
    }

    /// What is ducked under a group is then ducked under its layers, which need ids for that.
    private func nameLayers(_ nodes: [LayerNode], inPlaceOf group: LayerNode) {
        guard let id = group.id,
            root.all.contains(where: { $0.duckedUnder?.contains(id) == true })
        else { return }
        for node in nodes where node.id == nil {
            node.setID(unusedID(after: id))
        }
        partIDs[id] = nodes.compactMap(\.id)
    }

    private func checkGroup(of nodes: [LayerNode], in parent: LayerNode, id: String?) throws {
        if let id, let owner = nodesByID[id] {
            throw Problem.invalid(nil, "\"\(id)\" is the id of \(owner.path) already", advice: "choose another")
        }
        if parent.isSequence, let (_, apart) = zip(nodes, nodes.dropFirst()).first(where: { $0.next !== $1 }) {
            throw apart.refusal("does not come right after the others in their sequence")
        }
        try checkMattesStay(with: nodes)
    }

    private func checkUngroup(of group: LayerNode, into parent: LayerNode) throws {
        let names = (group.keys.members ?? []).map(\.key) + group.inheritedKeys
        if let key = names.first(where: { !Self.keysOfPlainGroup.contains($0) }) {
            throw group.refusal("its \(key) would be lost", advice: "remove that key first")
        }
        try checkMattesStay(with: [group])
        try checkNoneIsRepeated(in: group)
        if !parent.isSequence, let joined = group.children.first(where: { $0.times.transition != nil }) {
            throw joined.refusal("its transition would be lost outside a sequence", advice: "remove it first")
        }
    }

    /// A layer and its matte need the same parent.
    private func checkMattesStay(with leaving: [LayerNode]) throws {
        let members = Set(leaving.map(ObjectIdentifier.init))
        for served in leaving.first?.parent?.children ?? [] {
            guard let matte = served.matteID.flatMap({ nodesByID[$0] }),
                members.contains(ObjectIdentifier(served)) != members.contains(ObjectIdentifier(matte))
            else { continue }
            throw served.refusal("would be parted from its matte, \(matte.path)", advice: "group the two first")
        }
    }
}

extension TimeAnchor {
    /// In another parent the same number may mean another time, and a default may stand in for none.
    fileprivate mutating func forgetPlainTime() { offset = isFromParentStart ? nil : offset }
}
