import BipackCore
import BipackProject
import Testing

/// Each edit is made of the result of the one before, so that parts are cut again.
struct RandomEditTests {
    private static let seeds = 0..<40

    private struct Editing {
        var json: JSON
        var timeline: Timeline
        var random: Seeded

        init(seed: Int, hasFollowingCaptions: Bool = false, onlySequence: Bool = false) {
            var maker = RandomTimeline(seed: seed, hasFollowingCaptions: hasFollowingCaptions)
            (json, timeline) =
                seed % 5 == 4 && !onlySequence ? maker.longProject() : maker.project(onlySequence: onlySequence)
            random = maker.random
        }

        /// A layer, the frames that it shows in, and one of them that is not its first.
        mutating func cut(depth: Int? = nil) -> (layer: LayerLocator, frames: Range<Int>, frame: Int)? {
            let long = timeline.overview.layers.filter { layer in
                timeline.frames(of: layer).count > 1 && layer.shown == layer.span
                    && (depth == nil || layer.path.count { $0 == "[" } == depth)
            }
            guard !long.isEmpty, case let layer = random.pick(long), case let frames = timeline.frames(of: layer) else {
                return nil
            }
            return (LayerLocator(path: layer.path), frames, random.int(frames.lowerBound + 1...frames.upperBound - 1))
        }

        /// If a trim has cut the transition out of a layer short, the frames for which the next sound still fades in.
        func restOfCrossFade(after layer: LayerLocator) -> Int {
            guard case .places(let places) = layer, let last = places.last else { return 0 }
            let parent = places.dropLast().reduce(json) { $0["layers"]?.elements?[$1] ?? .null }
            let transition = parent["layers"]?.elements?.dropFirst(last + 1).first?["transition"]
            let seconds = { (time: JSON?) in
                (try? ValueFormat.time.value(of: time ?? .null, named: ""))?.seconds(at: timeline.rate) ?? 0
            }
            let part = transition?["part"]
            let rest = seconds(part?["of"]) - seconds(part?["after"]) - seconds(transition?["duration"])
            return timeline.rate.firstFrame(from: max(0, rest))
        }

        /// Makes the edit, unless it is refused for one of some reasons, and gives the timeline from before it.
        mutating func make(_ edit: Edit, refusals: [String] = [], keeping check: (Timeline, Timeline) -> String?) throws
        {
            let edited: JSON
            do {
                edited = try json.edited(edit)
            } catch {
                let cause = Problems(error).all[0].description
                try #require(refusals.contains(where: cause.contains), "\(edit): \(cause)\n\(json)")
                return
            }
            let after = try prepared(edited.description)
            let change = check(timeline, after)
            try #require(change == nil, "\(edit)\n\(json)\n\(edited)")
            (json, timeline) = (edited, after)
        }
    }

    /// A trim may not cut a layer down to less than its transitions.
    private static let tooShort = ["is longer than", "would overlap"]

    @Test(arguments: seeds) func aSplitChangesNothing(seed: Int) throws {
        var editing = Editing(seed: seed, hasFollowingCaptions: true)
        for _ in 0..<3 {
            guard let cut = editing.cut() else { continue }
            try editing.make(.split(cut.layer, at: .frame(cut.frame))) { old, new in
                guard old.frameCount == new.frameCount else {
                    return "it lasts \(new.frameCount), not \(old.frameCount)"
                }
                guard old.annotations == new.annotations else { return "\(old.annotations)\n\(new.annotations)" }
                guard old.comparableMix == new.comparableMix else {
                    return "\(old.comparableMix.symmetricDifference(new.comparableMix))"
                }
                return old.firstChange(in: 0..<old.frameCount, of: new)
            }
        }
    }

    @Test(arguments: seeds) func aTrimChangesNothingThatRemains(seed: Int) throws {
        var editing = Editing(seed: seed)
        for isStart in [true, false, true, false] {
            guard let (layer, frames, frame) = editing.cut() else { continue }
            let edit: Edit =
                isStart
                ? .trimStart(layer, to: .frame(frame), ripples: false)
                : .trimEnd(layer, to: .frame(frame), ripples: false)
            // A layer that starts between two frames is heard in the first of them.
            let end = frames.upperBound + editing.restOfCrossFade(after: layer)
            let gone = isStart ? frames.lowerBound - 1..<frame : frame..<end
            try editing.make(edit, refusals: Self.tooShort) { old, new in
                let kept = (0..<old.frameCount).filter { !gone.contains($0) }
                guard new.frameCount > kept.last ?? 0 else {
                    return "it lasts \(new.frameCount), not \(old.frameCount)"
                }
                return old.firstChange(in: kept, of: new)
            }
        }
    }

    @Test(arguments: seeds) func aRippleTrimMovesWhatRemains(seed: Int) throws {
        var editing = Editing(seed: seed, onlySequence: true)
        for isStart in [true, false] {
            guard let (layer, frames, frame) = editing.cut(depth: 2) else { continue }
            let spans = editing.timeline.overview.layers.filter { $0.path.count { $0 == "[" } == 2 }.map(\.span)
            let rate = editing.timeline.rate
            guard
                spans.allSatisfy({
                    ($0.lowerBound * rate.perSecond).denominator == 1
                        && ($0.upperBound * rate.perSecond).denominator == 1
                })
            else { continue }
            let edit: Edit =
                isStart
                ? .trimStart(layer, to: .frame(frame), ripples: true)
                : .trimEnd(layer, to: .frame(frame), ripples: true)
            let gone = isStart ? frames.lowerBound..<frame : frame..<frames.upperBound
            // Beside a shorter layer, a transition with no duration is shorter too.
            guard frames.count - gone.count >= 15 else { continue }
            // A transition stays on its cut, and so covers other frames.
            let edge = rate.instant(ofFrame: isStart ? frames.lowerBound : frames.upperBound - 1)
            let margin = spans.count { $0.contains(edge) } > 1 ? 15 : 0
            try editing.make(edit, refusals: Self.tooShort) { old, new in
                guard new.frameCount == old.frameCount - gone.count else { return "it lasts \(new.frameCount)" }
                let kept = (0..<old.frameCount).filter {
                    $0 < gone.lowerBound - margin || $0 >= gone.upperBound + margin
                }
                return old.firstChange(in: kept, of: new) { $0 < gone.lowerBound ? $0 : $0 - gone.count }
            }
        }
    }

    @Test(arguments: seeds) func removedRangesChangeNothingThatRemains(seed: Int) throws {
        var editing = Editing(seed: seed)
        for _ in 0..<2 {
            let count = editing.timeline.frameCount
            let ranges = (0..<editing.random.int(1...3)).map { _ in
                let start = max(0, editing.random.int(-3...count - 1))
                return start..<start + editing.random.int(1...max(1, count / 5))
            }
            let spans = ranges.map { Edit.Span(from: .frame($0.lowerBound), to: .frame($0.upperBound)) }
            let kept = (0..<count).filter { frame in !ranges.contains { $0.contains(frame) } }
            try editing.make(.remove(spans, within: .places([]))) { old, new in
                guard new.frameCount == kept.count else { return "it lasts \(new.frameCount), not \(kept.count)" }
                return old.firstChange(in: kept, of: new) { kept.firstIndex(of: $0) ?? 0 }
            }
        }
    }

    @Test(arguments: seeds) func groupingAndUngroupingChangeNothing(seed: Int) throws {
        var editing = Editing(seed: seed)
        guard let layer = editing.cut()?.layer else { return }
        let before = editing.timeline
        try editing.make(.group([layer], id: "new"), refusals: ["its matte"]) { old, new in
            let frames = [old, new].map { timeline in
                timeline.overview.layers.filter { $0.id != "new" }.map(timeline.frames)
            }
            return frames[0] == frames[1] ? nil : "\(frames)"
        }
        try editing.make(.ungroup(.id("new")), refusals: ["no layer has the id"]) { _, new in
            before.frameCount == new.frameCount ? before.firstChange(in: 0..<new.frameCount, of: new) : "its length"
        }
    }

    @Test(arguments: seeds) func anyEditGivesAProjectOrAReason(seed: Int) throws {
        var editing = Editing(seed: seed, hasFollowingCaptions: true)
        for _ in 0..<12 {
            guard let first = editing.cut(), let second = editing.cut() else { continue }
            let time = JSON.frame(editing.random.int(0...editing.timeline.frameCount + 20))
            let shift = JSON.frame(editing.random.int(-12...12))
            let ripples = editing.random.int(0...1) == 0
            let edits: [Edit] = [
                .trimStart(first.layer, to: time, ripples: ripples), .trimEnd(first.layer, to: time, ripples: ripples),
                .roll(first.layer, by: shift), .slip(first.layer, by: shift), .delete(first.layer, ripples: ripples),
                .move(first.layer, parent: nil, place: nil, start: time),
                .move(first.layer, parent: nil, place: 0, start: nil),
                .move(first.layer, parent: ripples ? second.layer : .places([]), place: nil, start: nil),
                .duplicate(first.layer), .group([first.layer, second.layer], id: nil), .ungroup(first.layer),
                .setTransition([first.layer], ["type": "iris", "duration": "4f"], ripples: ripples),
                .setTransition([first.layer], nil, ripples: ripples),
                .remove(
                    [Edit.Span(from: .frame(second.frames.lowerBound), to: .frame(second.frame))], within: first.layer),
            ]
            let edit = editing.random.pick(edits)
            guard let edited = try? editing.json.edited(edit) else { continue }
            let found = problems { try prepared(edited.description) }
            try #require(found == [], "\(edit)\n\(editing.json)\n\(edited)")
            (editing.json, editing.timeline) = (edited, try prepared(edited.description))
        }
    }
}
