import BipackCore

/// Times may hang on each other in many ways, and only the scheduler knows them all. So the tree is written and timed
/// again, until each layer is where the edit wants it.
extension LayerTree {
    /// Where the scheduler has put a layer.
    private struct Found {
        let node: LayerNode
        let spans: LayerSpans
        let hasOwnEnd: Bool
        /// The layers after it that were not timed, since they only move with it.
        var followers: ArraySlice<LayerNode> = []
    }

    /// Each round settles at least one level of groups.
    private static let mostRounds = 3 * Limits.nesting

    func settled() throws -> JSON {
        relink()
        var json = try written()
        for _ in 0..<Self.mostRounds {
            let found = try timed(json)
            found.forEach(adopt)
            pinTimesPastEnds()
            var next = try written()
            if next == json {
                guard try pinLengths(found) || pinTimes(found) else { return json }
                next = try written()
            }
            json = next
        }
        throw Problem.invalid(nil, "the times of its layers depend on each other in a way that the edit cannot keep")
    }

    /// Where the scheduler puts each layer, with each group before its layers.
    private func timed(_ json: JSON, keepsAll: Bool = false) throws -> [Found] {
        let outline = TimingOutline(of: json, in: self, keepsAll: keepsAll)
        let read: TimingReader.Result
        do {
            read = try reader.read(outline.json)
        } catch {
            // A problem names its layer by its place in the whole project.
            guard keepsAll else { return try timed(json, keepsAll: true) }
            guard pinRewrittenTimes() else { throw error }
            return try timed(written())
        }
        guard !pinCanvas(as: read.scheduled) else { return try timed(written()) }
        schedule = read.scheduled.schedule
        hasDuration = hasDuration && read.scheduled.duration != nil
        var found: [Found] = [Found(node: root, spans: read.spans, hasOwnEnd: read.scheduled.duration != nil)]
        func add(_ timings: [Timing], of parent: LayerNode, in groups: [LayerSpans]) {
            let children = outline.children(of: parent)
            for (node, own) in zip(children, timings.byWrittenPlace(count: children.count)) {
                guard node.isTimed, let timing = own.first else { continue }
                let spans = schedule.spans(of: timing, in: groups).whereWritten
                let followers = outline.followers[ObjectIdentifier(node)] ?? []
                found.append(Found(node: node, spans: spans, hasOwnEnd: timing.length != nil, followers: followers))
                if !node.children.isEmpty { add(timing.children, of: node, in: groups + [spans]) }
            }
        }
        add(read.scheduled.timings, of: root, in: [read.spans])
        return try keepOpen(found) ? timed(written()) : found
    }

    /// A group that lasted until its parent's end goes on doing so when one of its layers gets an end.
    private func keepOpen(_ found: [Found]) -> Bool {
        let closed = found.filter { $0.hasOwnEnd && $0.node.takesItsEnd && $0.node.original?.isOpenEnded == true }
        for group in closed.map(\.node) {
            group.keys.insert(["duration": nil, "end": "end"], before: "layers")
        }
        return !closed.isEmpty
    }

    /// A project that takes its size or its rate from its first video keeps them when that goes.
    private func pinCanvas(as scheduled: ScheduledProject) -> Bool {
        let pinsSize = keepsSize && scheduled.canvas != canvas
        let pinsRate = keepsRate && scheduled.schedule.rate != rate
        if pinsSize {
            root.keys.insert(["width": JSON(canvas.width), "height": JSON(canvas.height)], before: "layers")
        }
        if pinsRate {
            root.keys.insert(["fps": rate.json], before: "layers")
        }
        return pinsSize || pinsRate
    }

    /// No time that counts from an end can lie after it. Such a layer gets a plain time, and may then lengthen its parent.
    private func pinTimesPastEnds() {
        updateEnds()
        root.visit { node in
            guard node.hold != .nothing, let end = node.parent?.insideEnd else { return }
            if case .parentEnd = node.startAnchor?.base, node.times.start > end { node.pinStart() }
            if case .parentEnd = node.endAnchor?.base, node.times.end > end { node.endAnchor = TimeAnchor() }
        }
    }

    /// A time that names a layer stops at the ends of that layer's groups, so a new one may not lead where it should.
    ///
    /// - Returns: Whether there was one.
    private func pinRewrittenTimes() -> Bool {
        let isDoubtful = { (anchor: TimeAnchor?, time: Rational, node: LayerNode) in
            guard let anchor, !anchor.isFromParentStart else { return false }
            return anchor.json(of: time, for: node) != nil || node.times.span.isEmpty
                || anchor.named.map { $0.parent !== node.parent } == true
        }
        let nodes = root.all.filter {
            $0.hold != .nothing
                && (isDoubtful($0.startAnchor, $0.times.start, $0) || isDoubtful($0.endAnchor, $0.times.end, $0))
        }
        for node in nodes {
            node.pinStart()
            node.endAnchor = node.endAnchor.map { _ in TimeAnchor() }
        }
        return !nodes.isEmpty
    }

    /// Takes over the times that the edit has left to the scheduler.
    private func adopt(_ found: Found) {
        let node = found.node
        let actual = found.spans.uncut
        guard node.hold == .nothing else {
            if !holdsEnds, node.takesItsEnd { node.times.end = actual.upperBound }
            return
        }
        let shift = actual.lowerBound - node.times.start
        for moved in [node] + found.followers {
            moved.shift(by: shift)
        }
        node.times.own = found.spans.own
        if !node.statesEnd { node.times.end = actual.upperBound }
    }

    /// Writes down the length of each group that its layers no longer give, from the innermost out.
    private func pinLengths(_ found: [Found]) -> Bool {
        var pinned: [LayerNode] = []
        for group in found.reversed() where group.node.original?.isGroup == true && group.node.takesItsEnd {
            let node = group.node
            guard !pinned.contains(where: { $0.isInside(node) }),
                let end = lostEnd(of: node, group.spans, hasOwnEnd: group.hasOwnEnd)
            else { continue }
            node.statesEnd = true
            node.times.end = end
            pinned.append(node)
        }
        return !pinned.isEmpty
    }

    /// The end that a group should have, if it has another.
    private func lostEnd(of group: LayerNode, _ spans: LayerSpans, hasOwnEnd: Bool) -> Rational? {
        guard !holdsEnds || group.hold == .nothing else {
            let isWrong = !isSame(spans.span.upperBound, group.cutEnd) && group.cutEnd > group.times.start
            return isWrong && (group !== root || group.original?.cutEnd != Limits.time) ? group.times.end : nil
        }
        guard group.value("duration") == nil, group.original?.isOpenEnded == false else { return nil }
        // One that has been emptied now lasts for as long as any project can.
        let least = group.children.filter(\.givesLength).map(\.times.end).filter { $0 < Limits.time }.max()
        return least.flatMap { $0 > spans.uncut.upperBound + rate.tolerance || !hasOwnEnd ? $0 : nil }
    }

    /// Gives plain times to the layers whose written ones do not lead where they should.
    private func pinTimes(_ found: [Found]) throws -> Bool {
        let shown = found.dropFirst().filter {
            $0.node.hold != .nothing && !($0.spans.span.isEmpty && $0.node.cutEnd <= $0.node.times.start)
        }
        let moved = shown.filter { !isSame($0.spans.uncut.lowerBound, $0.node.times.start) }.map(\.node)
        let resized = shown.filter { !isSame($0.spans.span.upperBound, $0.node.cutEnd) }.map(\.node)
        let looseStarts = moved.filter { $0.startAnchor?.isFromParentStart == false }
        for node in looseStarts {
            node.pinStart()
        }
        let looseEnds = looseStarts.isEmpty ? resized.filter { !$0.statesEnd || $0.endAnchor != nil } : []
        for node in looseEnds {
            node.statesEnd = true
            node.endAnchor = nil
        }
        guard looseStarts.isEmpty, looseEnds.isEmpty else { return true }
        guard let lost = moved.first ?? resized.first else { return false }
        throw lost.refusal("cannot keep its time through this edit")
    }
}

extension LayerNode {
    fileprivate func pinStart() {
        startAnchor = TimeAnchor()
        // An end before the old start counted as that start, and would be an error now.
        if times.span.isEmpty { endAnchor?.offset = nil }
        // A ramp may need the length that a start and an end gave while both counted from the parent's end.
        if case .ramp = timeMap.speed, original?.layer.end != nil, endAnchor == nil { statesEnd = true }
    }

    /// Whether its end is that of its parent or of its layers.
    fileprivate var takesItsEnd: Bool {
        guard let original, !statesEnd else { return false }
        if case .time = original.layer.duration { return false }
        return original.isOpenEnded || (original.isGroup && original.layer.end == nil)
    }
}
