/// How a layer's time runs through its source. Both are in seconds, and layer time counts from the layer's start.
///
/// Pictures, mattes, sound and the studio's timeline all find their place in a source through this map.
package struct TimeMap: Hashable, Encodable, Sendable {
    /// Source seconds in one second of the layer.
    package enum Speed: Hashable, Encodable, Sendable {
        /// 0 is a freeze.
        case constant(Rational)
        case ramp(SpeedRamp)
    }

    /// A moment of playing. It is the same in two maps where one may go on from the other.
    package struct Position: Hashable, Sendable {
        fileprivate let sourceTime: Rational
        fileprivate let speed: Speed
        fileprivate let rampTime: Rational?
        fileprivate let isReversed: Bool
    }

    /// The source time at layer time 0, unless it is reversed or some is skipped.
    package var sourceStart: Rational
    /// After `sourceStart`. Nil for a source that has no end.
    package var sourceEnd: Rational?
    package var speed: Speed
    /// Whether the source starts again at its end.
    package var loops: Bool
    /// Whether it plays from `sourceEnd` back to `sourceStart`.
    package var isReversed = false
    /// The source seconds that have been played already at layer time 0.
    package var skipped: Rational = 0
    /// The time of a ramp's curve at layer time 0.
    package var rampStart: Rational = 0

    package init(
        sourceStart: Rational = 0, sourceEnd: Rational? = nil, speed: Speed = .constant(1), loops: Bool = false
    ) {
        self.sourceStart = sourceStart
        self.sourceEnd = sourceEnd
        self.speed = speed
        self.loops = loops
    }

    package var isFrozen: Bool { speed == .constant(0) }

    /// The seconds from `sourceStart` to `sourceEnd`.
    package var sourceLength: Rational? { sourceEnd.map { $0 - sourceStart } }

    /// The layer time at which the first pass through the source ends. Nil if the source never runs out.
    package var passDuration: Rational? { sourceLength.flatMap(layerTime).map { max(0, $0) } }

    /// Whether a layer of some length goes on for over a millisecond after the source has run out.
    package func runsOut(within length: Rational) -> Bool {
        !loops && passDuration.map { length > $0 + Rational(1, 1000) } == true
    }

    /// The layer time at which its file would begin, if the source range were all of it. Nil for a loop or a freeze.
    package func earliestTime(inFileOfLength length: Rational) -> Rational? {
        loops ? nil : layerTime(ofDistance: isReversed ? (sourceEnd ?? length) - length : -sourceStart)
    }

    /// Likewise, the layer time at which its file would end.
    package func latestTime(inFileOfLength length: Rational) -> Rational? {
        loops ? nil : layerTime(ofDistance: isReversed ? sourceEnd ?? length : length - sourceStart)
    }

    /// The stretch of the source that repeats; nil if none does.
    package var loop: Range<Rational>? { sourceEnd.flatMap { loops ? sourceStart..<$0 : nil } }

    package func speed(at layerTime: Rational) -> Double {
        switch speed {
        case .constant(let speed): speed.double
        case .ramp(let ramp): ramp.speed(at: rampStart + layerTime)
        }
    }

    /// The source seconds that have been played, in whichever direction. It runs on past the source's end.
    package func distance(at layerTime: Rational) -> Rational {
        switch speed {
        case .constant(let speed): skipped + layerTime * speed
        case .ramp(let ramp): skipped + ramp.distance(at: rampStart + layerTime) - ramp.distance(at: rampStart)
        }
    }

    /// The inverse of `distance(at:)`. Nil if it never gets that far.
    package func layerTime(ofDistance distance: Rational) -> Rational? {
        switch speed {
        case .constant(let speed): speed > 0 ? (distance - skipped) / speed : nil
        case .ramp(let ramp):
            ramp.time(ofDistance: distance - skipped + ramp.distance(at: rampStart)).map { $0 - rampStart }
        }
    }

    /// It runs on past the source's ends, even in a loop.
    package func sourceTime(at layerTime: Rational) -> Rational { sourceTime(after: distance(at: layerTime)) }

    package func sourceTime(after distance: Rational) -> Rational {
        guard isReversed, let sourceEnd else { return sourceStart + distance }
        return sourceEnd - distance
    }

    /// A distance past the end of the loop, as the one within the loop that it repeats.
    package func wrapped(_ distance: Rational) -> Rational {
        guard let loop else { return distance }
        return distance - Rational(max(0, (distance / loop.length).floor)) * loop.length
    }

    /// The source times that are played during some layer times, which may begin before 0.
    package func sourceRange(during times: Range<Rational>) -> Range<Rational> {
        let distances = [times.lowerBound, times.upperBound].map(distance)
        if let loop, distances[0] < 0 || distances[1] > loop.length { return loop }
        let ends = distances.map { max(0, sourceTime(after: min($0, sourceLength ?? $0))) }
        return min(ends[0], ends[1])..<max(ends[0], ends[1])
    }

    /// The same playing, for a layer that begins so much later. A negative time makes it begin earlier, and may move
    /// an end of the source range beyond the file's.
    package func advanced(by layerTime: Rational) -> TimeMap {
        guard layerTime != 0 else { return self }
        var later = self
        later.skipped = distance(at: layerTime)
        if case .ramp = speed { later.rampStart += layerTime }
        if let loop {
            later.skipped += Rational(max(0, (-later.skipped / loop.length).ceiling)) * loop.length
        } else if !isReversed, later.skipped < sourceLength ?? Limits.time {
            later.sourceStart += later.skipped
            later.skipped = 0
        } else if isReversed, later.skipped < 0 {
            later.sourceEnd = later.sourceTime(at: 0)
            later.skipped = 0
        }
        return later
    }

    package func position(at layerTime: Rational) -> Position {
        let rampTime: Rational? = if case .ramp = speed { rampStart + layerTime } else { nil }
        return Position(sourceTime: sourceTime(at: layerTime), speed: speed, rampTime: rampTime, isReversed: isReversed)
    }

    /// One map for this and another that takes over at a layer time. Nil if that does not simply play on.
    package func continued(by next: TimeMap, at layerTime: Rational) -> TimeMap? {
        guard position(at: layerTime) == next.position(at: 0) else { return nil }
        let isInFirstPass = distance(at: layerTime) <= sourceLength ?? Limits.time
        let hasSameRange = sourceStart == next.sourceStart && sourceEnd == next.sourceEnd
        let isPlain = !loops && !next.loops && !isReversed
        guard hasSameRange ? isInFirstPass || loops == next.loops : isInFirstPass && isPlain else { return nil }
        var both = self
        both.sourceEnd = next.sourceEnd
        both.loops = next.loops
        return both
    }
}

extension Range<Rational> {
    package var length: Rational { upperBound - lowerBound }
}
