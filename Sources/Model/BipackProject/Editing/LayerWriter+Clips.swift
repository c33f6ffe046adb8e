import BipackCore

/// The keys that say what a clip plays.
extension LayerWriter {
    /// - Returns: Whether `sourceEnd` gives the clip its end.
    mutating func writeSource() -> Bool {
        guard let fileLength = original.fileLength,
            times.start != times.sourceOrigin || node.statesEnd || node.timeMap != original.timeMap
        else { return false }
        var timeMap = node.timeMap.advanced(by: times.start - times.sourceOrigin)
        let end = timeMap.sourceTime(at: times.span.length)
        let endsWithSource = node.statesEnd && canEndWithSource(timeMap) && end <= fileLength
        let isLengthened = node.statesEnd && !timeMap.loops && !node.holdsLastFrame
        if endsWithSource {
            timeMap.sourceEnd = end
        } else if isLengthened, timeMap.isReversed {
            timeMap.sourceStart = min(timeMap.sourceStart, end)
        } else if isLengthened {
            timeMap.sourceEnd = timeMap.sourceEnd.map { max($0, end) }
        }
        write("sourceStart", max(0, timeMap.sourceStart), was: original.timeMap.sourceStart)
        write("sourceEnd", min(timeMap.sourceEnd ?? fileLength, fileLength), was: original.timeMap.sourceEnd)
        write("sourceOffset", timeMap.skipped, was: original.timeMap.skipped)
        return endsWithSource
    }

    /// A ramp counts its percentages in the clip's stated length. If the clip's parent has cut it short, its other keys
    /// count in less, and one `part` cannot serve both.
    mutating func writeRampInSeconds() {
        guard case .ramp(let animated) = original.layer.clip?.speed, animated.needsLayerLength,
            original.layer.part?.whole == nil, case .ramp(let ramp) = original.timeMap.speed,
            var speed = node.value("speed"), !countsRampInOwnSpan(animated, ramp)
        else { return }
        let times = ramp.curve.keyframes.map(\.time)
        if let keyframes = speed["keyframes"]?.elements {
            speed["keyframes"] = .array(zip(keyframes, times).map { $0.setting("time", $1.timeJSON) })
        } else {
            speed["start"] = times[0].timeJSON
            speed["duration"] = (times[1] - times[0]).timeJSON
        }
        set("speed", speed)
    }

    private func countsRampInOwnSpan(_ animated: Animated<Double>, _ ramp: SpeedRamp) -> Bool {
        (try? tree.schedule.curve(animated, at: "", in: 0..<times.own.length)) == ramp.curve
    }

    /// A clip with `loudness` is measured beyond its end, and a very slow one would lose its last frame to rounding.
    private func canEndWithSource(_ timeMap: TimeMap) -> Bool {
        guard case .constant(let speed) = timeMap.speed, !timeMap.loops, !timeMap.isReversed, timeMap.skipped == 0
        else {
            return false
        }
        let layer = original.layer
        return layer.duration == nil && layer.end == nil && layer.clip?.loudness == nil
            && node.inherited("duration") == nil
            && speed * tree.rate.frameDuration > Rational(1, 500)
    }

    private mutating func write(_ key: String, _ seconds: Rational, was old: Rational?) {
        guard seconds != old else { return }
        set(key, seconds == 0 ? node.absent(key, or: JSON(0)) : seconds.timeJSON)
    }
}

extension LayerNode {
    /// Whether it is a clip that goes on for over a millisecond after its source has run out.
    var holdsLastFrame: Bool { original.map { $0.timeMap.runsOut(within: $0.times.span.length) } ?? false }

    /// The earliest start that its file allows. Nil if there is no limit.
    var earliestStart: Rational? {
        original?.fileLength.flatMap(timeMap.earliestTime).map { times.sourceOrigin + $0 }
    }

    /// The latest end that its file allows. Nil if there is no limit.
    var latestEnd: Rational? {
        holdsLastFrame ? nil : original?.fileLength.flatMap(timeMap.latestTime).map { times.sourceOrigin + $0 }
    }
}
