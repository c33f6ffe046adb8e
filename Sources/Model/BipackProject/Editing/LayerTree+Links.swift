import BipackCore

/// Mends what names a layer that has been cut or removed.
extension LayerTree {
    func markRemoved(_ node: LayerNode) { node.visit { $0.isRemoved = true } }

    /// Gives plain times to the layers and the chapters that follow a removed layer.
    ///
    /// - Parameter moved: Where an instant is after the edit.
    func detachFollowers(moved: (Rational) -> Rational) {
        root.visit { node in
            guard node.hold == .nothing, [node.startAnchor, node.endAnchor].contains(where: \.namesRemovedLayer) else {
                return
            }
            let end = node.endAnchor == nil ? nil : moved(node.times.end)
            node.shift(by: node.startAnchor.namesRemovedLayer ? moved(node.times.start) - node.times.start : 0)
            node.times.end = end ?? node.times.end
            node.hold = .times
        }
        for index in chapters.indices where root.hold == .nothing && chapters[index].anchor.named?.isRemoved == true {
            chapters[index].followedStart = { [start = moved(chapters[index].start)] in start }
        }
    }

    func relink() {
        guard everyNode.contains(where: { $0.isRemoved || !$0.laterParts.isEmpty }) else { return }
        var mattes = Set<String>()
        root.visit { node in
            node.startAnchor = node.startAnchor.map { relinked($0, of: node, key: "start") }
            node.endAnchor = node.endAnchor.map { relinked($0, of: node, key: "end") }
            relinkDuration(of: node)
            relinkDuck(of: node)
            if let id = relinkMatte(of: node) { mattes.insert(id) }
        }
        root.all.filter { $0.isMatte && !mattes.contains($0.id ?? "") }.forEach(keepHidden)
        for index in chapters.indices {
            relinkChapter(index)
        }
    }

    /// A matte that no layer names would be drawn. So a layer that is not enabled goes on naming it.
    private func keepHidden(_ matte: LayerNode) {
        let keys: JSON = ["type": "adjustment", "enabled": .bool(false), "matte": ["layer": matte.keys["id"] ?? .null]]
        matte.parent?.replaceChildren(matte.index..<matte.index, with: [LayerNode(keys: keys)])
    }

    private func relinked(_ anchor: TimeAnchor, of node: LayerNode, key: String) -> TimeAnchor {
        guard case .layer(let link, let edge) = anchor.base else { return anchor }
        guard !link.node.isRemoved else { return TimeAnchor() }
        guard edge == .end, let last = link.node.laterParts.last, !node.isInside(link.node) else { return anchor }
        node.keys[key] = node.value(key)?.naming(last.node)
        return TimeAnchor(base: .layer(last, edge), offset: anchor.offset)
    }

    private func relinkChapter(_ index: Int) {
        guard case .layer(let link, let edge) = chapters[index].anchor.base else { return }
        if link.node.isRemoved {
            chapters[index].anchor = TimeAnchor()
        } else if edge == .end, let last = link.node.laterParts.last {
            chapters[index].keys["start"] = chapters[index].keys["start"]?.naming(last.node)
            chapters[index].anchor.base = .layer(last, edge)
        }
    }

    private func relinkDuration(of node: LayerNode) {
        guard let named = node.value("duration")?["of"]?.string.flatMap({ nodesByID[$0] }) else { return }
        if named.isRemoved {
            node.parent?.spreadDefault("duration")
            node.keys["duration"] = nil
        } else if let last = named.laterParts.last?.node.id {
            node.set("of", of: "duration", to: .string(last))
        }
    }

    private func relinkDuck(of node: LayerNode) {
        guard let old = node.duckedUnder else { return }
        let new = old.flatMap { [$0] + (partIDs[$0] ?? []) }.filter { nodesByID[$0]?.isRemoved != true }
        guard new != old else { return }
        // With no duck at all it would lower the layers that have one.
        guard !new.isEmpty else {
            node.keys["duck"] = JSON(1)
            return
        }
        node.set("under", of: "duck", to: .array(new.map(JSON.string)))
    }

    /// Each part of a layer gets the part of its matte that shows with it.
    ///
    /// - Returns: The id of its matte.
    private func relinkMatte(of node: LayerNode) -> String? {
        guard let id = node.matteID else { return nil }
        guard let matte = nodesByID[id], !matte.laterParts.isEmpty else { return id }
        let begun = matte.laterParts.countOfLeading { $0.node.times.start < node.times.end }
        guard begun > 0, let partID = matte.laterParts[begun - 1].node.id else { return id }
        node.set("layer", of: "matte", to: .string(partID))
        return partID
    }
}

extension LayerNode {
    /// Of the layer that is its matte.
    var matteID: String? { value("matte")?["layer"]?.string }
    /// The ids that its duck listens to. Nil if it names none.
    var duckedUnder: [String]? { value("duck")?["under"]?.elements?.compactMap(\.string) }
}

extension TimeAnchor? {
    fileprivate var namesRemovedLayer: Bool { self?.named?.isRemoved == true }
}

extension JSON {
    /// A time that names a layer, with another's id.
    func naming(_ new: LayerNode) -> JSON {
        guard let text = string, let reference = LayerReference(text), let id = new.id else { return self }
        return .string(id + text.dropFirst(reference.id.count))
    }
}
