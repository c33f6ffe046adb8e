/// An animated speed over a layer's own time, and its integral. A speed that an easing takes below 0 counts as 0.
///
/// The integral is a function of the time alone, so it is the same wherever an export begins. It is exact for `linear`
/// and `hold`. For another easing it is within a ten-thousandth of that stretch's length times its change of speed.
package struct SpeedRamp: Hashable, Encodable, Sendable {
    /// An eased stretch is integrated in this many equal parts.
    private static let parts = 32
    /// Its times and distances are rounded to this many steps in a second.
    private static let steps = 10_000_000
    /// Gauss-Legendre quadrature of three points, from 0 to 1.
    private static let quadrature = [
        (place: 0.5 - 0.15.squareRoot(), weight: 5.0 / 18), (place: 0.5, weight: 8.0 / 18),
        (place: 0.5 + 0.15.squareRoot(), weight: 5.0 / 18),
    ]

    package let curve: Curve<Double>
    /// The source seconds from the first keyframe to each.
    private var distances = [0.0]

    package init(_ curve: Curve<Double>) {
        self.curve = curve
        for index in curve.keyframes.indices.dropLast() {
            distances.append(distances[index] + distance(afterKeyframe: index, share: 1))
        }
    }

    func speed(at time: Rational) -> Double { max(0, curve.value(at: time)) }

    /// The source seconds that have gone by since time 0.
    func distance(at time: Rational) -> Rational { Self.rounded(distance(atSeconds: time.double)) }

    private static func rounded(_ seconds: Double) -> Rational {
        Rational(Int((seconds * Double(steps)).rounded()), steps)
    }

    private func distance(atSeconds time: Double) -> Double {
        let first = curve.keyframes[0]
        let last = curve.keyframes[curve.keyframes.count - 1]
        let lead = first.value * min(time, first.time.double)
        let elapsed = max(0, time - first.time.double)
        let period = (last.time - first.time).double
        guard curve.repetition != .none, period > 0 else {
            return lead + distance(inRoundAt: elapsed) + last.value * max(0, elapsed - period)
        }
        let rounds = (elapsed / period).rounded(.down)
        let rest = elapsed - rounds * period
        let round = distances[distances.count - 1]
        let isReturning = curve.repetition == .pingPong && rounds.truncatingRemainder(dividingBy: 2) == 1
        let part = isReturning ? round - distance(inRoundAt: period - rest) : distance(inRoundAt: rest)
        return lead + rounds * round + part
    }

    /// The first time by which so many source seconds have gone by. Nil if that is not within twice the limit on times.
    func time(ofDistance wanted: Rational) -> Rational? {
        var early = wanted < 0 ? -2 * Limits.time.double : 0
        var late = 2 * Limits.time.double
        // The allowance is for a ramp that comes to rest exactly at its source's end.
        let reached = wanted.double - 1e-9
        guard distance(atSeconds: late) >= reached else { return nil }
        while late - early > 1e-8 {
            let middle = (early + late) / 2
            if distance(atSeconds: middle) >= reached {
                late = middle
            } else {
                early = middle
            }
        }
        return Self.rounded(late)
    }

    /// - Parameter elapsed: Seconds since the first keyframe.
    private func distance(inRoundAt elapsed: Double) -> Double {
        let keyframes = curve.keyframes
        let time = keyframes[0].time.double + elapsed
        let index = max(0, keyframes.countOfLeading { $0.time.double <= time } - 1)
        guard index + 1 < keyframes.count else { return distances[index] }
        let start = keyframes[index].time.double
        let share = max(0, time - start) / (keyframes[index + 1].time.double - start)
        return distances[index] + distance(afterKeyframe: index, share: share > 0 ? share : 0)
    }

    /// Over a share of the stretch from one keyframe to the next.
    private func distance(afterKeyframe index: Int, share: Double) -> Double {
        let from = curve.keyframes[index]
        let to = curve.keyframes[index + 1]
        let speed = { (place: Double) in max(0, from.value.mixed(with: to.value, share: from.easing.share(at: place))) }
        let step = from.easing == .linear || from.easing == .hold ? 1 : 1 / Double(Self.parts)
        let mean = stride(from: 0, to: share, by: step).reduce(0) { sum, start in
            let width = min(step, share - start)
            return sum + width * Self.quadrature.reduce(0) { $0 + $1.weight * speed(start + width * $1.place) }
        }
        return mean * (to.time - from.time).double
    }
}
