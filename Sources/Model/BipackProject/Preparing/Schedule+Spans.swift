import BipackCore

/// The second pass of timing, from the project down: when each thing happens, once its parent's span is known.
extension Schedule {
    /// - Parameter groups: Those of the project and of the groups around the layer, from the outermost.
    func spans(of timing: Timing, in groups: [LayerSpans]) -> LayerSpans {
        let parent = groups[timing.depth]
        let uncut = uncutSpan(of: timing, in: groups)
        let span = uncut.clamped(to: parent.inside)
        let overlap = span.lowerBound..<span.lowerBound + timing.transition
        let transition =
            overlap.isEmpty ? nil : timing.layer.transition?.part?.span(around: overlap, at: rate) ?? overlap
        return LayerSpans(
            span: span, own: timing.layer.part?.span(around: span, at: rate) ?? span,
            shown: span.clamped(to: parent.shown), uncut: uncut, overlapEnd: overlap.upperBound,
            transition: transition?.isEmpty == true ? overlap : transition)
    }

    private func uncutSpan(of timing: Timing, in groups: [LayerSpans]) -> Range<Rational> {
        func instant(_ time: AnchoredTime) -> Rational {
            let group = groups[time.depth].inside
            return rate.snapped(
                max(group.lowerBound, (time.isFromEnd ? group.upperBound : group.lowerBound) + time.offset))
        }
        let start = max(groups[timing.depth].inside.lowerBound, instant(timing.from))
        // A start that is counted from an end stops at the parent's start, and the layer keeps its length.
        let lateEnd = timing.start == nil ? timing.length.map { rate.snapped(start + $0) } : nil
        return start..<max(start, lateEnd ?? instant(timing.until))
    }

    /// An effect with no start or no duration also covers what its layer has been lengthened by.
    func span(of effect: EffectUse, in layer: LayerSpans) -> Range<Rational> {
        let stated = span(from: effect.start, lasting: effect.duration, in: layer.own)
        let start = effect.start == .start ? layer.reach.lowerBound : stated.lowerBound
        return start..<max(start, stated.upperBound, effect.duration == nil ? layer.reach.upperBound : start)
    }

    /// A stretch that starts within a layer, and lasts for the rest of it unless it says otherwise.
    func span(from moment: Moment, lasting duration: Time?, in layer: Range<Rational>) -> Range<Rational> {
        let start = instant(moment, in: layer)
        let end = duration.map { rate.snapped(start + $0.seconds(at: rate, of: layer.length)) } ?? layer.upperBound
        return start..<max(start, end)
    }

    func frames(in span: Range<Rational>) -> Range<Int> { outputRate.frames(in: span) }

    func curve<Value>(_ animated: Animated<Value>, at path: @autoclosure () -> String, in layer: Range<Rational>) throws
        -> Curve<Value>
    {
        switch animated {
        case .constant(let value):
            return Curve(constant: value)
        case .change(let change, let repetition):
            let span = span(from: change.start, lasting: change.duration, in: layer)
            let ends = [
                Curve.Keyframe(span.lowerBound, change.from, easing: change.easing),
                Curve.Keyframe(span.upperBound, change.to),
            ]
            return Curve(ends, repetition: repetition)
        case .keyframes(let keyframes, let repetition):
            try checkOrder(of: keyframes.map(\.time), at: path())
            // Times from the start and from the end can cross in a short layer, which is no mistake.
            var latest = layer.lowerBound
            let timed = keyframes.map { keyframe in
                latest = max(latest, instant(keyframe.time, in: layer))
                return Curve.Keyframe(latest, keyframe.value, easing: keyframe.easing)
            }
            return Curve(timed, repetition: repetition)
        }
    }

    /// The factors that fade a layer in and out.
    func fades(of layer: Layer, in span: Range<Rational>) -> [Curve<Double>] {
        let (rise, fall) = fadeSpans(of: layer, in: span)
        return [rise.map { Curve(from: 0, to: 1, over: $0) }, fall.map { Curve(from: 1, to: 0, over: $0) }]
            .compactMap { $0 }
    }

    /// With what is skipped of them.
    func fadeSpans(of layer: Layer, in span: Range<Rational>) -> (in: Range<Rational>?, out: Range<Rational>?) {
        let rise = layer.fadeIn.duration.seconds(at: rate, of: span.length)
        let fall = layer.fadeOut.duration.seconds(at: rate, of: span.length)
        return (
            rise > 0 ? (0..<rise).shifted(by: span.lowerBound - layer.fadeIn.skip.seconds(at: rate)) : nil,
            fall > 0 ? (-fall..<0).shifted(by: span.upperBound + layer.fadeOut.skip.seconds(at: rate)) : nil
        )
    }

    /// How much of its whole has gone by when a layer starts.
    func skippedTime(of layer: Layer) -> Rational { layer.part?.after.seconds(at: rate) ?? 0 }

    func instant(_ moment: Moment, in span: Range<Rational>) -> Rational {
        switch moment {
        case .afterStart(let time): rate.snapped(span.lowerBound + time.seconds(at: rate, of: span.length))
        case .beforeEnd(let time):
            rate.snapped(max(span.lowerBound, span.upperBound - time.seconds(at: rate, of: span.length)))
        }
    }

    /// Two times are out of order if they are so both in a very short layer and in a very long one.
    private func checkOrder(of times: [Moment], at path: String) throws {
        let lengths: [Rational] = [Rational(1, 1000), 1000 * Limits.time]
        let offset = { (moment: Moment, length: Rational) -> Rational in
            switch moment {
            case .afterStart(let time): time.seconds(at: rate, of: length)
            case .beforeEnd(let time): length - time.seconds(at: rate, of: length)
            }
        }
        for index in times.indices.dropFirst()
        where lengths.allSatisfy({ offset(times[index], $0) < offset(times[index - 1], $0) }) {
            throw Problem.invalid(
                "\(path).keyframes[\(index)].time", "is before the keyframe ahead of it", advice: "put them in order")
        }
    }
}

extension Curve<Double> {
    init(from: Double, to: Double, over span: Range<Rational>) {
        self.init([Keyframe(span.lowerBound, from), Keyframe(span.upperBound, to)])
    }
}
