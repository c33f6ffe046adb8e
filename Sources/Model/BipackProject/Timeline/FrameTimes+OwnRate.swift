import BipackCore

extension FrameTimes {
    /// How far a camera's clock may be from the usual rate that it aims at.
    private static let mostDrift = Rational(1, 50)

    /// The rate of a project that drops and repeats the fewest of these frames. Many phones record a little off the
    /// usual rate, and with too much jitter to count as constant.
    package var ownRate: FrameRate {
        guard !isConstant, count > 1 else { return rate }
        let average = Rational(count - 1) / start(ofFrame: count - 1)
        let measured = [1 / frameDuration, average].map { Rational(($0 * 1000).rounded, 1000) }
        let near = measured.filter { ($0 - rate.perSecond).magnitude <= Self.mostDrift * rate.perSecond }
        let others = near.map(FrameRate.init).map { (rate: $0, slips: slips(at: $0)) }
        // A rate that only happens to fit truly variable times a little better is not worth its oddness.
        guard let best = others.min(by: { $0.slips < $1.slips }), 2 * best.slips < slips(at: rate) else { return rate }
        return best.rate
    }

    /// How often a project of this rate drops or repeats a frame.
    private func slips(at rate: FrameRate) -> Int {
        let clock = SourceClock(layerStart: 0, timeMap: TimeMap(), rate: rate)
        // A long pause only adds repeats at any rate, so the count stops where the frames would have ended without one.
        let shown = (0..<min(2 * count, rate.nearestFrame(to: duration))).map {
            clock.frame(of: self, at: rate.instant(ofFrame: $0))
        }
        return zip(shown, shown.dropFirst()).count { $1 != $0 + 1 }
    }
}
