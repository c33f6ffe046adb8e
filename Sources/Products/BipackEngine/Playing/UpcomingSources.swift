import BipackCore
import BipackPlan

/// Finds where the frames that are about to play need a file opened, or a seek in one.
struct UpcomingSources {
    typealias Entry = (frame: SourceFrame, among: Set<SourceFrame>)

    /// A source that goes on by more frames than this at once has been cut.
    private static let longestStep = 8
    /// Each holds a decoder's memory while it waits.
    private static let mostEntries = 4
    /// Only so many frames are planned in one call, so that a seek does not hold up the next frame.
    private static let mostPlansAtOnce = 30

    /// The frames of files that each of the project's frames shows.
    private var known: [Int: Set<SourceFrame>] = [:]
    private var revision = -1

    /// The first few, in the order in which they will be wanted.
    ///
    /// - Parameters:
    ///   - frames: The one on show, and those after it in the order of playing.
    ///   - revision: It must change whenever the composition does.
    mutating func entries(in frames: [Int], of composition: Composition, revision: Int) -> [Entry] {
        let shown = sources(in: frames, of: composition, revision: revision)
        var entries: [Entry] = []
        for index in shown.indices.dropFirst() where entries.count < Self.mostEntries {
            let found = Self.beginnings(
                in: shown[index], after: shown[index - 1], before: shown.dropFirst(index + 1).first ?? [])
            entries += found.filter { frame in !entries.contains { $0.frame == frame } }.map { ($0, shown[index]) }
        }
        return Array(entries.prefix(Self.mostEntries))
    }

    /// For as many of the frames as have been planned by now.
    private mutating func sources(in frames: [Int], of composition: Composition, revision: Int) -> [Set<SourceFrame>] {
        let earlier = revision == self.revision ? known : [:]
        let planned = frames.prefix(frames.prefix { earlier[$0] != nil }.count + Self.mostPlansAtOnce)
        let shown = planned.map {
            earlier[$0] ?? composition.timeline.plan(ofFrame: $0).sourceFrames.filter(\.source.isFile)
        }
        known = Dictionary(zip(planned, shown)) { first, _ in first }
        self.revision = revision
        return shown
    }

    /// The frames of files that have just come in, and those that a file jumps to and then plays on from. A file that
    /// jumps at every frame is left to its one decoder. The order is fixed.
    private static func beginnings(
        in shown: Set<SourceFrame>, after last: Set<SourceFrame>, before next: Set<SourceFrame>
    )
        -> [SourceFrame]
    {
        let isNext = { (from: SourceFrame, to: SourceFrame) in to.steps(after: from) ?? .max <= longestStep + 1 }
        let found = shown.subtracting(last).filter { frame in
            let earlier = last.filter { $0.source == frame.source }
            let playsOn = next.contains { $0.source == frame.source && isNext(frame, $0) }
            return earlier.isEmpty || (playsOn && !earlier.contains { isNext($0, frame) })
        }
        return found.sorted { $0.description < $1.description }
    }
}
