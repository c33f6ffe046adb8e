/// A value that can be interpolated. A share outside 0 to 1 extrapolates.
package protocol Interpolable: Hashable, Sendable {
    func mixed(with other: Self, share: Double) -> Self
}

/// A value over the project's time.
package struct Curve<Value: Interpolable>: Hashable, Sendable {
    package struct Keyframe: Hashable, Sendable {
        package var time: Rational
        package var value: Value
        /// The easing from this keyframe to the next.
        package var easing: Easing

        package init(_ time: Rational, _ value: Value, easing: Easing = .linear) {
            self.time = time
            self.value = value
            self.easing = easing
        }
    }

    /// In order, and at least one.
    package let keyframes: [Keyframe]
    let repetition: Repetition

    package init(_ keyframes: [Keyframe], repetition: Repetition = .none) {
        precondition(!keyframes.isEmpty, "a curve has a keyframe")
        self.keyframes = keyframes
        self.repetition = repetition
    }

    package init(constant value: Value) { self.init([Keyframe(0, value)]) }

    package var isConstant: Bool { keyframes.count == 1 || keyframes.allSatisfy { $0.value == keyframes[0].value } }

    /// Whether it rests at a value all through a span that lies before its keyframes, or after them.
    package func rests(at value: Value, during span: Range<Rational>) -> Bool {
        let first = keyframes[0]
        let last = keyframes[keyframes.count - 1]
        return (span.upperBound <= first.time && first.value == value)
            || (span.lowerBound >= last.time && last.value == value && repetition == .none)
    }

    package func value(at time: Rational) -> Value {
        guard keyframes.count > 1 else { return keyframes[0].value }
        let time = folded(time)
        let passed = keyframes.countOfLeading { $0.time <= time }
        guard passed > 0, passed < keyframes.count else { return keyframes[max(0, passed - 1)].value }
        let from = keyframes[passed - 1]
        let to = keyframes[passed]
        let share = from.easing.share(at: ((time - from.time) / (to.time - from.time)).double)
        return share == 0 ? from.value : from.value.mixed(with: to.value, share: share)
    }

    /// Maps a time after the last keyframe to the time that it repeats.
    private func folded(_ time: Rational) -> Rational {
        let first = keyframes[0].time
        let period = keyframes[keyframes.count - 1].time - first
        guard repetition != .none, period > 0, time > first else { return time }
        let rounds = ((time - first) / period).floor
        let rest = time - first - Rational(rounds) * period
        return first + (repetition == .pingPong && rounds % 2 == 1 ? period - rest : rest)
    }
}

extension Curve: Encodable where Value: Encodable {}
extension Curve.Keyframe: Encodable where Value: Encodable {}

/// What a curve does after its last keyframe.
package enum Repetition: String, CaseIterable, Encodable, Sendable {
    case none, loop, pingPong
}

extension Double: Interpolable {
    package func mixed(with other: Double, share: Double) -> Double { self + (other - self) * share }
}

extension SIMD2<Double>: Interpolable {
    package func mixed(with other: Self, share: Double) -> Self { self + (other - self) * share }
}

extension Length: Interpolable {
    package func mixed(with other: Length, share part: Double) -> Length {
        Length(
            pixels: pixels.mixed(with: other.pixels, share: part), share: share.mixed(with: other.share, share: part))
    }
}

extension LengthPair: Interpolable {
    package func mixed(with other: LengthPair, share: Double) -> LengthPair {
        var pair = LengthPair(x.mixed(with: other.x, share: share), y.mixed(with: other.y, share: share))
        pair.isUndirected = isUndirected && other.isUndirected
        return pair
    }
}

extension Array: Interpolable where Element: Interpolable {
    package func mixed(with other: Self, share: Double) -> Self {
        zip(self, other).map { $0.mixed(with: $1, share: share) }
    }
}

extension Optional: Interpolable where Wrapped: Interpolable {
    package func mixed(with other: Self, share: Double) -> Self {
        flatMap { own in other.map { own.mixed(with: $0, share: share) } }
    }
}

extension Color: Interpolable {
    /// Premultiplied, so that a colour does not darken on its way to `transparent`.
    package func mixed(with other: Color, share: Double) -> Color {
        let opacity = alpha.mixed(with: other.alpha, share: share)
        guard opacity > 0 else { return .transparent }
        let color = (rgb * alpha * (1 - share) + other.rgb * other.alpha * share) / opacity
        return Color(rgb: color.clamped(lowerBound: .zero, upperBound: .one), alpha: min(1, opacity))
    }
}
