import BipackCore

extension Preparation {
    /// What a subtitles layer draws: one picture for each place that its cues have. A subtitle track draws none.
    func pictures(of subtitles: Layer.Subtitles, at path: String, spans: LayerSpans, canvas: Size) -> [LayerPicture] {
        guard let (pages, words) = captionPages[subtitles.unplaced] else {
            return firstPictures(of: subtitles, at: path, spans: spans, canvas: canvas)
        }
        overview.captions.append(TimelineOverview.Captions(path: path, src: subtitles.src) { words.shown(in: spans) })
        let cues = cues(among: pages, of: subtitles, spans: spans)
        guard subtitles.isBurned else {
            addTrack(of: subtitles, showing: cues.stacked, during: spans.shown)
            return []
        }
        return Self.byPlace(cues.compactMap(onFrames)).compactMap { cues in
            let placed = cues.first?.place?.applied(to: subtitles, canvas: canvas) ?? subtitles
            var text = text(showing: cues.stacked, in: placed.style, at: path, span: spans.own, canvas: canvas)
            text?.highlight = subtitles.highlight
            return text.map { LayerPicture(content: .text($0), appearance: placed.appearance) }
        }
    }

    /// The same for subtitles that have not been read yet.
    private func firstPictures(of subtitles: Layer.Subtitles, at path: String, spans: LayerSpans, canvas: Size)
        -> [LayerPicture]
    {
        let src = subtitles.src.map(file)
        let source = attempt(within: path + (src == nil ? ".cues" : ".src")) { try read(src, or: subtitles.cues) }
        guard let source, let plays = attempt(within: path + ".follow", { try subtitles.follows.map(plays) }) else {
            return []
        }
        if case .script = source, subtitles.isBurned, let src {
            return script(src, of: subtitles, at: path, spans: spans, plays: plays, canvas: canvas).map { [$0] } ?? []
        }
        guard let pages = attempt(within: path, { try pages(of: subtitles, from: source, spans: spans, plays: plays) })
        else { return [] }
        captionPages[subtitles.unplaced] = pages
        return pictures(of: subtitles, at: path, spans: spans, canvas: canvas)
    }

    /// The parts of a layer that has been cut go into one track.
    private func addTrack(of subtitles: Layer.Subtitles, showing cues: [Cue], during span: Range<Rational>) {
        let entries = cues.filter { $0.span.overlaps(span) }.map {
            Annotations.Entry(span: $0.span.clamped(to: span), text: $0.text)
        }
        let free = subtitleTracks[subtitles.unplaced]?.first {
            entries.isEmpty || annotations.subtitles[$0].cues.last?.span.upperBound ?? 0 <= span.lowerBound
        }
        guard let index = free else {
            subtitleTracks[subtitles.unplaced, default: []].append(annotations.subtitles.count)
            annotations.subtitles.append(Annotations.SubtitleTrack(language: subtitles.language, cues: entries))
            return
        }
        annotations.subtitles[index].goOn(with: entries)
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

    /// The pages are in the project's time if they follow a file, and else counted from the layer's start.
    private func pages(of subtitles: Layer.Subtitles, from source: CaptionFile, spans: LayerSpans, plays: [Play]?)
        throws -> (pages: [Cue], words: CaptionWords)
    {
        let name = subtitles.src.map(file)
        var (all, maxWords) = try cues(in: source, named: name)
        let words = CaptionWords(
            cues: all, corrections: corrections(of: subtitles),
            sourceStart: subtitles.sourceStart.seconds(at: schedule.rate), plays: plays)
        maxWords = subtitles.maxWords ?? maxWords
        if subtitles.tags == .ignore { all = all.map { Cue(span: $0.span, text: $0.text, words: $0.words) } }
        if maxWords != nil || plays != nil || subtitles.highlight != nil || !words.corrections.isEmpty {
            all = corrected(all.withoutRolledLines.map(\.withWords), by: words.corrections, named: name)
        }
        var cues = all.map { $0.shifted(by: -words.sourceStart) }
        cues = try plays.map { try CueFollower.cues(cues, following: $0) } ?? cues
        cues = maxWords.map { count in cues.flatMap { $0.pages(ofAtMost: count) } } ?? cues
        let reach = spans.reach.shifted(by: plays == nil ? -spans.own.lowerBound : 0)
        if plays?.isEmpty != true, !cues.contains(where: { $0.span.overlaps(reach) }) {
            warnOfNoCue(in: name, first: all.map(\.span.lowerBound).min())
        }
        return (cues, words)
    }

    private func corrections(of subtitles: Layer.Subtitles) -> CueCorrections {
        CueCorrections(
            subtitles.corrections.map {
                CueCorrection(time: $0.time.seconds(at: schedule.rate), word: $0.word, text: String($0.text.trimmed))
            })
    }

    private func corrected(_ cues: [Cue], by corrections: CueCorrections, named name: String?) -> [Cue] {
        guard !corrections.isEmpty else { return cues }
        if let stray = corrections.unused(in: cues).first {
            inspector.warnings.add(
                name, "has no word \(JSON.string(stray.word).excerpt) at \(stray.time.double.short) s to correct",
                advice: "give the word with its punctuation, and a time at which it is being spoken")
        }
        return cues.compactMap { $0.corrected(by: corrections) }
    }

    /// Those that a layer shows, and those that they stack with. They are in the project's time, and cut to the layer.
    private func cues(among pages: [Cue], of subtitles: Layer.Subtitles, spans: LayerSpans) -> [Cue] {
        let shift = subtitles.follows == nil ? spans.own.lowerBound : 0
        let shown = spans.shown.shifted(by: -shift)
        let needed = pages.lazy.map(\.span).filter(shown.overlaps).reduce(shown) { $0.joined(with: $1) }
        return pages.filter { $0.span.overlaps(needed) }.compactMap { page in
            var cue = page.shifted(by: shift)
            cue.span = cue.span.clamped(to: spans.reach)
            return cue.span.isEmpty ? nil : cue
        }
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

extension Layer.Subtitles {
    /// What the parts of one layer have in common. Their effects differ, since each knows its own path.
    fileprivate var unplaced: Self {
        var plain = self
        plain.appearance = Appearance()
        return plain
    }
}
