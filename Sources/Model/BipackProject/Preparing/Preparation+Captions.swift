import BipackCore

extension Preparation {
    /// What a subtitles layer draws: one picture for each place that its cues have. A subtitle track draws none.
    func pictures(of subtitles: Layer.Subtitles, at path: String, span: Range<Rational>, canvas: Size) -> [LayerPicture]
    {
        let src = subtitles.src.map(file)
        let source = attempt(within: path + (src == nil ? ".cues" : ".src")) { try read(src, or: subtitles.cues) }
        guard let source, let plays = attempt(within: path + ".follow", { try subtitles.follows.map(plays) }) else {
            return []
        }
        if case .script = source, subtitles.isBurned, let src {
            return script(src, of: subtitles, at: path, span: span, plays: plays, canvas: canvas).map { [$0] } ?? []
        }
        guard let cues = attempt(within: path, { try cues(of: subtitles, from: source, span: span, plays: plays) })
        else {
            return []
        }
        guard subtitles.isBurned else {
            let entries = cues.stacked.map { Annotations.Entry(span: $0.span, text: $0.text) }
            annotations.subtitles.append(Annotations.SubtitleTrack(language: subtitles.language, cues: entries))
            return []
        }
        return Self.byPlace(cues.compactMap(onFrames)).compactMap { cues in
            let placed = cues.first?.place?.applied(to: subtitles, canvas: canvas) ?? subtitles
            var text = text(showing: cues.stacked, in: placed.style, at: path, span: span, canvas: canvas)
            text?.highlight = subtitles.highlight
            return text.map { LayerPicture(content: .text($0), appearance: placed.appearance) }
        }
    }

    private func read(_ file: String?, or written: [Layer.Subtitles.Cue]) throws -> CaptionFile {
        if let file {
            return try CaptionFile(named: file, bytes: inspector.contents(of: file), warnings: inspector.warnings)
        }
        let cues = try written.map { cue in
            let start = cue.start.seconds(at: schedule.rate)
            let end = cue.end.seconds(at: schedule.rate)
            guard start <= end else {
                throw Problem.invalid(nil, "\(JSON.string(cue.text).excerpt) ends before it starts")
            }
            return Cue(span: start..<end, text: cue.text)
        }
        return .cues(cues)
    }

    /// In the project's time, as pages, and cut to the layer's span.
    private func cues(of subtitles: Layer.Subtitles, from source: CaptionFile, span: Range<Rational>, plays: [Play]?)
        throws -> [Cue]
    {
        let name = subtitles.src.map(file)
        var (all, maxWords) = try cues(in: source, named: name)
        maxWords = subtitles.maxWords ?? maxWords
        if subtitles.tags == .ignore { all = all.map { Cue(span: $0.span, text: $0.text, words: $0.words) } }
        if maxWords != nil || plays != nil || subtitles.highlight != nil {
            all = all.withoutRolledLines.map(\.withWords)
        }
        let shift = (plays == nil ? span.lowerBound : 0) - subtitles.sourceStart.seconds(at: schedule.rate)
        var cues = all.map { $0.shifted(by: shift) }
        cues = try plays.map { try CueFollower.cues(cues, following: $0) } ?? cues
        cues = maxWords.map { count in cues.flatMap { $0.pages(ofAtMost: count) } } ?? cues
        for index in cues.indices {
            cues[index].span = cues[index].span.clamped(to: span)
        }
        cues.removeAll(where: \.span.isEmpty)
        if cues.isEmpty, plays?.isEmpty != true { warnOfNoCue(in: name, first: all.map(\.span.lowerBound).min()) }
        return cues
    }

    private func cues(in source: CaptionFile, named name: String?) throws -> (cues: [Cue], maxWords: Int?) {
        switch source {
        case .cues(let cues):
            return (cues, nil)
        case .words(let cue):
            return ([cue], Transcript.wordsOnPage)
        case .script:
            return (try name.map(plainCues) ?? [], nil)
        }
    }

    func warnOfNoCue(in file: String?, first: Rational?) {
        guard let first else { return }
        inspector.warnings.add(
            file, "none of its cues falls within the layer",
            advice: "the first is at \(first.double.short) s; see sourceStart")
    }

    /// From the first frame that it shows in to the first that it does not, so that two cues stack only where they
    /// share a frame. Nil if it shows in none.
    private func onFrames(_ cue: Cue) -> Cue? {
        let frames = schedule.frames(in: cue.span)
        var moved = cue
        moved.span =
            schedule.outputRate.instant(
                ofFrame: frames.lowerBound)..<schedule.outputRate.instant(ofFrame: frames.upperBound)
        return frames.isEmpty ? nil : moved
    }

    /// In the order in which each place first comes. There is always one list.
    private static func byPlace(_ cues: [Cue]) -> [[Cue]] {
        var groups = Dictionary(grouping: cues, by: \.place)
        return cues.isEmpty ? [[]] : cues.compactMap { groups.removeValue(forKey: $0.place) }
    }
}
