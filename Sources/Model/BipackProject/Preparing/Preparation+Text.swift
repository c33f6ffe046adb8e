import BipackCore

extension Preparation {
    /// The default stroke width, as a share of the font size. It sets letters off from any picture without filling
    /// their holes.
    private static let usualStroke = 0.07

    func text(_ text: Layer.Text, at path: String, spans: LayerSpans, canvas: Size) -> PreparedText? {
        var cue = Cue(span: spans.own, text: "")
        for written in text.spans {
            let start = cue.text.utf8.count
            cue.text += written.text
            let style = style(of: written, over: start..<cue.text.utf8.count, canvas: canvas)
            cue.styles += style == TextBlock.Span(style.range) || style.range.isEmpty ? [] : [style]
        }
        guard var prepared = self.text(showing: [cue], in: text.style, at: path, span: spans.own, canvas: canvas) else {
            return nil
        }
        for index in prepared.pages.indices {
            prepared.pages[index].frames = schedule.frames(in: spans.reach)
        }
        return prepared
    }

    /// - Parameter cues: In order, and never two at once.
    func text(showing cues: [Cue], in style: TextStyle, at path: String, span: Range<Rational>, canvas: Size)
        -> PreparedText?
    {
        let curve = CurveMaker(self, at: path, in: span)
        let spacing = curve(style.letterSpacing, "letterSpacing")
        let pixels = Varying(isConstant: spacing.isConstant) { Self.pixels(spacing.value(at: $0), on: canvas) }
        var blank = block(in: style, canvas: canvas)
        blank.letterSpacing = pixels.value(at: span.lowerBound)
        blank.isSpacingAnimated = !spacing.isConstant
        let shown = cues.filter { !$0.text.isEmpty }.map { (cue: $0, block: blank.showing($0)) }
        return attempt(within: path + ".font") {
            let measurer = try inspector.measurer(for: shown.count == 1 ? shown[0].block : blank.sampling(cues))
            var text = PreparedText(measurer: measurer, letterSpacing: pixels)
            text.paint = style.color.plainColor == nil ? PreparedPaint.varying(style.color, "color", by: curve) : nil
            for (cue, block) in shown {
                var page = page(of: cue, block: block)
                // Captions are measured when they show, unless there may be something to warn of.
                page.metrics = try shown.count == 1 || style.minFontSize != nil ? measurer.metrics(of: block) : nil
                page.reveal = try style.reveal.map {
                    try PreparedReveal(
                        $0, of: block, in: cue.span, schedule: schedule, canvas: canvas, measurer: measurer)
                }
                text.pages.append(page)
            }
            warnOfShortening(in: text, at: path)
            overview.fontSizes[path] = shown.count == 1 ? text.pages[0].metrics?.fontSize : nil
            return text
        }
    }

    private func page(of cue: Cue, block: TextBlock) -> TextPage {
        let words = cue.words.map { (range: $0.range, frame: schedule.outputRate.firstFrame(from: $0.span.lowerBound)) }
        return TextPage(frames: schedule.frames(in: cue.span), block: block, words: words)
    }

    private func block(in style: TextStyle, canvas: Size) -> TextBlock {
        let length = { Self.pixels($0, on: canvas) }
        var block = TextBlock("", fontSize: length(style.fontSize))
        block.font = font(style.font)
        block.weight = style.weight
        block.isItalic = style.isItalic
        // Any other paint is laid on by the renderer. The block then only says whether the stroke may show through it.
        block.color = style.color.plainColor ?? (style.color.isOpaque ? .black : .transparent)
        block.alignment = style.alignment
        block.maxWidth = style.maxWidth.pixels(of: canvas.x)
        block.maxLines = style.maxLines
        block.minFontSize = style.minFontSize.map(length)
        block.lineHeight = style.lineHeight
        block.strokeColor = style.stroke?.color ?? .black
        block.strokeWidth = style.stroke.map { $0.width.map(length) ?? Self.usualStroke * block.fontSize } ?? 0
        block.background = style.background
        block.padding = style.padding.pixels(of: canvas)
        return block
    }

    private func style(of written: TextSpan, over range: Range<Int>, canvas: Size) -> TextBlock.Span {
        var span = TextBlock.Span(range)
        span.color = written.color
        span.font = written.font.map(font)
        span.fontSize = written.fontSize.map { Self.pixels($0, on: canvas) }
        span.weight = written.weight
        span.isItalic = written.isItalic
        span.isUnderlined = written.isUnderlined
        return span
    }

    private func font(_ name: String) -> TextBlock.Font { name.isFontFile ? .file(file(name)) : .family(name) }

    private static func pixels(_ length: Length, on canvas: Size) -> Double {
        length.pixels(of: canvas.min()).clamped(to: -Limits.length...Limits.length)
    }

    private func warnOfShortening(in text: PreparedText, at path: String) {
        if let page = text.pages.first(where: { $0.metrics?.isShortened == true }) {
            inspector.warnings.add(
                path, "\(JSON.string(page.block.text).excerpt) does not fit at its minFontSize, and ends in …",
                advice: "allow more lines or a smaller size", code: .textShortened)
        } else if let block = text.pages.first?.block, block.minFontSize != nil, block.maxLines == nil {
            inspector.warnings.add(path + ".minFontSize", "does nothing without maxLines")
        }
    }
}

extension TextBlock {
    fileprivate func showing(_ cue: Cue) -> TextBlock {
        var block = self
        block.text = cue.text.joined(into: maxLines)
        block.spans = cue.styles
        return block
    }

    /// With each letter of some cues once, to find out whether the fonts have them all.
    fileprivate func sampling(_ cues: [Cue]) -> TextBlock {
        let letters = Set(cues.lazy.flatMap(\.text.unicodeScalars)).sorted().prefix(Limits.textCharacters)
        var block = TextBlock(String(String.UnicodeScalarView(letters)), fontSize: fontSize)
        block.font = font
        return block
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
