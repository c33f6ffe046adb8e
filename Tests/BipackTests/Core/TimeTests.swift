import BipackCore
import Testing

@Suite struct TimeTests {
    @Test(arguments: [
        ("0.1", Rational(1, 10)), ("-2.5e-3", Rational(-1, 400)), ("1E3", 1000), ("007.50", Rational(15, 2)),
        (".5", Rational(1, 2)),
        ("0.30000000000000004", Rational(3, 10)), ("1e-300", 0), ("1e300", Rational(1_000_000_000_000_000_000)),
        ("0e99", 0),
    ])
    func decimalsAreExact(text: String, value: Rational) {
        #expect(Rational(decimal: text) == value)
    }

    @Test(arguments: ["", "-", ".", "1.2.3", "1e", "e5", "1,5", "0x10", "１", "1e99999999999", "nan"])
    func otherTextIsNoDecimal(text: String) {
        #expect(Rational(decimal: text) == nil)
    }

    @Test func sumsDoNotDrift() {
        #expect((0..<30_000).reduce(Rational(0)) { sum, _ in sum + Rational(1001, 30_000) } == 1001)
    }

    @Test func roundingGoesTheRightWayBelowZero() {
        let value = Rational(-7, 2)
        #expect([value.floor, value.ceiling, value.rounded] == [-4, -3, -3])
    }

    @Test func arithmeticThatDoesNotFitStaysClose() {
        var random = Seeded(1)
        for _ in 0..<2000 {
            let a = Rational(random.int(1...1 << 50), random.int(1 << 30...1 << 62))
            let b = Rational(random.int(1...1 << 50), random.int(1 << 30...1 << 62))
            #expect(abs((a + b).double - (a.double + b.double)) <= 1e-9 * (1 + a.double + b.double))
            #expect(abs((a * b).double - a.double * b.double) <= 1e-6 * (1 + a.double * b.double))
        }
        #expect(Rational(.max) * Rational(.max) > Limits.time)
        #expect(Rational(.min) - Rational(.max) < 0)
    }

    @Test(arguments: [
        ("0.56", Rational(25, 2), 7), ("1.6666667", 30, 50), ("1.668", 30, 51), ("1.001", Rational(30_000, 1001), 30),
        ("0.0012", 1000, 1), ("0.0013", 1000, 2),
    ])
    func aDurationHasAnExactFrameCount(seconds: String, fps: Rational, count: Int) throws {
        #expect(FrameRate(fps).firstFrame(from: try #require(Rational(decimal: seconds))) == count)
    }

    @Test(arguments: [24, Rational(30_000, 1001), 60])
    func millisecondTimestampsGiveBackTheirRate(fps: Rational) {
        let starts = (0..<200).map { (Rational(1000 * $0) / fps).rounded }
        let times = FrameTimes(starts: starts, lastDuration: starts[1], timeBase: Rational(1, 1000), declaredRate: nil)
        #expect(times.rate == FrameRate(fps))
        #expect(times.duration == 200 / fps)
    }

    @Test func aFalseDeclaredRateIsNotBelieved() {
        let times = FrameTimes(
            starts: [0, 40, 80], lastDuration: nil, timeBase: Rational(1, 1000), declaredRate: FrameRate(1000))
        #expect(times.rate == FrameRate(25))
    }

    @Test func aVariableRateKeepsItsTimes() {
        let times = FrameTimes(
            starts: [0, 20, 40, 60, 120, 140], lastDuration: 20, timeBase: Rational(1, 600), declaredRate: nil)
        #expect(times.rate == FrameRate(30))
        #expect(times.duration == Rational(160, 600))
        #expect([-1, 59, 60, 119, 120, 999].map { times.frame(at: Rational($0, 600)) } == [0, 2, 3, 3, 4, 5])
    }
}
