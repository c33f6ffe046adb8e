import BipackCore
import BipackPlan

/// The duckers of a mix: one for each set of layers that some track is ducked under. Only those that hear something or
/// are still lowered cost time.
struct DuckerBank {
    /// For each track, the duckers that listen to it.
    private let listeners: [[Int]]
    /// For each track and then each bus, the one that lowers it.
    private let own: [Int?]
    private var active: [Int: Ducker] = [:]

    init(_ plan: MixPlan) {
        var numbers: [Set<String>?: Int] = [:]
        own = (plan.tracks.map(\.duck) + plan.buses.map(\.duck)).map { duck in
            guard let duck else { return nil }
            let number = numbers[duck.under] ?? numbers.count
            numbers[duck.under] = number
            return number
        }
        let pairs = numbers.flatMap { under, number in (under ?? []).map { ($0, [number]) } }
        let byID = Dictionary(pairs, uniquingKeysWith: +)
        let general = numbers[nil].map { [$0] } ?? []
        listeners = plan.tracks.map { track in
            let buses = sequence(first: track.bus) { $0.map { plan.buses[$0].bus } }.compactMap { $0 }
            let ducks = track.duck != nil || buses.contains { plan.buses[$0].duck != nil }
            return Set(track.ids.flatMap { byID[$0] ?? [] }) + (ducks ? [] : general)
        }
    }

    /// - Parameter sounds: A block of each track that plays, with the track's place in the mix.
    mutating func listen(to sounds: [(order: Int, samples: [StereoSample])]) {
        var heard: [Int: [StereoSample]] = [:]
        for (order, samples) in sounds {
            for number in listeners[order] {
                heard[number] = heard[number].map { zip($0, samples).map(+) } ?? samples
            }
        }
        for number in Set(heard.keys).union(active.keys) {
            var ducker = active[number] ?? Ducker()
            ducker.update(with: heard[number] ?? [.zero])
            active[number] = ducker.isAtRest ? nil : ducker
        }
    }

    /// The latest block of a track whose gain is `gain` when it is all the way down.
    func lowered(_ block: [StereoSample], ofTrack order: Int, to gain: Float) -> [StereoSample] {
        own[order].flatMap { active[$0] }?.lowered(block, to: gain) ?? block
    }

    func lowered(_ block: [StereoSample], ofBus number: Int, to gain: Float) -> [StereoSample] {
        lowered(block, ofTrack: listeners.count + number, to: gain)
    }
}
