import BipackCore

extension Preparation {
    /// A stroke of this share of the font's size sets letters off from any picture without closing their counters.
    private static let usualStroke = 0.07

    func caption(_ words: String, in layer: Layer, frames: Range<Int>, canvas: Size) throws -> Caption {
        let style = layer.text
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
        return Caption(frames: frames, block: block, size: try inspector.size(of: block))
    }

    /// One caption for each stretch in which the same cues show. Those that overlap are its lines, the earlier on top.
    func subtitles(of layer: Layer, span: Range<Rational>, canvas: Size) -> [Caption]? {
        let file = file(layer.src)
        let read = attempt(within: layer.path + ".src") {
            try SubtitleFile(named: file, bytes: inspector.contents(of: file), warnings: inspector.warnings)
        }
        let shift = span.lowerBound - layer.sourceStart.seconds(at: schedule.rate)
        let timed = read?.cues.map { cue in
            (
                frames: schedule.frames(
                    in: (cue.span.lowerBound + shift..<cue.span.upperBound + shift).clamped(to: span)), text: cue.text
            )
        }
        guard
            let cues = timed?.filter({ !$0.frames.isEmpty }).sorted(by: { $0.frames.lowerBound < $1.frames.lowerBound })
        else { return nil }

        if cues.isEmpty, let first = read?.cues.map(\.span.lowerBound).min() {
            inspector.warnings.add(
                file, "none of its cues falls within the layer",
                advice: "the first is at \(first.double.short) s; see sourceStart")
        }
        let changes = Set(cues.flatMap { [$0.frames.lowerBound, $0.frames.upperBound] }).sorted()
        var waiting = cues[...]
        var showing = cues[..<0].map { $0 }
        return attempt(within: layer.path + ".font") {
            try zip(changes, changes.dropFirst()).compactMap { start, end in
                showing.removeAll { $0.frames.upperBound <= start }
                while waiting.first?.frames.lowerBound == start {
                    showing.append(waiting.removeFirst())
                }
                let words = String(showing.lazy.map(\.text).joined(separator: "\n").prefix(Limits.textCharacters))
                return showing.isEmpty ? nil : try caption(words, in: layer, frames: start..<end, canvas: canvas)
            }
        }
    }
}

extension String {
    /// With blanks for its last line breaks, which no shrinking could remove.
    fileprivate func joined(into count: Int?) -> String {
        guard let count, case let lines = lines, lines.count > count else { return self }
        return lines.prefix(count - 1).map { $0 + "\n" }.joined() + lines.dropFirst(count - 1).joined(separator: " ")
    }

    /// Whether a `font` is a file, and not a family.
    var isFontFile: Bool {
        contains("/") || ["ttf", "otf", "ttc", "otc", "woff", "woff2", "pfb"].contains(fileExtension)
    }
}
