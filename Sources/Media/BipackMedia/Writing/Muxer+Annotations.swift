import BipackCore

extension Muxer {
    /// Sets the metadata and the chapters, as far as the container holds them.
    func annotate(with annotations: Annotations, in container: Container) throws {
        for (name, value) in annotations.metadata.sorted(by: <) {
            try tag(name, value)
        }
        guard container.holdsChapters, let start = annotations.chapters.first?.span.lowerBound else { return }
        guard container != .opus, container != .flac else { return try setComments(for: annotations.chapters) }
        // QuickTime's chapters cannot begin late, and would all be moved.
        let opening = container.isQuickTimeFamily && start > 0 ? [Annotations.Entry(span: 0..<start, text: "")] : []
        try set(chapters: opening + annotations.chapters)
    }

    /// As Vorbis comments. FFmpeg 5 writes none into FLAC, and rounds their seconds wrongly in Ogg.
    private func setComments(for chapters: [Annotations.Entry]) throws {
        let digits = { (number: Int, count: Int) in String(String(1000 + number).suffix(count)) }
        for (index, chapter) in chapters.enumerated() {
            let time = (chapter.span.lowerBound * 1000).rounded
            let clock = [time / 3_600_000, time / 60_000 % 60, time / 1000 % 60].map { digits($0, 2) }
            try tag("CHAPTER\(digits(index, 3))", "\(clock.joined(separator: ":")).\(digits(time % 1000, 3))")
            try tag("CHAPTER\(digits(index, 3))NAME", chapter.text)
        }
    }
}
