import BipackCore
import BipackPlan

/// Keeps short loops decoded for as long as they play. Tracks that repeat the same stretch share it.
final class LoopStore {

    private struct Key: Hashable {
        let file: String
        let number: Int
        let times: Range<Rational>
        let isReversed: Bool
    }

    private struct Entry {
        weak var loop: Loop?
    }

    /// In seconds.
    private static let longest: Rational = 20
    /// 64 MB in all.
    private static let mostSamples = 1 << 23
    /// A loop this short is kept whatever else is, since opening its file for each round would cost more than it saves.
    private static let alwaysKept = 1 << 12

    private var entries: [Key: Entry] = [:]

    func loop(_ times: Range<Rational>, of track: MixPlan.Track, sampleRate: Int, provider: any SoundProvider) throws
        -> Loop
    {
        let key = Key(file: track.file, number: track.number, times: times, isReversed: track.timeMap.isReversed)
        if let known = entries[key]?.loop { return known }
        entries = entries.filter { $0.value.loop != nil }
        let count = (times.length * Rational(sampleRate)).ceiling
        let kept = entries.values.reduce(0) { $0 + ($1.loop?.samples?.count ?? 0) }
        let isKept = times.length <= Self.longest && (kept + count <= Self.mostSamples || count <= Self.alwaysKept)
        let found = try provider.loop(times, of: track.file, track: track.number, sampleRate: sampleRate)
        let new = try Loop(found, isKept: isKept, sampleRate: sampleRate) {
            try provider.sound(of: track, from: $0, in: found.times, sampleRate: sampleRate)
        }
        entries[key] = Entry(loop: new)
        return new
    }
}
