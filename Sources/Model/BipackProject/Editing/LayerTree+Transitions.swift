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

    private func setTransition(_ transition: JSON?, into node: LayerNode, ripples: Bool) throws {
        guard node.isInSequence else {
            throw node.refusal("is in no sequence, and so can have no transition", advice: "use fadeIn")
        }
        let previous = try layerBeforeCut(into: node)
        let use = try transition.map { try ValueFormat.transition.value(of: $0, named: node.path + ".transition") }
        node.keys["transition"] = transition ?? node.absent("transition", or: "none")
        guard !ripples else { return }
        let frames = use.map { rate.nearestFrame(to: ($0.duration ?? TransitionUse.usualDuration).seconds(at: rate)) }
        let span = try span(ofFrames: frames ?? 0, from: previous, into: node)
        try moveStart(of: node, to: span.lowerBound)
        try moveEnd(of: previous, to: span.upperBound)
        node.place.transition = span.isEmpty ? nil : span
        node.lead = nil
        node.overlap = span.length
    }

    /// Centred on the cut, or as nearly so as the two files allow.
    private func span(ofFrames count: Int, from previous: LayerNode, into node: LayerNode) throws -> Range<Rational> {
        let framesIn = { (seconds: Rational) in ((seconds + self.rate.tolerance) * self.rate.perSecond).floor }
        let cut = node.place.start + rate.instant(ofFrame: framesIn(node.overlap) / 2)
        let previousStart = previous.place.start + previous.overlap
        let ownEnd = node.place.end - (node.next?.overlap ?? 0)
        let before = framesIn(cut - max(previousStart, node.earliestStart ?? previousStart))
        let after = framesIn(min(ownEnd, previous.latestEnd ?? ownEnd) - cut)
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
