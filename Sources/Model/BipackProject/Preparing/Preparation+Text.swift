import BipackCore

extension Preparation {
    private typealias Cue<Instant: Comparable> = (times: Range<Instant>, text: String)
    /// The default stroke width, as a share of the font size. It sets letters off from any picture without filling
    /// their holes.
    private static let usualStroke = 0.07

    func timedText(_ words: String, style: TextStyle, frames: Range<Int>, canvas: Size) throws -> TimedText {
        let length = { (length: Length) in min(length.pixels(of: canvas.min()), Limits.length) }
        var block = TextBlock(words.joined(into: style.maxLines), fontSize: length(style.fontSize))
        block.font = style.font.isFontFile ? .file(file(style.font)) : .family(style.font)
        block.weight = style.weight
        block.isItalic = style.isItalic
        // Any other paint is laid on by the renderer. The block then only says whether the stroke may show through it.
        block.color = style.color.plainColor ?? (style.color.isOpaque ? .black : .transparent)
        block.alignment = style.alignment
        block.maxWidth = style.maxWidth.pixels(of: canvas.x)
        block.maxLines = style.maxLines
        block.lineHeight = style.lineHeight
        block.strokeColor = style.stroke?.color ?? .black
        block.strokeWidth = style.stroke.map { $0.width.map(length) ?? Self.usualStroke * block.fontSize } ?? 0
        block.background = style.background
        block.padding = style.padding.pixels(of: canvas)
        return TimedText(frames: frames, block: block, size: try inspector.size(of: block))
    }

    /// One text for each run of frames in which the same cues show.
    func timedTexts(of subtitles: Layer.Subtitles, at path: String, span: Range<Rational>, canvas: Size) -> [TimedText]?
    {
        guard
            let cues = attempt(
                within: path + ".src", { try self.cues(of: subtitles, span: span, counting: schedule.frames) })
        else {
            return nil
        }
        return attempt(within: path + ".font") {
            try cues.map { try timedText($0.text, style: subtitles.style, frames: $0.times, canvas: canvas) }
        }
    }

    func addTrack(of subtitles: Layer.Subtitles, at path: String, span: Range<Rational>) {
        guard let cues = attempt(within: path + ".src", { try self.cues(of: subtitles, span: span) { $0 } }) else {
            return
        }
        let entries = cues.map { Annotations.Entry(span: $0.times, text: $0.text) }
        annotations.subtitles.append(Annotations.SubtitleTrack(language: subtitles.language, cues: entries))
    }

    /// Cues that overlap become the lines of one, the earlier on top.
    ///
    /// - Parameter cues: By their starts.
    private static func stacked<Instant: Hashable>(_ cues: [Cue<Instant>]) -> [Cue<Instant>] {
        let changes = Set(cues.flatMap { [$0.times.lowerBound, $0.times.upperBound] }).sorted()
        var waiting = cues[...]
        var showing: [Cue<Instant>] = []
        return zip(changes, changes.dropFirst()).compactMap { start, end in
            showing.removeAll { $0.times.upperBound <= start }
            while waiting.first?.times.lowerBound == start {
                showing.append(waiting.removeFirst())
            }
            let words = String(showing.lazy.map(\.text).joined(separator: "\n").prefix(Limits.textCharacters))
            return showing.isEmpty ? nil : (start..<end, words)
        }
    }

    /// The cues that fall within a layer, in order and never two at once.
    ///
    /// - Parameter counting: Turns the project's seconds into the cues' times.
    private func cues<Instant: Hashable>(
        of subtitles: Layer.Subtitles, span: Range<Rational>, counting: (Range<Rational>) -> Range<Instant>
    ) throws -> [Cue<Instant>] {
        let file = file(subtitles.src)
        let all = try SubtitleFile(named: file, bytes: inspector.contents(of: file), warnings: inspector.warnings).cues
        let shift = span.lowerBound - subtitles.sourceStart.seconds(at: schedule.rate)
        let timed = all.map { cue in
            let start = cue.span.lowerBound + shift
            let end = cue.span.upperBound + shift
            return (times: counting((start..<end).clamped(to: span)), text: cue.text)
        }
        let shown = timed.filter { !$0.times.isEmpty }
        if shown.isEmpty, let first = all.map(\.span.lowerBound).min() {
            inspector.warnings.add(
                file, "none of its cues falls within the layer",
                advice: "the first is at \(first.double.short) s; see sourceStart")
        }
        return Self.stacked(shown.sorted { $0.times.lowerBound < $1.times.lowerBound })
    }
}

extension String {
    /// With spaces in place of the line breaks beyond `count` lines, since shrinking the font could not remove those.
    fileprivate func joined(into count: Int?) -> String {
        guard let count, case let lines = lines, lines.count > count else { return self }
        return lines.prefix(count - 1).map { $0 + "\n" }.joined() + lines.dropFirst(count - 1).joined(separator: " ")
    }

    /// Whether a `font` is a file, and not a family.
    var isFontFile: Bool {
        contains("/") || ["ttf", "otf", "ttc", "otc", "woff", "woff2", "pfb"].contains(fileExtension)
    }
}
