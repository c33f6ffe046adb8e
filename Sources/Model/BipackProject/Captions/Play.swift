import BipackCore

/// A layer that plays a file: when it does so in the project, and how its time runs through the file.
struct Play: Sendable {
    /// One run through the file. A loop has several.
    struct Pass {
        fileprivate let play: Play
        /// The seconds of the file that the passes before it have played.
        fileprivate let distance: Rational
        /// In the file's time.
        let source: Range<Rational>

        var isReversed: Bool { play.timeMap.isReversed }
        /// In the project's time.
        var span: Range<Rational> { span(of: source) }

        /// When the project plays the part of a stretch of the file that this pass has.
        func span(of stretch: Range<Rational>) -> Range<Rational> {
            let played = stretch.clamped(to: source)
            let times = [played.lowerBound, played.upperBound].map { time in
                let into = isReversed ? source.upperBound - time : time - source.lowerBound
                let elapsed = play.timeMap.layerTime(ofDistance: distance + into) ?? play.span.length
                return min(play.span.lowerBound + elapsed, play.span.upperBound)
            }
            return min(times[0], times[1])..<max(times[0], times[1])
        }
    }

    var span: Range<Rational>
    var timeMap: TimeMap
    let isMuted: Bool

    /// A freeze has none.
    var passCount: Int { passNumbers.count }

    var passes: [Pass] {
        let whole = timeMap.sourceLength ?? Limits.time
        let played = timeMap.skipped..<timeMap.distance(at: span.length)
        return passNumbers.map { number in
            let before = Rational(number) * whole
            let distances = played.clamped(to: before..<before + whole)
            let ends = [distances.lowerBound, distances.upperBound].map { timeMap.sourceTime(after: $0 - before) }
            return Pass(
                play: self, distance: distances.lowerBound, source: min(ends[0], ends[1])..<max(ends[0], ends[1]))
        }
    }

    private var passNumbers: Range<Int> {
        let distance = timeMap.distance(at: span.length)
        guard distance > timeMap.skipped else { return 0..<0 }
        guard let loop = timeMap.loop else {
            return timeMap.skipped < timeMap.sourceLength ?? Limits.time ? 0..<1 : 0..<0
        }
        return (timeMap.skipped / loop.length).floor..<(distance / loop.length).ceiling
    }

    /// Nil once the file has run out.
    func sourceTime(at time: Rational) -> Rational? {
        let distance = timeMap.wrapped(timeMap.distance(at: time - span.lowerBound))
        return timeMap.sourceLength.map { distance < $0 } == false
            ? nil : timeMap.sourceTime(after: distance)
    }
}

extension [Play] {
    /// Where the file's picture and its sound are cut apart, captions go with the sound.
    var preferringSound: [Play] {
        let heard = SpanIndex(filter { !$0.isMuted }, span: \.span)
        return filter { !$0.isMuted || heard.elements(in: $0.span).isEmpty }
    }

    /// With the parts of a clip that is only split as one, so that no word is cut there.
    var joiningSplits: [Play] {
        sorted { $0.span.lowerBound < $1.span.lowerBound }.joiningNeighbours(
            start: { $0.edge(after: 0) }, end: { $0.edge(after: $0.span.length) }, join: { $0.continued(by: $1) })
    }
}

extension Play {
    fileprivate struct Edge: Hashable {
        let time: Rational
        let position: TimeMap.Position
    }

    fileprivate func edge(after elapsed: Rational) -> Edge {
        Edge(time: span.lowerBound + elapsed, position: timeMap.position(at: elapsed))
    }

    fileprivate func continued(by next: Play) -> Play? {
        timeMap.continued(by: next.timeMap, at: span.length).map {
            Play(span: span.joined(with: next.span), timeMap: $0, isMuted: isMuted)
        }
    }
}
