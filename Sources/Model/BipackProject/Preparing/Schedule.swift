import BipackCore

/// What can be said of a layer's time before its parent's end is known. Times count from the parent's start.
struct Timing {
    let source: LayerSource
    var children: [Timing] = []
    let timeMap: TimeMap
    /// Nil if it is counted from the parent's end.
    var start: Rational?
    /// Nil if it has an `end`, or lasts until its parent ends.
    var length: Rational?
    /// Nil if it lasts until its parent ends, or is timed from there.
    var ownEnd: Rational?
    /// For how long it overlaps the layer before it in a sequence.
    var transition: Rational = 0

    var layer: Layer { source.layer }
}

/// The first pass of timing, from the innermost layers up: how long each layer is, and so how long its parent is.
struct Schedule {
    /// The project's, which its times are written in and snapped to.
    let rate: FrameRate
    /// That of the frames that are drawn.
    let outputRate: FrameRate

    func timings(of sources: [LayerSource], inSequence: Bool, problems: inout Problems) -> [Timing] {
        var result: [Timing] = []
        for source in sources {
            let isSequence = source.layer.group?.isSequence == true
            let children = timings(of: source.children, inSequence: isSequence, problems: &problems)
            let timing = problems.attempt {
                let alone = try self.timing(of: source, children: children)
                return inSequence ? try follow(result.last, with: alone) : alone
            }
            result += timing.map { [$0] } ?? []
        }
        return result
    }

    /// How long a project, a group or a layer is. Nil if neither it nor any layer in it says.
    func duration(_ stated: Extent?, of layers: [Layer], _ timings: [Timing], at path: String) throws -> Rational? {
        let latest = { (isDrawn: Bool) in
            timings.filter { $0.source.drawsNothing != isDrawn }.compactMap(\.ownEnd).max()
        }
        let named: Rational? =
            switch stated {
            case .time(let time): time.seconds(at: rate)
            case .of(let id): try end(ofLayer: id, among: layers, timings, at: path + ".of")
            case nil: nil
            }
        let duration = named ?? latest(true) ?? latest(false)
        return try duration.map { try checked($0, at: path) }
    }

    private func timing(of source: LayerSource, children: [Timing]) throws -> Timing {
        let layer = source.layer
        var timing = Timing(source: source, children: children, timeMap: try timeMap(of: source))
        if layer.end == nil {
            let played = layer.clip?.loops == false ? timing.timeMap.passDuration : nil
            timing.length =
                try duration(layer.duration, of: layer.children, children, at: layer.path + ".duration") ?? played
        }
        guard case .afterStart(let time) = layer.start else { return timing }
        let start = rate.snapped(try checked(time.seconds(at: rate), at: layer.path + ".start"))
        timing.start = start
        timing.ownEnd = timing.length.map { rate.snapped(start + $0) }
        if case .afterStart(let time) = layer.end {
            let end = rate.snapped(try checked(time.seconds(at: rate), at: layer.path + ".end"))
            guard end >= start else {
                throw Problem.invalid(
                    layer.path + ".end", "\(end.double.short) s is before its start, \(start.double.short) s")
            }
            timing.ownEnd = end
        }
        return timing
    }

    /// Moves a layer of a sequence to its place after the one before.
    private func follow(_ previous: Timing?, with alone: Timing) throws -> Timing {
        let layer = alone.layer
        guard layer.end == nil, let gap = alone.start else {
            let key = layer.end == nil ? ".start" : ".end"
            throw Problem.invalid(
                layer.path + key, "a layer of a sequence cannot be timed by an end", advice: "give it a duration")
        }
        guard let length = alone.length else {
            throw Problem.invalid(
                layer.path, "has no end, and the sequence cannot go on after it", advice: "give it a duration")
        }
        var timing = alone
        if let transition = layer.transition, let previous {
            timing.transition = try duration(of: transition, from: previous, to: alone)
        }
        let start = rate.snapped((previous?.ownEnd ?? 0) + gap - timing.transition)
        timing.start = start
        timing.ownEnd = rate.snapped(start + length)
        return timing
    }

    private func duration(of transition: TransitionUse, from previous: Timing, to next: Timing) throws -> Rational {
        let shorter = (previous.length ?? 0) < (next.length ?? 0) ? previous : next
        let room = shorter.length ?? 0
        let wanted = rate.snapped((transition.duration ?? TransitionUse.usualDuration).seconds(at: rate))
        guard wanted > rate.snapped(room) else { return wanted }
        guard transition.duration == nil else {
            let name = shorter.layer.path + (shorter.layer.media.map { " (\($0.src))" } ?? "")
            throw Problem.invalid(
                next.layer.path + ".transition.duration", "\(wanted.double.short) s is longer than \(name)",
                advice: "allowed: up to \(room.double.short) s")
        }
        // Half leaves room for a transition at the layer's other end.
        return rate.instant(ofFrame: (room / 2 * rate.perSecond).floor)
    }

    /// Nil for a layer that is not enabled, which gives no end.
    private func end(ofLayer id: String, among layers: [Layer], _ timings: [Timing], at path: String) throws
        -> Rational?
    {
        /// The layer and the groups around it, innermost first.
        func chain(in timings: [Timing]) -> [Timing]? {
            for timing in timings {
                if let inner = timing.layer.id == id ? [] : chain(in: timing.children) { return inner + [timing] }
            }
            return nil
        }
        let known = layers.ids
        guard known.contains(id) else {
            let advice = known.isEmpty ? "give a layer that id" : id.advice(choosingFrom: Array(known.prefix(100)))
            throw Problem.invalid(path, "no layer has the id \"\(id)\"", advice: advice)
        }
        // An enabled layer without a timing has had a problem of its own reported, which says more.
        guard let chain = chain(in: timings) else { return nil }
        let end = chain.dropFirst().reduce(chain[0].ownEnd) { end, group in
            guard let end, let start = group.start else { return nil }
            return min(start + end, group.ownEnd ?? start + end)
        }
        guard let end else {
            throw Problem.invalid(path, "the layer \"\(id)\" has no end of its own", advice: "give it a duration")
        }
        return end
    }

    private func timeMap(of source: LayerSource) throws -> TimeMap {
        if case .image(let image) = source.layer.content, source.facts.picture?.kind == .animatedImage {
            return TimeMap(sourceEnd: source.length, loops: image.loops)
        }
        guard let clip = source.layer.clip, var length = source.length else { return TimeMap() }
        if clip.sourceEnd != nil, let soundEnd = source.facts.lateSoundEnd {
            length = soundEnd
        }
        let path = source.layer.path
        let start = try checked(clip.sourceStart.seconds(at: rate), at: path + ".sourceStart")
        let end = try clip.sourceEnd.map { try checked($0.seconds(at: rate), at: path + ".sourceEnd") } ?? length
        guard start < length else {
            let cause =
                "\(start.double.short) s is past the end of \(source.file), which lasts \(length.double.short) s"
            throw Problem.invalid(path + ".sourceStart", cause)
        }
        guard start < end else {
            throw Problem.invalid(path + ".sourceEnd", "\(end.double.short) s is not after sourceStart")
        }
        return TimeMap(sourceStart: start, sourceEnd: min(end, length), speed: clip.speed, loops: clip.loops)
    }

    private func checked(_ seconds: Rational, at path: String) throws -> Rational {
        guard seconds <= Limits.time else {
            throw Problem.invalid(path, "\(seconds.double.short) s is past the limit of 24 hours")
        }
        return seconds
    }
}
