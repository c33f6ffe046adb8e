import BipackCore

/// A time that is counted from the start or the end of the project, or of a group around a layer.
struct AnchoredTime {
    /// Of that group. The project's is 0.
    var depth: Int
    var isFromEnd = false
    var offset: Rational = 0

    /// Nil unless it is counted from the start of the group at this depth.
    func offset(fromStartAt depth: Int) -> Rational? { self.depth == depth && !isFromEnd ? offset : nil }

    func shifted(by seconds: Rational) -> AnchoredTime {
        AnchoredTime(depth: depth, isFromEnd: isFromEnd, offset: offset + seconds)
    }
}

/// What can be said of a layer's time before its parent's end is known.
struct Timing: Sendable {
    let source: LayerSource
    let children: [Timing]
    let timeMap: TimeMap
    /// Of its parent.
    let depth: Int
    let from: AnchoredTime
    let until: AnchoredTime
    /// Nil if it has an `end`, or lasts until its parent ends.
    let length: Rational?
    /// For how long it overlaps the layer before it in a sequence.
    let transition: Rational

    var layer: Layer { source.layer }
    /// From its parent's start. Nil if it is counted from an end.
    var start: Rational? { from.offset(fromStartAt: depth) }
    /// Likewise. Nil if it lasts until its parent ends, too.
    var ownEnd: Rational? { start.flatMap { _ in until.offset(fromStartAt: depth) } }

    /// From where it begins to show, which is after its start if a part of a group cuts into it.
    func timeMap(shownIn spans: LayerSpans) -> TimeMap {
        timeMap.advanced(by: spans.shown.lowerBound - spans.span.lowerBound)
    }
}
