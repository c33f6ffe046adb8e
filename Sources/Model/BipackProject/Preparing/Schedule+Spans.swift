import BipackCore

/// The second pass of timing, from the project down: when each thing happens, once its parent's span is known.
extension Schedule {
    /// When a layer plays. It is cut where its parent ends, and may be empty.
    ///
    /// - Parameter groups: The spans of the project and of the groups around the layer, from the outermost.
    func span(of timing: Timing, in groups: [Range<Rational>]) -> Range<Rational> {
        func instant(_ time: AnchoredTime) -> Rational {
            let group = groups[time.depth]
            return rate.snapped(
                max(group.lowerBound, (time.isFromEnd ? group.upperBound : group.lowerBound) + time.offset))
        }
        let parent = groups[timing.depth]
        let start = max(parent.lowerBound, instant(timing.from))
        // A start that is counted from an end stops at the parent's start, and the layer keeps its length.
        let lateEnd = timing.start == nil ? timing.length.map { rate.snapped(start + $0) } : nil
        let end = lateEnd ?? instant(timing.until)
        return (start..<max(start, end)).clamped(to: parent)
    }

    /// A stretch that starts within a layer, and lasts for the rest of it unless it says otherwise.
    func span(from moment: Moment, lasting duration: Time?, in layer: Range<Rational>) -> Range<Rational> {
        let start = instant(moment, in: layer)
        let end = duration.map { rate.snapped(start + $0.seconds(at: rate, of: layer.length)) } ?? layer.upperBound
        return start..<max(start, end)
    }

    func frames(in span: Range<Rational>) -> Range<Int> {
        outputRate.firstFrame(from: span.lowerBound)..<outputRate.firstFrame(from: span.upperBound)
    }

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
        let rise = layer.fadeIn.seconds(at: rate, of: span.length)
        let fall = layer.fadeOut.seconds(at: rate, of: span.length)
        return (rise > 0 ? [Curve(from: 0, to: 1, over: span.lowerBound..<span.lowerBound + rise)] : [])
            + (fall > 0 ? [Curve(from: 1, to: 0, over: span.upperBound - fall..<span.upperBound)] : [])
    }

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
