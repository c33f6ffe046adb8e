import BipackCore

/// Subtitles in ASS or SSA.
extension Preparation {
    func script(
        _ file: String, of subtitles: Layer.Subtitles, at path: String, spans: LayerSpans, plays: [Play]?,
        canvas: Size
    ) -> LayerPicture? {
        guard let read = attempt(within: path + ".src", { try inspector.script(in: file) }) else { return nil }
        for family in read.fonts {
            var sample = TextBlock("", fontSize: 1)
            sample.font = .family(family)
            attempt(within: path + ".src") { try inspector.measurer(for: sample) }
        }
        let usual = Layer.Subtitles()
        if subtitles.style != usual.style || subtitles.highlight != nil || subtitles.maxWords != nil {
            inspector.warnings.add(path, "an ASS or SSA file is drawn in its own styles, and the layer's are left out")
        }
        if !subtitles.corrections.isEmpty {
            inspector.warnings.add(path, "an ASS or SSA file is drawn as it is, and the corrections are left out")
        }
        let span = spans.reach
        let earlier = plays == nil ? spans.own.lowerBound - span.lowerBound : 0
        let shift = subtitles.sourceStart.seconds(at: schedule.rate) - earlier
        if plays == nil, !read.events.contains(where: { $0.span.overlaps(shift..<shift + span.length) }) {
            warnOfNoCue(in: file, first: read.events.map(\.span.lowerBound).min())
        }
        let script = PreparedScript(
            read, in: file, canvas: canvas, shift: shift,
            plays: plays ?? [Play(span: span, timeMap: TimeMap(), isMuted: false)])
        var appearance = subtitles.appearance
        appearance.margin = appearance.margin == usual.appearance.margin ? .zero : appearance.margin
        return LayerPicture(content: .script(script), appearance: appearance)
    }

    /// For a subtitle track.
    func plainCues(ofScript file: String) throws -> [Cue] {
        // With \p, the text is a drawing.
        let spoken = try inspector.script(in: file).events.filter { event in
            !(1...9).contains { event.text.contains("\\p\($0)") }
        }
        return spoken.map(Cue.init(event:)).filter { !$0.text.isEmpty }
    }
}

extension Cue {
    fileprivate init(event: ScriptEvent) {
        // In a script all that stands in braces is an override or a note, and angle brackets are text.
        let parts = event.text.split(separator: "{", omittingEmptySubsequences: false)
        let plain = parts[0] + parts.dropFirst().map { $0.drop { $0 != "}" }.dropFirst() }.joined()
        let text = plain.replacing("\\N", with: "\n").replacing("\\n", with: " ").replacing("\\h", with: "\u{A0}")
        self.init(span: event.span, text: String(text.trimmed))
    }
}
