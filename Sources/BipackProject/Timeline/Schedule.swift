import BipackCore

/// The rules of time: when each layer starts and ends, and how long the project is.
struct Schedule {
    /// What can be said of a layer's time before its parent's end is known.
    struct Timing {
        let source: Preparation.Source
        /// The part of the file that plays; nil for a layer that has no time of its own.
        let sourceRange: Range<Rational>?
        /// Nil if it lasts until its parent ends, or is timed from there.
        let ownEnd: Rational?
    }

    let rate: FrameRate

    func timing(of source: Preparation.Source) throws -> Timing {
        let layer = source.layer
        let range = try sourceRange(of: source)
        guard case .afterStart(let time) = layer.start else {
            return Timing(source: source, sourceRange: range, ownEnd: nil)
        }
        let start = rate.snapped(try seconds(time, at: layer.path + ".start"))
        let end: Rational? =
            switch (layer.end, layer.duration) {
            case (.afterStart(let end), _): try seconds(end, at: layer.path + ".end")
            case (.beforeEnd, _): nil
            case (nil, let duration?): try start + seconds(duration, at: layer.path + ".duration")
            case (nil, nil): range.map { start + $0.length }
            }
        if let end, rate.snapped(end) < start {
            throw Problem.invalid(
                layer.path + ".end", "\(end.double.short) s is before its start, \(start.double.short) s")
        }
        return Timing(source: source, sourceRange: range, ownEnd: end.map(rate.snapped))
    }

    /// Nil if neither the project nor any layer says.
    func duration(of project: Project, layers: [Timing]) throws -> Rational? {
        let latest = { (isAudio: Bool) in
            layers.filter { ($0.source.layer.kind == .audio) == isAudio }.compactMap(\.ownEnd).max()
        }
        let duration: Rational? =
            switch project.duration {
            case .time(let time): rate.snapped(try seconds(time, at: "duration"))
            case .of(let id): try end(ofLayer: id, in: project, layers: layers)
            case nil: latest(false) ?? latest(true)
            }
        guard let duration else { return nil }
        guard duration <= Limits.time else { throw Self.pastLimit("duration", duration) }
        guard duration > 0 else {
            throw Problem.invalid("duration", "the project lasts no time", advice: "make it longer")
        }
        return duration
    }

    /// When a layer plays. It is cut where its parent ends, and may be empty.
    func span(of timing: Timing, parentEnd: Rational) -> Range<Rational> {
        let layer = timing.source.layer
        let parent = 0..<parentEnd
        let start = instant(layer.start, in: parent)
        let length = layer.duration?.seconds(at: rate) ?? timing.sourceRange?.length
        let end = layer.end.map { instant($0, in: parent) } ?? length.map { rate.snapped(start + $0) } ?? parentEnd
        return (start..<max(start, end)).clamped(to: parent)
    }

    /// When an effect acts, within its layer's span.
    func span(of effect: EffectUse, in layer: Range<Rational>) -> Range<Rational> {
        let start = instant(effect.start, in: layer)
        let end = effect.duration.map { rate.snapped(start + $0.seconds(at: rate)) } ?? layer.upperBound
        return (start..<max(start, end)).clamped(to: layer)
    }

    func frames(in span: Range<Rational>) -> Range<Int> {
        rate.firstFrame(from: span.lowerBound)..<rate.firstFrame(from: span.upperBound)
    }

    private func instant(_ moment: Moment, in span: Range<Rational>) -> Rational {
        switch moment {
        case .afterStart(let time): rate.snapped(span.lowerBound + time.seconds(at: rate))
        case .beforeEnd(let time): rate.snapped(max(span.lowerBound, span.upperBound - time.seconds(at: rate)))
        }
    }

    private func end(ofLayer id: String, in project: Project, layers: [Timing]) throws -> Rational? {
        let ids = project.layers.filter(\.isEnabled).compactMap(\.id)
        guard ids.contains(id) else {
            let advice = ids.isEmpty ? "give a layer that id" : id.advice(choosingFrom: ids)
            throw Problem.invalid("duration.of", "no layer has the id \"\(id)\"", advice: advice)
        }
        // A layer that is not among the timings has a problem of its own, which says more.
        guard let timing = layers.first(where: { $0.source.layer.id == id }) else { return nil }
        guard let end = timing.ownEnd else {
            throw Problem.invalid(
                "duration.of", "the layer \"\(id)\" has no end of its own", advice: "give it a duration")
        }
        return end
    }

    private func sourceRange(of source: Preparation.Source) throws -> Range<Rational>? {
        let layer = source.layer
        let length = layer.kind == .audio ? source.facts.sound?.end : source.facts.picture?.frames.duration
        guard layer.kind == .video || layer.kind == .audio, let length else { return nil }
        let start = try seconds(layer.sourceStart, at: layer.path + ".sourceStart")
        let end = try layer.sourceEnd.map { try seconds($0, at: layer.path + ".sourceEnd") } ?? length
        guard start < length else {
            let cause =
                "\(start.double.short) s is past the end of \(source.file), which lasts \(length.double.short) s"
            throw Problem.invalid(layer.path + ".sourceStart", cause)
        }
        guard start < end else {
            throw Problem.invalid(layer.path + ".sourceEnd", "\(end.double.short) s is not after sourceStart")
        }
        return start..<min(end, length)
    }

    private func seconds(_ time: Time, at path: String) throws -> Rational {
        let seconds = time.seconds(at: rate)
        guard seconds <= Limits.time else { throw Self.pastLimit(path, seconds) }
        return seconds
    }

    private static func pastLimit(_ path: String, _ seconds: Rational) -> Problem {
        .invalid(path, "\(seconds.double.short) s is past the limit of 24 hours")
    }
}

extension Range<Rational> {
    var length: Rational { upperBound - lowerBound }
}
