import BipackCore

/// Changes the keys of one layer so that it has its times. It leaves those that are right as they are written.
struct LayerWriter {
    let node: LayerNode
    let original: LayerNode.Original
    let tree: LayerTree
    var keys: JSON

    var times: LayerTimes { node.times }

    /// - Parameter previous: The enabled layer before it in its parent.
    mutating func write(after previous: LayerNode?) throws {
        guard node.hold != .nothing else { return node.statesEnd ? writeEnd() : () }
        if node.isInSequence {
            try writeGapAndTransition(after: previous)
        } else if let start = node.startAnchor?.json(of: times.start, for: node) {
            set("start", start == JSON(0) ? node.absent("start", or: start) : start)
        }
        if original.layer.clip == nil || !writeSource() { writeEnd() }
        if node.hold == .frames, node !== tree.root, hasNewEdges {
            writePart()
            writeFades()
        }
    }

    /// A group's own keys stay above its layers.
    mutating func set(_ key: String, _ value: JSON?) { keys.insert([key: value], before: "layers") }

    private var hasNewEdges: Bool {
        let wasShown = original.cutEnd > original.times.start && node.cutEnd > times.start
        let isSame =
            times.start - times.own.lowerBound == original.times.start - original.times.own.lowerBound
            && node.cutEnd - times.start == original.cutEnd - original.times.start
            && times.own.length == original.times.own.length
        let isCut = times.start - times.sourceOrigin != 0 || node.isEndCut
        return !isSame && (wasShown || isCut)
    }

    private mutating func writeEnd() {
        if let anchor = node.endAnchor {
            guard let end = anchor.json(of: times.end, for: node) else { return }
            set("duration", nil)
            return set("end", end)
        }
        let hasDuration = if case .time = original.layer.duration { true } else { false }
        let isStale = hasDuration ? times.span.length != original.times.span.length : node.statesEnd || hasLostItsLayers
        guard isStale else { return }
        set("end", nil)
        set("duration", times.span.length.timeJSON)
    }

    /// A group with no layer that ends has no length, and a sequence needs one.
    private var hasLostItsLayers: Bool {
        node.isInSequence && node.hasOwnLayers && !node.children.contains { $0.givesLength || $0.isRepeated }
    }

    private mutating func writePart() {
        let use = tree.ownTimeUse(of: node)
        guard use != .nothing else { return }
        var part: JSON = [:]
        part["after"] = times.start == times.own.lowerBound ? nil : (times.start - times.own.lowerBound).timeJSON
        part["of"] = use == .length && times.own.upperBound != node.cutEnd ? times.own.length.timeJSON : nil
        set("part", part == [:] ? node.absent("part", or: part) : part)
        writeRampInSeconds()
    }

    /// A fade that an edge cuts into skips that much. If the edge has moved outwards past it, the fade goes along.
    private mutating func writeFades() {
        if let fade = times.fadeIn {
            write(fade: "fadeIn", original.layer.fadeIn, length: fade.length, skip: times.start - fade.lowerBound)
        }
        if let fade = times.fadeOut, tree.hasDuration {
            write(fade: "fadeOut", original.layer.fadeOut, length: fade.length, skip: fade.upperBound - node.cutEnd)
        }
    }

    private mutating func write(fade key: String, _ written: Fade, length: Rational, skip: Rational) {
        guard max(0, skip) != written.skip.seconds(at: tree.rate) || written.duration.isShare else { return }
        guard skip < length else { return set(key, node.absent(key, or: JSON(0))) }
        set(key, Fade.json(lasting: length, skip: skip))
    }
}

/// The layers of a sequence.
extension LayerWriter {
    private mutating func writeGapAndTransition(after previous: LayerNode?) throws {
        let lead = times.start - (previous?.times.end ?? node.parent?.times.own.lowerBound ?? 0)
        let isSameLead = node.lead.map { tree.isSame($0, lead) } ?? false
        let transition = times.transition?.shifted(by: -times.start)
        guard !isSameLead || transition != original.times.transition?.shifted(by: -original.times.start) else {
            return try keepTransition(after: previous)
        }
        let overlap = tree.isSame(lead, 0) ? 0 : max(0, -lead)
        try check(overlap: overlap, within: transition, after: previous)
        if max(0, lead) != node.lead.map({ $0 + node.overlap }) {
            set("start", lead > tree.rate.tolerance ? lead.timeJSON : node.absent("start", or: JSON(0)))
        }
        guard let transition, overlap > 0, var use = node.value("transition") else {
            return set("transition", previous == nil ? nil : node.absent("transition", or: "none"))
        }
        use["duration"] = overlap.timeJSON
        use["part"] =
            transition == 0..<overlap
            ? nil : ["after": (-transition.lowerBound).timeJSON, "of": transition.length.timeJSON]
        set("transition", use)
    }

    /// - Parameter transition: Counted from the layer's start.
    private func check(overlap: Rational, within transition: Range<Rational>?, after previous: LayerNode?) throws {
        if let lead = node.lead, node.overlap > 0, !tree.isSame(-lead, node.overlap),
            transition?.contains(0) == true
        {
            throw node.refusal("its transition follows a gap, and so cannot be cut", advice: "leave out its start")
        }
        guard overlap > 0 else { return }
        guard let previous else { throw node.refusal("would start before its sequence does") }
        guard let transition, transition.lowerBound <= 0, overlap <= transition.upperBound + tree.rate.tolerance else {
            throw node.refusal(
                "would overlap \(previous.path) by \(overlap.double.short) s",
                advice: "edit with ripple, or roll the cut")
        }
    }

    /// A transition that has no duration is shorter beside a short layer, and a first layer's does nothing.
    private mutating func keepTransition(after previous: LayerNode?) throws {
        guard let use = original.layer.transition, let previous, let other = previous.original else { return }
        guard node.overlap > 0 else {
            return use.duration == .zero ? () : set("transition", node.absent("transition", or: "none"))
        }
        guard use.duration == nil, var written = node.value("transition") else { return }
        let sides = [(other.layer, previous.times.span.length), (original.layer, times.span.length)]
        guard try tree.schedule.duration(of: use, between: sides) != node.overlap else { return }
        written["duration"] = node.overlap.timeJSON
        set("transition", written)
    }
}
