import BipackCore

extension Preparation {
    /// In order. Each lasts until the next, or until the project ends.
    func chapters(of project: Project, duration: Rational?) -> [Annotations.Entry] {
        guard let duration else { return [] }
        let timed = project.chapters.enumerated().compactMap { index, chapter in
            let path = "chapters[\(index)].start"
            return instant(chapter.start, at: path, duration: duration).map {
                (path: path, start: $0, title: chapter.title)
            }
        }
        for late in timed where late.start >= duration {
            inspector.warnings.add(late.path, "is past the end of the project, so that chapter is left out")
        }
        let kept = timed.filter { $0.start < duration }.sorted { $0.start < $1.start }
        for (first, second) in zip(kept, kept.dropFirst()) where first.start == second.start {
            problems.add(.invalid(second.path, "is the same as \(first.path)", advice: "give each chapter its own"))
        }
        return zip(kept, kept.dropFirst().map(\.start) + [duration]).map {
            Annotations.Entry(span: $0.start..<$1, text: $0.title)
        }
    }

    private func instant(_ instant: Instant, at path: String, duration: Rational) -> Rational? {
        switch instant {
        case .inParent(let moment):
            return schedule.instant(moment, in: 0..<duration)
        case .ofLayer(let reference):
            _ = ids.problem(naming: reference.id, at: path).map { problems.add($0) }
            let layerPath = ids.paths[reference.id]
            guard let span = overview.layers.first(where: { $0.path == layerPath })?.span else { return nil }
            let edge = reference.edge == .start ? span.lowerBound : span.upperBound
            return schedule.rate.snapped(max(0, edge + reference.offset(at: schedule.rate)))
        }
    }
}
