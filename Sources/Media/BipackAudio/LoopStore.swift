import BipackCore
import BipackPlan

/// Keeps short loops decoded for as long as they play. Tracks that repeat the same stretch share it.
final class LoopStore {
    final class Loop {
        let samples: [StereoSample]

        init(_ samples: [StereoSample]) {
            self.samples = samples
        }
    }

    private struct Key: Hashable {
        let file: String
        let number: Int
        let times: Range<Rational>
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

    /// Nil if it is too long to keep, so that its file must be opened again for each round.
    ///
    /// - Parameter open: Opens the sound at the start of the loop.
    func samples(of track: MixPlan.Track, loop: Range<Rational>, sampleRate: Int, open: () throws -> any SoundStream)
        throws -> Loop?
    {
        let key = Key(file: track.file, number: track.number, times: loop)
        if let known = entries[key]?.loop { return known }
        entries = entries.filter { $0.value.loop != nil }
        // A round may be a sample longer than the loop, by rounding.
        let count = (min(loop.length, Self.longest) * Rational(sampleRate)).ceiling + 3
        let kept = entries.values.reduce(0) { $0 + ($1.loop?.samples.count ?? 0) }
        guard loop.length <= Self.longest, kept + count <= Self.mostSamples || count <= Self.alwaysKept else {
            return nil
        }
        let new = Loop(try open().read(count))
        entries[key] = Entry(loop: new)
        return new
    }
}
