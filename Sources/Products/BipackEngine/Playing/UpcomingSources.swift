import BipackCore
import BipackPlan

/// Finds where the frames that are about to play need a file opened, or a seek in one.
struct UpcomingSources {
    typealias Entry = (frame: SourceFrame, among: Set<SourceFrame>)

    /// A source that goes on by more frames than this at once has been cut.
    private static let longestStep = 8
    /// Each holds a decoder's memory while it waits.
    private static let mostEntries = 6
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
        let earlier = revision == self.revision ? known : [:]
        self.revision = revision
        known = [:]
        var plansLeft = Self.mostPlansAtOnce
        var entries: [Entry] = []
        var before: Set<SourceFrame>?
        for frame in frames where entries.count < Self.mostEntries {
            plansLeft -= earlier[frame] == nil ? 1 : 0
            guard plansLeft >= 0 else { break }
            let shown = earlier[frame] ?? composition.timeline.plan(ofFrame: frame).sourceFrames.filter(\.source.isFile)
            known[frame] = shown
            if let before, shown != before {
                entries += Self.beginnings(in: shown, after: before).map { ($0, shown) }
            }
            before = shown
        }
        return Array(entries.prefix(Self.mostEntries))
    }

    /// Those that go on from no frame before them, in a fixed order.
    private static func beginnings(in shown: Set<SourceFrame>, after before: Set<SourceFrame>) -> [SourceFrame] {
        let changed = shown.subtracting(before)
        let earlier = Dictionary(grouping: before, by: \.source)
        let new = changed.filter { frame in
            earlier[frame.source]?.contains { (0...longestStep).contains(frame.index - $0.index) } != true
        }
        return new.sorted { $0.description < $1.description }
    }
}
