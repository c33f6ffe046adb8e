import BipackCore
import BipackPlan
import BipackProject

extension JSON {
    func edited(_ edits: Edit...) throws -> JSON {
        try edits.reduce(self) { try $1.applied(to: $0, folder: "", media: ImaginaryFiles()).project }
    }

    static func frame(_ number: Int) -> JSON { .string("\(number)f") }
}

extension Timeline {
    /// What plays in the middle of a frame, in words that do not depend on where in the project that is.
    func sounds(inFrame frame: Int) -> [String] {
        let time = rate.instant(ofFrame: frame) + rate.frameDuration * Rational(17, 31)
        return mix.tracks.filter { $0.span.contains(time) }.map { track in
            let elapsed = time - track.span.lowerBound
            let map = track.timeMap
            let buses = sequence(first: track.bus) { $0.map { mix.buses[$0].bus } }.compactMap {
                $0.map { mix.buses[$0] }
            }
            let gain = (track.gains + buses.flatMap(\.gains)).product(at: time)
            let balance = (track.pans + buses.flatMap(\.pans)).balance(at: time)
            let numbers = [gain, balance.x, balance.y, map.speed(at: elapsed)].map { ($0 * 1e9).rounded() }
            let place = map.sourceTime(after: map.wrapped(map.distance(at: elapsed)))
            let processing = "\(track.loudness as Any) \(track.effects + buses.flatMap(\.effects))"
            return "\(track.file) at \(place), \(numbers), \(map.isReversed), \(processing)"
        }.sorted()
    }

    /// The mix, but for what changes no sample: the order of its tracks and their factors, and its layers' ids.
    var comparableMix: Set<[AnyHashable]> {
        let ducks = mix.tracks.map(\.duck) + mix.buses.map(\.duck)
        let lists = ducks.compactMap { $0?.under }
        let tracks = mix.tracks.filter { !$0.span.isEmpty }.map { track -> [AnyHashable] in
            var plain = track
            plain.gains = []
            plain.ids = []
            plain.duck?.under = nil
            plain.bus = nil
            let isHeard = lists.contains { !$0.isDisjoint(with: track.ids) }
            return [
                plain, Set(track.gains.filter { !$0.rests(at: 1, during: track.span) }), isHeard,
                track.bus.map { mix.buses[$0].span },
            ]
        }
        return Set(tracks)
    }

    /// The first of some frames that another timeline does not show and play alike, at the frame that it has become.
    func firstChange(in frames: some Sequence<Int>, of other: Timeline, moved: (Int) -> Int = { $0 }) -> String? {
        for frame in frames {
            let plans = [plan(ofFrame: frame), other.plan(ofFrame: moved(frame))]
            if plans[0] != plans[1] { return "frame \(frame):\n\(plans[0])\n\(plans[1])" }
            let sounds = [sounds(inFrame: frame), other.sounds(inFrame: moved(frame))]
            if sounds[0] != sounds[1] { return "frame \(frame):\n\(sounds[0])\n\(sounds[1])" }
        }
        return nil
    }

    func frames(of layer: TimelineOverview.Entry) -> Range<Int> { rate.frames(in: layer.shown) }
}
