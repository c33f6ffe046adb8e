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
    var passCount: Int {
        let distance = timeMap.distance(at: span.length)
        return distance > 0 ? timeMap.loop.map { (distance / $0.length).ceiling } ?? 1 : 0
    }

    var passes: [Pass] {
        let whole = timeMap.sourceEnd.map { $0 - timeMap.sourceStart } ?? Limits.time
        let total = timeMap.distance(at: span.length)
        return (0..<passCount).map { number in
            let distance = Rational(number) * whole
            let ends = [0, min(whole, total - distance)].map(timeMap.sourceTime(after:))
            return Pass(play: self, distance: distance, source: min(ends[0], ends[1])..<max(ends[0], ends[1]))
        }
    }

    /// Nil once the file has run out.
    func sourceTime(at time: Rational) -> Rational? {
        let distance = timeMap.wrapped(timeMap.distance(at: time - span.lowerBound))
        return timeMap.sourceEnd.map { distance < $0 - timeMap.sourceStart } == false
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
        var joined: [Play] = []
        var byEnd: [Play.Edge: Int] = [:]
        for play in sorted(by: { $0.span.lowerBound < $1.span.lowerBound }) {
            let index = play.edge(after: 0).flatMap { byEnd.removeValue(forKey: $0) } ?? joined.count
            if index == joined.count { joined.append(play) }
            joined[index].span = joined[index].span.joined(with: play.span)
            joined[index].timeMap.sourceEnd = play.timeMap.sourceEnd
            play.edge(after: play.span.length).map { byEnd[$0] = index }
        }
        return joined
    }
}

extension Play {
    fileprivate struct Edge: Hashable {
        let time: Rational
        let sourceTime: Rational
        let speed: Rational
    }

    /// Nil unless it plays steadily forwards there.
    fileprivate func edge(after elapsed: Rational) -> Edge? {
        let sourceTime = timeMap.sourceTime(at: elapsed)
        guard case .constant(let speed) = timeMap.speed, !timeMap.loops, !timeMap.isReversed,
            sourceTime <= timeMap.sourceEnd ?? sourceTime
        else { return nil }
        return Edge(time: span.lowerBound + elapsed, sourceTime: sourceTime, speed: speed)
    }
}
