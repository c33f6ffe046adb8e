import BipackCore

/// What becomes of the chapters in an edit.
extension LayerTree {
    struct Chapter {
        var keys: JSON
        var start: Rational
        var anchor: TimeAnchor
        /// Of one with a plain time in the chaptered sequence: where what it marks lies now.
        var followedStart: (() -> Rational)?
    }

    /// The sequence that chapters go with: the first that gives the project its length, or else the main track.
    var chapteredSequence: LayerNode? {
        root.children.first { $0.isSequence && $0.givesLength && $0.original?.cutEnd == root.original?.cutEnd }
            ?? mainTrack
    }

    private var mainTrack: LayerNode? {
        guard let track = root.original.flatMap({ MainTrack(of: $0.keys) }), track.isSequence else { return nil }
        return root.originalChildren[track.place]
    }

    /// Has each chapter with a plain time go with the clip of the chaptered sequence that it lies in.
    func tieChaptersToClips() {
        let clips = chapteredSequence?.children ?? []
        followPlainChapters { start in
            guard let clip = clips.last(where: { $0.original?.times.span.contains(start) == true }) else { return nil }
            let link = LayerLink(node: clip)
            return { link.node.instant(thatWasAt: start) }
        }
    }

    /// - Parameter follower: Given a chapter's start, it says how to find its new one.
    func followPlainChapters(with follower: (Rational) -> (() -> Rational)?) {
        for index in chapters.indices where chapters[index].anchor.isFromParentStart {
            chapters[index].followedStart = follower(chapters[index].start)
        }
    }

    /// For ranges that are removed from the whole project.
    func moveChapters(by removed: RemovedRanges) {
        let starts = chapters.map { removed.moved($0.start) }
        chapters = keptChapters(movedTo: starts, end: removed.moved(root.times.end)).map { index in
            var chapter = chapters[index]
            chapter.start = starts[index]
            return chapter
        }
    }

    var writtenChapters: [JSON] {
        guard root.hold == .nothing else { return chapters.map { written($0, at: $0.start) } }
        let starts = chapters.map { chapter in
            chapter.followedStart?() ?? chapter.anchor.offset.map { chapter.anchor.time(for: root) + $0 }
                ?? chapter.start
        }
        return keptChapters(movedTo: starts, end: root.cutEnd).map { written(chapters[$0], at: starts[$0]) }
    }

    /// Of two chapters that now meet, the later stays. One that has come to lie at the very end goes.
    private func keptChapters(movedTo starts: [Rational], end: Rational) -> [Int] {
        let oldEnd = root.original?.cutEnd ?? end
        let latest = Dictionary(zip(starts, chapters.indices).map { ($0, $1) }) { first, second in
            chapters[first].start > chapters[second].start ? first : second
        }
        return chapters.indices.filter { index in
            latest[starts[index]] == index && !(chapters[index].start < oldEnd && starts[index] == end)
        }
    }

    private func written(_ chapter: Chapter, at start: Rational) -> JSON {
        chapter.keys.setting("start", chapter.anchor.json(of: start, for: root) ?? chapter.keys["start"])
    }
}

extension LayerNode {
    /// Where an instant of it lies after the edit, or its nearest edge if that has been cut away.
    fileprivate func instant(thatWasAt time: Rational) -> Rational {
        guard let original, !isRemoved else { return times.start }
        return (time - original.times.own.lowerBound + times.own.lowerBound).clamped(to: times.start...times.end)
    }
}
