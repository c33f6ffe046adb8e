import BipackCore
import Testing

@Suite struct TimeMapTests {
    private let trimmed = TimeMap(sourceStart: 2, sourceEnd: 5, speed: .constant(Rational(3, 2)))

    @Test func layerTimeRunsThroughTheSourceAtItsSpeed() {
        #expect(trimmed.sourceTime(at: 0) == 2)
        #expect(trimmed.sourceTime(at: 1) == Rational(7, 2))
        #expect(trimmed.passDuration == 2)
        #expect(TimeMap().passDuration == nil)
    }

    @Test func onlyALoopWraps() {
        var looped = trimmed
        looped.loops = true
        #expect(trimmed.wrapped(9) == 9)
        #expect([-1, 0, 2, 3, 7].map(looped.wrapped) == [-1, 0, 2, 0, 1])
    }

    @Test(arguments: 0..<20) func theInverseIsExact(seed: Int) {
        var random = Seeded(seed)
        let map = TimeMap(
            sourceStart: Rational(random.int(0...9999), 600), speed: .constant(Rational(random.int(1...4000), 1000)))
        let time = Rational(random.int(0...100_000) * 1001, 30_000)
        #expect(map.layerTime(ofDistance: map.distance(at: time)) == time)
    }

    @Test func aReversedMapRunsDownFromItsEnd() {
        var reversed = trimmed
        reversed.isReversed = true
        #expect([0, 1, 2].map(reversed.sourceTime(at:)) == [5, Rational(7, 2), 2])
        #expect(
            reversed.sourceRange(during: 0..<1) == Rational(7, 2)..<5 && reversed.sourceRange(during: 0..<9) == 2..<5)
    }

    @Test func aLinearRampIsExactAnHourIn() {
        let ramp = SpeedRamp(Curve([Curve.Keyframe(0, 1.0), Curve.Keyframe(7200, 3.0)]))
        let map = TimeMap(sourceEnd: 5400, speed: .ramp(ramp))
        #expect(map.distance(at: 3600) == 5400 && map.distance(at: 7201) == 14_403)
        #expect(map.passDuration == 3600)
    }

    @Test func aRampThatComesToRestHasNoEndUnlessItGetsThere() {
        let ramp = SpeedRamp(Curve([Curve.Keyframe(0, 2.0), Curve.Keyframe(1, 0.0)]))
        #expect(TimeMap(sourceEnd: 2, speed: .ramp(ramp)).passDuration == nil)
        expectNear([TimeMap(sourceEnd: 1, speed: .ramp(ramp)).passDuration?.double ?? 0], [1], within: 1e-4)
        #expect(TimeMap(sourceEnd: 1, speed: .constant(0)).passDuration == nil)
    }

    @Test(arguments: Easing.named.indices, Repetition.allCases)
    func aRampIsTheIntegralOfItsSpeed(easing: Int, repetition: Repetition) {
        let eased = Easing.named[easing].easing
        let keyframes = [
            Curve.Keyframe(Rational(1, 4), 2.0, easing: eased), Curve.Keyframe(1, 0.0, easing: eased),
            Curve.Keyframe(Rational(3, 2), 1.0),
        ]
        let map = TimeMap(speed: .ramp(SpeedRamp(Curve(keyframes, repetition: repetition))))
        var sum = 0.0
        let sums = (0..<4000).map { step in
            sum += map.speed(at: Rational(2 * step + 1, 2000)) / 1000
            return sum
        }
        let steps = stride(from: 130, through: 4000, by: 130)
        expectNear(steps.map { map.distance(at: Rational($0, 1000)).double }, steps.map { sums[$0 - 1] }, within: 3e-4)
    }

    @Test func springAndBounceEndAtRest() {
        let shares = { (easing: Easing) in (0...1000).map { easing.share(at: Double($0) / 1000) } }
        #expect((1.15...1.25).contains(shares(.spring).peak) && shares(.bounce).peak < 1 + 1e-9)
        for easing in [Easing.spring, .bounce] {
            expectNear([shares(easing)[1000]], [1], within: 1e-9)
            #expect(shares(easing).largestStep < 0.01)
        }
    }
}
