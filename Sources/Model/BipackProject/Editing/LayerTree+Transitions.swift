import BipackCore

extension LayerTree {
    /// Sets how layers of sequences take over from those before them. Nil is a cut.
    ///
    /// - Parameter ripples: Whether each starts earlier by the transition's length, as in a project file. If not, both
    ///   layers play more of their files around the cut, and nothing moves.
    func setTransition(_ transition: JSON?, into nodes: [LayerNode], ripples: Bool) throws -> [LayerNode] {
        if ripples { letAllFollow() }
        for node in nodes {
            try setTransition(transition, into: node, ripples: ripples)
        }
        return nodes
    }

    func fitTransition(_ transition: JSON?, into node: LayerNode) throws -> [LayerNode] {
        let room = try room(around: node, after: layerBeforeTransition(into: node))
        let fits = try frameCount(of: transition, into: node) <= room.before + room.after
        return try setTransition(transition, into: [node], ripples: !fits)
    }

    private func setTransition(_ transition: JSON?, into node: LayerNode, ripples: Bool) throws {
        let previous = try layerBeforeTransition(into: node)
        let frames = try frameCount(of: transition, into: node)
        node.keys["transition"] = transition ?? node.absent("transition", or: "none")
        guard !ripples else { return }
        let span = try span(ofFrames: frames, from: previous, into: node)
        try moveStart(of: node, to: span.lowerBound)
        try moveEnd(of: previous, to: span.upperBound)
        node.times.transition = span.isEmpty ? nil : span
        node.lead = nil
        node.overlap = span.length
    }

    private func layerBeforeTransition(into node: LayerNode) throws -> LayerNode {
        guard node.isInSequence else {
            throw node.refusal("is in no sequence, and so can have no transition", advice: "use fadeIn")
        }
        return try layerBeforeCut(into: node)
    }

    private func frameCount(of transition: JSON?, into node: LayerNode) throws -> Int {
        guard let transition else { return 0 }
        let use = try ValueFormat.transition.value(of: transition, named: node.path + ".transition")
        return rate.nearestFrame(to: (use.duration ?? TransitionUse.usualDuration).seconds(at: rate))
    }

    /// Where the cut lies, and how many frames both layers can play on each side of it.
    private func room(around node: LayerNode, after previous: LayerNode) -> (cut: Rational, before: Int, after: Int) {
        let framesIn = { (seconds: Rational) in ((seconds + self.rate.tolerance) * self.rate.perSecond).floor }
        let cut = node.times.start + rate.instant(ofFrame: framesIn(node.overlap) / 2)
        let previousStart = previous.times.start + previous.overlap
        let ownEnd = node.times.end - (node.next?.overlap ?? 0)
        let before = framesIn(cut - max(previousStart, node.earliestStart ?? previousStart))
        let after = framesIn(min(ownEnd, previous.latestEnd ?? ownEnd) - cut)
        return (cut, before, after)
    }

    /// Centred on the cut, or as nearly so as the two files allow.
    private func span(ofFrames count: Int, from previous: LayerNode, into node: LayerNode) throws -> Range<Rational> {
        let (cut, before, after) = room(around: node, after: previous)
        guard count <= before + after else {
            let room = rate.instant(ofFrame: max(0, before + after)).double.short
            throw node.refusal(
                "the two layers have only \(room) s to spare around the cut",
                advice: "make the transition shorter, or set it with ripple")
        }
        let start = cut - rate.instant(ofFrame: (count / 2).clamped(to: count - after...before))
        return start..<start + rate.instant(ofFrame: count)
    }
}
