import BipackCore

/// The edits that move the edges of layers. Each returns the layer to select.
extension LayerTree {
    func split(_ node: LayerNode, at time: Rational) throws -> LayerNode {
        guard let parent = node.parent, node.times.start < time, time < node.cutEnd else {
            let span = "\(node.times.start.double.short) s to \(node.cutEnd.double.short) s"
            throw node.refusal("cannot be split at \(time.double.short) s", advice: "it plays from \(span)")
        }
        guard hasDuration else {
            throw node.refusal("has no end, and nor has the project", advice: "give one of them a duration")
        }
        guard parent.original?.layer.group?.layout == nil else {
            throw node.refusal("is in a layout, where its two parts would each take room", advice: "split the group")
        }
        let firsts = splitTogether(with: node, at: time)
        let seconds = try firsts.map(laterPart)
        for (number, (first, second)) in zip(firsts, seconds).enumerated() {
            second.times.start = time
            first.cutEnd(to: time)
            // In a sequence all the first parts come before the second ones.
            let place = 1 + (parent.isSequence ? firsts[firsts.count - 1].index + number : first.index)
            parent.replaceChildren(place..<place, with: [second])
        }
        return node.laterParts[0].node
    }

    func trimStart(of node: LayerNode, to time: Rational, ripples: Bool) throws -> LayerNode {
        let shift = node.times.start - time
        try moveStart(of: node, to: time)
        holdsEnds = false
        guard ripples else { return try checkInParent(node) }
        node.times.transition = node.times.transition?.shifted(by: -shift)
        ripple(after: node, by: shift)
        node.setHold(.frames)
        node.shift(by: shift)
        return node
    }

    func trimEnd(of node: LayerNode, to time: Rational, ripples: Bool) throws -> LayerNode {
        if ripples { ripple(after: node, by: time - node.cutEnd) }
        try moveEnd(of: node, to: time)
        node.setHold(.frames)
        holdsEnds = false
        return node
    }

    /// Moves the cut at a layer's start.
    func roll(_ node: LayerNode, by shift: Rational) throws -> LayerNode {
        let previous = try layerBeforeCut(into: node)
        try moveStart(of: node, to: node.times.start + shift)
        try moveEnd(of: previous, to: previous.times.end + shift)
        node.times.transition = node.times.transition?.shifted(by: shift)
        return node
    }

    /// Plays a later stretch of its file in the same place, or an earlier one for a shift below 0.
    func slip(_ node: LayerNode, by shift: Rational) throws -> LayerNode {
        guard let original = node.original, let fileLength = original.fileLength else {
            throw node.refusal("plays no file, and so cannot be slipped", advice: "name a video or audio layer")
        }
        var timeMap = node.timeMap
        if let loop = timeMap.loop {
            let skipped = timeMap.skipped + (timeMap.isReversed ? -shift : shift)
            node.timeMap.skipped = skipped - Rational((skipped / loop.length).floor) * loop.length
            return node
        }
        let played = timeMap.sourceRange(during: 0..<node.cutEnd - node.times.start)
        guard played.lowerBound + shift >= 0, played.upperBound + shift <= fileLength,
            played.lowerBound + shift < fileLength
        else {
            let limits = "\((-played.lowerBound).double.short) s to \((fileLength - played.upperBound).double.short) s"
            throw node.refusal(
                "its file is too short to slip it by \(shift.double.short) s", advice: "allowed: \(limits)")
        }
        let end = timeMap.isReversed ? timeMap.sourceTime(at: 0) : timeMap.sourceEnd ?? fileLength
        let needsEnd = timeMap.isReversed || original.layer.clip?.sourceEnd != nil || played.upperBound == end
        timeMap.sourceEnd = needsEnd ? min(end + shift, fileLength) : end
        timeMap.sourceStart = max(0, timeMap.sourceStart + shift)
        timeMap.skipped = timeMap.isReversed ? 0 : timeMap.skipped
        node.timeMap = timeMap
        return node
    }

    /// Leaves every layer as it is written, so that it follows whatever it is timed by.
    func letAllFollow() {
        guard root.hold != .nothing else { return }
        root.setHold(.nothing)
        tieChaptersToClips()
        holdsEnds = false
    }

    /// Moves all that comes after a layer in its parent, and lets the rest follow.
    func ripple(after node: LayerNode, by shift: Rational) {
        letAllFollow()
        guard !node.isInSequence else { return }
        let end = node.cutEnd - rate.tolerance
        for later in node.parent?.children ?? [] where later !== node && later.isTimed && later.times.start >= end {
            later.shift(by: shift)
            later.setHold(.times)
        }
    }

    func moveStart(of node: LayerNode, to time: Rational) throws {
        guard time < node.cutEnd else {
            throw node.refusal("would be trimmed to nothing", advice: "it ends at \(node.cutEnd.double.short) s")
        }
        if let earliest = node.earliestStart, time < earliest - Rational(1, 1_000_000) {
            throw node.refusal(
                "its file has nothing to play from \(time.double.short) s",
                advice: "allowed: from \(earliest.double.short) s")
        }
        node.times.start = time
    }

    func moveEnd(of node: LayerNode, to time: Rational) throws {
        guard time > node.times.start else {
            throw node.refusal("would be trimmed to nothing", advice: "it starts at \(node.times.start.double.short) s")
        }
        // Its last frame may last beyond the file's end, up to the next frame of the project.
        if let latest = node.latestEnd, rate.firstFrame(from: time) > rate.firstFrame(from: latest) {
            throw node.refusal(
                "its file has nothing to play until \(time.double.short) s",
                advice: "allowed: until \(latest.double.short) s")
        }
        if time != node.cutEnd { node.cutEnd(to: time) }
    }

    /// The layer that ends where another starts, or that its transition comes from.
    func layerBeforeCut(into node: LayerNode) throws -> LayerNode {
        let candidates = node.isInSequence ? [node.previous].compactMap { $0 } : node.parent?.children.reversed() ?? []
        let cut = node.times.start + node.overlap
        let meeting = candidates.filter { $0.isTimed && $0 !== node && isSame($0.times.end, cut) }
        guard
            let previous = meeting.first(where: { $0.original?.kind == node.original?.kind })
                ?? meeting.first
        else { throw node.refusal("no layer ends where it starts, so there is no cut") }
        return previous
    }

    @discardableResult
    func checkInParent(_ node: LayerNode) throws -> LayerNode {
        let earliest = node.parent?.times.own.lowerBound ?? 0
        guard node.times.start >= earliest else {
            throw node.refusal("would start before its parent does", advice: "allowed: from \(earliest.double.short) s")
        }
        return node
    }

    /// A layer, the other side of a transition that it is in, and the layers that one of them is the matte of.
    private func splitTogether(with node: LayerNode, at time: Rational) -> [LayerNode] {
        let playing = (node.parent?.children ?? []).filter {
            $0.isTimed && $0.times.start < time && time < $0.times.end
        }
        guard !node.isInSequence else { return playing }
        var chosen = [node]
        while let served = playing.first(where: { other in
            !chosen.contains { $0 === other } && chosen.contains { $0.id != nil && $0.id == other.matteID }
        }) {
            chosen.append(served)
        }
        return chosen
    }
}
