import BipackCore
import BipackPlan

/// The duckers of a mix: one for each set of layers that some track is ducked under. Only those that hear something or
/// are still lowered cost time.
struct DuckerBank {
    /// For each track, the duckers that listen to it and the one that lowers it.
    private let listeners: [[Int]]
    private let own: [Int?]
    private var active: [Int: Ducker] = [:]

    init(_ tracks: [MixPlan.Track]) {
        var numbers: [Set<String>?: Int] = [:]
        own = tracks.map { track in
            guard let duck = track.duck else { return nil }
            let number = numbers[duck.under] ?? numbers.count
            numbers[duck.under] = number
            return number
        }
        let pairs = numbers.flatMap { under, number in (under ?? []).map { ($0, [number]) } }
        let byID = Dictionary(pairs, uniquingKeysWith: +)
        let general = numbers[nil].map { [$0] } ?? []
        listeners = tracks.map { track in
            Set(track.ids.flatMap { byID[$0] ?? [] }) + (track.duck == nil ? general : [])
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
}
