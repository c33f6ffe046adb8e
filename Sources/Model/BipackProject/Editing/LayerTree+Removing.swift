import BipackCore

/// The edits that take layers or stretches of time out.
extension LayerTree {
    func delete(_ node: LayerNode, ripples: Bool) throws {
        holdsEnds = false
        let removed = RemovedRanges(ripples && node.isTimed ? [node.times.start..<node.cutEnd] : [])
        if ripples || !node.isTimed { ripple(after: node, by: -(removed.ranges.first?.length ?? 0)) }
        if ripples, node.isInSequence { closeSequence(over: node) }
        for served in node.parent?.children ?? [] where node.id != nil && served.matteID == node.id {
            node.parent?.spreadDefault("matte")
            served.keys["matte"] = nil
        }
        node.takeOut()
        markRemoved(node)
        detachFollowers(moved: removed.moved)
    }

    /// Cuts the ranges out of all the layers of a group, a sequence or the project, and closes up.
    func remove(_ ranges: [Range<Rational>], within scope: LayerNode) throws {
        let span = scope.times.start..<scope.cutEnd
        let removed = RemovedRanges(ranges).within(span)
        let kept = removed.kept(of: span)
        guard hasDuration, let first = kept.first, let last = kept.last else {
            throw scope.refusal(hasDuration ? Edit.nothingLeft : "the project has no duration")
        }
        if scope === root {
            moveChapters(by: removed)
        } else {
            ripple(after: scope, by: removed.moved(span.upperBound) - span.upperBound)
            if scope === chapteredSequence { followPlainChapters { start in { removed.moved(start) } } }
            scope.setHold(.frames)
            scope.hold = .times
            holdsEnds = true
        }
        try closeUp(scope, over: removed, kept: first.joined(with: last))
        detachFollowers(moved: removed.moved)
    }

    /// Call it before a layer leaves its sequence with ripple. The gap before it stays, and a first layer has no transition.
    func closeSequence(over node: LayerNode) {
        guard node.isTimed, let next = node.next else { return }
        if node.previous == nil { next.keys["transition"] = nil }
        let gaps = [node, next].map { ($0.lead ?? 0) + $0.overlap }
        if gaps[0] > rate.tolerance { next.keys["start"] = (gaps[0] + gaps[1]).timeJSON }
    }

    /// Shortens a layer that stays one, and cuts the layers inside it.
    ///
    /// - Parameter kept: From the first instant of it that is left to the last.
    private func closeUp(_ node: LayerNode, over removed: RemovedRanges, kept: Range<Rational>) throws {
        guard !removed.ranges.isEmpty else { return }
        try cutChildren(of: node, by: removed)
        let startShift = removed.moved(kept.lowerBound) - kept.lowerBound
        node.times.fadeIn = node.times.fadeIn?.shifted(by: startShift)
        node.times.transition = node.times.transition?.shifted(by: startShift)
        node.times.fadeOut = node.times.fadeOut?.shifted(by: removed.moved(kept.upperBound) - kept.upperBound)
        node.times.span = removed.moved(node.times.span)
        node.times.own = removed.moved(node.times.own)
    }

    private func cutChildren(of parent: LayerNode, by removed: RemovedRanges) throws {
        try checkNoneIsRepeated(in: parent)
        let timed = parent.children.filter(\.isTimed)
        var nextTransitions = (timed.dropFirst().map(\.times.transition) + [nil])[...]
        var parts: [(stretch: Int, node: LayerNode)] = []
        for child in parent.children {
            guard child.isTimed else {
                let origin = parent.times.own.lowerBound
                moveWrittenTimes(of: child) { removed.moved(origin + $0) - removed.moved(origin) }
                parts.append((parts.last?.stretch ?? 0, child))
                continue
            }
            parts += try cut(child, by: removed, nextTransition: nextTransitions.removeFirst())
        }
        // Where a transition is cut, the parts of its two layers take turns.
        let ordered = parent.isSequence ? parts.sorted { $0.stretch < $1.stretch } : parts
        parent.replaceChildren(0..<parent.children.count, with: ordered.map(\.node))
    }

    /// What is left of a layer, each part with the number of ranges before it.
    private func cut(_ node: LayerNode, by removed: RemovedRanges, nextTransition: Range<Rational>?) throws
        -> [(stretch: Int, node: LayerNode)]
    {
        let span = node.isInSequence ? node.times.span : node.times.start..<node.cutEnd
        let changes = [node.times.fadeIn, node.times.fadeOut, node.times.transition, nextTransition].compactMap { $0 }
        let stretches = span.isEmpty ? [span] : stretches(of: node, kept: removed.kept(of: span), changes: changes)
        guard !stretches.isEmpty else { return remains(of: node).map { (removed.count(before: span.lowerBound), $0) } }
        let parts = try [node] + stretches.dropFirst().map { _ in try laterPart(of: node) }
        for (part, stretch) in zip(parts, stretches) {
            if parts.count == 1, node.hasOwnLayers, node.canCloseUp {
                try closeUp(part, over: removed.within(span), kept: stretch)
            } else {
                trim(part, of: span, to: stretch, isLast: part === parts.last)
                try closeUp(part, over: removed.within(stretch), kept: stretch)
            }
            part.shift(by: removed.moved(stretch.lowerBound) - part.times.start)
        }
        return zip(stretches, parts).map { (removed.count(before: $0.lowerBound), $1) }
    }

    /// A layer that looks the same at every instant stays one, unless a range lies in one of its fades or transitions.
    private func stretches(of node: LayerNode, kept: [Range<Rational>], changes: [Range<Rational>]) -> [Range<Rational>]
    {
        guard node.canCloseUp else { return kept }
        return kept.reduce(into: []) { stretches, next in
            let hole = stretches.last.map { $0.upperBound..<next.lowerBound }
            let joined = hole.flatMap { changes.contains(where: $0.overlaps) ? nil : stretches.popLast() }
            stretches.append(joined?.joined(with: next) ?? next)
        }
    }

    private func trim(_ part: LayerNode, of span: Range<Rational>, to stretch: Range<Rational>, isLast: Bool) {
        part.times.start = stretch.lowerBound
        guard stretch.upperBound < span.upperBound else { return }
        let isOpenEnded = part.original?.isOpenEnded == true
        let endsWithParent =
            !part.isInSequence && !part.hasOwnLayers && (isOpenEnded || part.times.end > span.upperBound)
        if !isLast || !endsWithParent {
            part.cutEnd(to: stretch.upperBound)
        } else if isOpenEnded {
            part.times.end = stretch.upperBound
        }
    }

    /// A matte stays, switched off, since the layers that it serves would show without it.
    private func remains(of node: LayerNode) -> [LayerNode] {
        markRemoved(node)
        guard node.isMatte else { return [] }
        let hidden = LayerNode(keys: node.keys)
        hidden.keys["enabled"] = .bool(false)
        hidden.replaceChildren(0..<0, with: (node.keys["layers"]?.elements ?? []).map(LayerNode.init))
        return [hidden]
    }

    /// For a layer that is not enabled. Only a start or an end that is a plain time can be moved.
    func moveWrittenTimes(of node: LayerNode, _ moved: (Rational) -> Rational) {
        for key in ["start", "end"] where !node.isInSequence {
            let written = node.value(key) ?? (key == "start" ? JSON(0) : .null)
            guard let old = try? ValueFormat.time.value(of: written, named: key).seconds(at: rate), moved(old) != old
            else {
                continue
            }
            node.keys[key] = max(0, moved(old)).timeJSON
        }
    }
}

extension LayerNode {
    /// Whether a stretch can be taken out of its middle without making two of it.
    fileprivate var canCloseUp: Bool {
        guard let original, original.ownTimeUse == .nothing, !isMatte, matteID == nil else { return false }
        guard let group = original.layer.group else { return original.layer.clip == nil || timeMap.isFrozen }
        return hasOwnLayers && group.layout == nil && !children.contains(where: \.isRepeated)
    }
}
