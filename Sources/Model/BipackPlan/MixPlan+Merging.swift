import BipackCore

/// Stretching and effects depend on the samples before, so the parts of a split clip or group sound like the whole
/// only if they are played as one.
extension MixPlan {
    /// What must be the same where one track or bus ends and the next starts.
    private struct Edge<Source: Hashable>: Hashable {
        let time: Rational
        let source: Source
        let effects: [SoundEffect]
        let pans: [Curve<Double>]
        let duck: Duck?
        let bus: Int?
    }

    private struct TrackSource: Hashable {
        let file: String
        let number: Int
        let position: TimeMap.Position
        let loudness: Loudness?
        /// The lists of ids that name it, of those that something is ducked under.
        let listeners: Set<Int>
    }

    var mergingParts: MixPlan {
        let (mergedBuses, busNumbers) = mergedBuses
        let lists = Set((tracks.map(\.duck) + buses.map(\.duck)).compactMap { $0?.under })
        let listsByID = Dictionary(lists.enumerated().flatMap { number, ids in ids.map { ($0, [number]) } }) { $0 + $1 }
        func edge(of track: Track, at time: Rational) -> Edge<TrackSource> {
            let source = TrackSource(
                file: track.file, number: track.number,
                position: track.timeMap.position(at: time - track.span.lowerBound),
                loudness: track.loudness, listeners: Set(track.ids.flatMap { listsByID[$0] ?? [] }))
            return Edge(
                time: time, source: source, effects: track.effects, pans: track.pans, duck: track.duck, bus: track.bus)
        }
        let routed = tracks.map { original in
            var track = original
            track.bus = track.bus.map { busNumbers[$0] }
            return track
        }
        let mergedTracks = routed.joiningNeighbours(
            start: { edge(of: $0, at: $0.span.lowerBound) }, end: { edge(of: $0, at: $0.span.upperBound) },
            join: { $0.continued(by: $1) })
        return MixPlan(tracks: mergedTracks, buses: mergedBuses)
    }

    /// With the new number of each old one.
    private var mergedBuses: (buses: [Bus], numbers: [Int]) {
        func edge(of bus: Bus, at time: Rational) -> Edge<Range<Rational>> {
            Edge(time: time, source: bus.whole, effects: bus.effects, pans: bus.pans, duck: bus.duck, bus: bus.bus)
        }
        var joiner = NeighbourJoiner<Bus, _>(
            start: { edge(of: $0, at: $0.span.lowerBound) }, end: { edge(of: $0, at: $0.span.upperBound) },
            join: { $0.continued(by: $1) })
        var numbers: [Int] = []
        for var bus in buses {
            bus.bus = bus.bus.map { numbers[$0] }
            numbers.append(joiner.add(bus))
        }
        return (joiner.elements, numbers)
    }
}

extension MixPlan.Track {
    fileprivate func continued(by next: Self) -> Self? {
        guard !span.isEmpty, !next.span.isEmpty, let timeMap = timeMap.continued(by: next.timeMap, at: span.length),
            let gains = gains.during(span, thenChangingTo: next.gains, during: next.span)
        else { return nil }
        var both = next
        both.span = span.joined(with: next.span)
        both.timeMap = timeMap
        both.gains = gains
        both.ids.formUnion(ids)
        both.softensStart = softensStart
        return both
    }
}

extension MixPlan.Bus {
    fileprivate func continued(by next: Self) -> Self? {
        guard let gains = gains.during(span, thenChangingTo: next.gains, during: next.span) else { return nil }
        var both = self
        both.span = span.joined(with: next.span)
        both.gains = gains
        return both
    }
}

extension [Curve<Double>] {
    /// The factors that give both lists' gain, each in its span. Nil unless those that only one has, such as its fades,
    /// are 1 for all of the other's span.
    fileprivate func during(_ span: Range<Rational>, thenChangingTo next: Self, during nextSpan: Range<Rational>)
        -> Self?
    {
        var added = next
        for curve in self {
            if let index = added.firstIndex(of: curve) {
                added.remove(at: index)
            } else if !curve.rests(at: 1, during: nextSpan) {
                return nil
            }
        }
        return added.allSatisfy { $0.rests(at: 1, during: span) } ? self + added : nil
    }
}
