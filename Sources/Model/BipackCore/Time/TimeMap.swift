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

    /// A ramp's times are rounded to this many steps in a second.
    private static let rampSteps = 10_000_000

    /// The source time at layer time 0, unless it is reversed.
    package var sourceStart: Rational
    /// After `sourceStart`. Nil for a source that has no end.
    package var sourceEnd: Rational?
    package var speed: Speed
    /// Whether the source starts again at its end.
    package var loops: Bool
    /// Whether it plays from `sourceEnd` back to `sourceStart`.
    package var isReversed = false

    package init(
        sourceStart: Rational = 0, sourceEnd: Rational? = nil, speed: Speed = .constant(1), loops: Bool = false
    ) {
        self.sourceStart = sourceStart
        self.sourceEnd = sourceEnd
        self.speed = speed
        self.loops = loops
    }

    package var isFrozen: Bool { speed == .constant(0) }

    /// The layer time that one pass through the source takes. Nil if the source never runs out.
    package var passDuration: Rational? { sourceEnd.flatMap { layerTime(ofDistance: $0 - sourceStart) } }

    /// The stretch of the source that repeats; nil if none does.
    package var loop: Range<Rational>? { sourceEnd.flatMap { loops ? sourceStart..<$0 : nil } }

    package func speed(at layerTime: Rational) -> Double {
        switch speed {
        case .constant(let speed): speed.double
        case .ramp(let ramp): ramp.speed(at: layerTime)
        }
    }

    /// The source seconds that have been played, in whichever direction. It runs on past the source's end.
    package func distance(at layerTime: Rational) -> Rational {
        switch speed {
        case .constant(let speed): layerTime * speed
        case .ramp(let ramp): Self.rounded(ramp.distance(at: layerTime.double))
        }
    }

    /// The inverse of `distance(at:)`. Nil if it never gets that far.
    package func layerTime(ofDistance distance: Rational) -> Rational? {
        switch speed {
        case .constant(let speed): speed > 0 ? distance / speed : nil
        case .ramp(let ramp): ramp.time(ofDistance: distance.double).map(Self.rounded)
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

    /// The source times that are played up to a layer time.
    package func sourceRange(upTo layerTime: Rational) -> Range<Rational> {
        let distance = distance(at: layerTime)
        let ends = [0, min(distance, sourceEnd.map { $0 - sourceStart } ?? distance)].map(sourceTime(after:))
        return min(ends[0], ends[1])..<max(ends[0], ends[1])
    }

    private static func rounded(_ seconds: Double) -> Rational {
        Rational(Int((seconds * Double(rampSteps)).rounded()), rampSteps)
    }
}

extension Range<Rational> {
    package var length: Rational { upperBound - lowerBound }
}
