import BipackCore

extension Preparation {
    /// In order. Each lasts until the next, or until the project ends.
    func chapters(of project: Project, duration: Rational?) -> [Annotations.Entry] {
        guard let duration else { return [] }
        let timed = project.chapters.enumerated().map { index, chapter in
            (
                path: "chapters[\(index)].start", start: schedule.instant(chapter.start, in: 0..<duration),
                title: chapter.title
            )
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
}
