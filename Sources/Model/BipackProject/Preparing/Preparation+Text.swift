import BipackCore

extension Preparation {
    /// The default stroke width, as a share of the font size. It sets letters off from any picture without filling
    /// their holes.
    private static let usualStroke = 0.07

    func timedText(_ words: String, style: TextStyle, frames: Range<Int>, canvas: Size) throws -> TimedText {
        let length = { (length: Length) in min(length.pixels(of: canvas.min()), Limits.length) }
        var block = TextBlock(words.joined(into: style.maxLines), fontSize: length(style.fontSize))
        block.font = style.font.isFontFile ? .file(file(style.font)) : .family(style.font)
        block.weight = style.weight
        block.isItalic = style.isItalic
        block.color = style.color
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

    /// One text for each run of frames in which the same cues show. Cues that overlap become its lines, the earlier on
    /// top.
    func timedTexts(of subtitles: Layer.Subtitles, at path: String, span: Range<Rational>, canvas: Size) -> [TimedText]?
    {
        guard let cues = attempt(within: path + ".src", { try self.cues(of: subtitles, span: span) }) else {
            return nil
        }
        let changes = Set(cues.flatMap { [$0.frames.lowerBound, $0.frames.upperBound] }).sorted()
        var waiting = cues[...]
        var showing = cues[..<0].map { $0 }
        return attempt(within: path + ".font") {
            try zip(changes, changes.dropFirst()).compactMap { start, end in
                showing.removeAll { $0.frames.upperBound <= start }
                while waiting.first?.frames.lowerBound == start {
                    showing.append(waiting.removeFirst())
                }
                let words = String(showing.lazy.map(\.text).joined(separator: "\n").prefix(Limits.textCharacters))
                return showing.isEmpty
                    ? nil : try timedText(words, style: subtitles.style, frames: start..<end, canvas: canvas)
            }
        }
    }

    /// The cues that fall within a layer, by their first frame.
    private func cues(of subtitles: Layer.Subtitles, span: Range<Rational>) throws -> [(
        frames: Range<Int>, text: String
    )] {
        let file = file(subtitles.src)
        let all = try SubtitleFile(named: file, bytes: inspector.contents(of: file), warnings: inspector.warnings).cues
        let timeMap = TimeMap(sourceStart: subtitles.sourceStart.seconds(at: schedule.rate))
        let timed = all.map { cue in
            let start = span.lowerBound + timeMap.layerTime(ofSource: cue.span.lowerBound)
            let end = span.lowerBound + timeMap.layerTime(ofSource: cue.span.upperBound)
            return (frames: schedule.frames(in: (start..<end).clamped(to: span)), text: cue.text)
        }
        let shown = timed.filter { !$0.frames.isEmpty }
        if shown.isEmpty, let first = all.map(\.span.lowerBound).min() {
            inspector.warnings.add(
                file, "none of its cues falls within the layer",
                advice: "the first is at \(first.double.short) s; see sourceStart")
        }
        return shown.sorted { $0.frames.lowerBound < $1.frames.lowerBound }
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
