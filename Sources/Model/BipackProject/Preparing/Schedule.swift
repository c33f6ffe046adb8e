import BipackCore

/// The rules of timing. `Scheduler` applies those of the first pass, and `Schedule+Spans.swift` has the second.
struct Schedule {
    /// The project's, which its times are written in and snapped to.
    let rate: FrameRate
    /// That of the frames that are drawn.
    let outputRate: FrameRate

    /// How long a project, a group or a layer is. Nil if neither it nor any layer in it says.
    func duration(_ stated: Extent?, of layers: [Layer], _ timings: [Timing], at path: String) throws -> Rational? {
        let latest = { (isDrawn: Bool) in
            timings.lazy.filter { $0.source.isDrawn == isDrawn }.compactMap(\.ownEnd).max()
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

    /// - Parameter sides: The layer before the transition, and the one that has it.
    func duration(of transition: TransitionUse, between sides: [(layer: Layer, length: Rational)]) throws -> Rational {
        let (shorter, room) = sides[0].length < sides[1].length ? sides[0] : sides[1]
        let wanted = rate.snapped((transition.duration ?? TransitionUse.usualDuration).seconds(at: rate))
        guard wanted > rate.snapped(room) else { return wanted }
        guard transition.duration == nil else {
            let name = shorter.path + (shorter.media.map { " (\($0.src))" } ?? "")
            throw Problem.invalid(
                sides[1].layer.path + ".transition.duration", "\(wanted.double.short) s is longer than \(name)",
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
        guard known.contains(id) else { throw Problem.unknownLayer(id, at: path, among: known) }
        // An enabled layer without a timing has had a problem of its own reported, which says more.
        guard let chain = chain(in: timings) else { return nil }
        let end = chain.dropFirst().reduce(chain[0].ownEnd) { end, group in
            guard let end, let start = group.start else { return nil }
            let outer = max(start, start + end - skippedTime(of: group.layer))
            return min(outer, group.ownEnd ?? outer)
        }
        guard let end else {
            throw Problem.invalid(path, "the layer \"\(id)\" has no end of its own", advice: "give it a duration")
        }
        return end
    }

    /// - Parameter statedLength: The layer's, if its `duration` or its `end` gives it.
    func timeMap(of source: LayerSource, statedLength: Rational?) throws -> TimeMap {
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
        let skippedTime = skippedTime(of: source.layer)
        let whole = source.layer.part?.whole?.seconds(at: rate) ?? statedLength.map { max(0, $0 + skippedTime) }
        let speed = try speed(clip.speed, statedLength: whole, at: path + ".speed")
        var timeMap = TimeMap(sourceStart: start, sourceEnd: min(end, length), speed: speed, loops: clip.loops)
        timeMap.isReversed = clip.isReversed && !timeMap.isFrozen
        timeMap.skipped = try checked(clip.sourceOffset.seconds(at: rate), at: path + ".sourceOffset")
        if case .ramp = speed { timeMap.rampStart = skippedTime }
        return timeMap
    }

    private func speed(_ speed: Layer.Speed, statedLength: Rational?, at path: String) throws -> TimeMap.Speed {
        switch speed {
        case .constant(let factor):
            return .constant(factor)
        case .ramp(let animated):
            guard statedLength != nil || !animated.needsLayerLength else {
                throw Problem.invalid(
                    path, "is timed by the clip's length, which is not stated",
                    advice: "give the clip a duration, or give the ramp its times and its duration in seconds")
            }
            return try .ramp(SpeedRamp(curve(animated, at: path, in: 0..<(statedLength ?? Limits.time))))
        }
    }

    func checked(_ seconds: Rational, at path: @autoclosure () -> String) throws -> Rational {
        guard seconds <= Limits.time else {
            throw Problem.invalid(path(), "\(seconds.double.short) s is past the limit of 24 hours")
        }
        return seconds
    }
}

extension Problem {
    static func unknownLayer(_ id: String, at path: String, among ids: [String]) -> Problem {
        let advice = ids.isEmpty ? "give a layer that id" : id.advice(choosingFrom: Array(ids.prefix(100)))
        return .invalid(path, "no layer has the id \"\(id)\"", advice: advice).coded(.unknownLayer)
    }
}
