/// How a layer's time runs through its source. Both are in seconds, and layer time counts from the layer's start.
///
/// Pictures, sound, subtitles and the studio's timeline all find their place in a source through this map.
package struct TimeMap: Hashable, Encodable, Sendable {
    /// The source time at layer time 0.
    package var sourceStart: Rational
    /// After `sourceStart`. Nil for a source that has no end.
    package var sourceEnd: Rational?
    /// Source seconds in one second of the layer. Above zero.
    package var speed: Rational
    /// Whether the source starts again at its end.
    package var loops: Bool

    package init(sourceStart: Rational = 0, sourceEnd: Rational? = nil, speed: Rational = 1, loops: Bool = false) {
        self.sourceStart = sourceStart
        self.sourceEnd = sourceEnd
        self.speed = speed
        self.loops = loops
    }

    /// The layer time that one pass through the source takes.
    package var passDuration: Rational? { sourceEnd.map(layerTime(ofSource:)) }

    /// The stretch of the source that repeats; nil if none does.
    package var loop: Range<Rational>? { sourceEnd.flatMap { loops ? sourceStart..<$0 : nil } }

    /// It runs on past the source's end, even in a loop, so that `layerTime(ofSource:)` is its exact inverse.
    package func sourceTime(at layerTime: Rational) -> Rational { sourceStart + layerTime * speed }

    package func layerTime(ofSource sourceTime: Rational) -> Rational { (sourceTime - sourceStart) / speed }

    /// A source time past the end of the loop, as the time within the loop that it repeats.
    package func wrapped(_ sourceTime: Rational) -> Rational {
        guard let loop else { return sourceTime }
        let passes = max(0, ((sourceTime - sourceStart) / loop.length).floor)
        return sourceTime - Rational(passes) * loop.length
    }
}

extension Range<Rational> {
    package var length: Rational { upperBound - lowerBound }
}
