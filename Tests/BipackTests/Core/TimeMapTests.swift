import BipackCore
import Testing

@Suite struct TimeMapTests {
    private let trimmed = TimeMap(sourceStart: 2, sourceEnd: 5, speed: Rational(3, 2))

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
        #expect([1, 2, 4, 5, 9].map(looped.wrapped) == [1, 2, 4, 2, 3])
    }

    @Test(arguments: 0..<20) func theInverseIsExact(seed: Int) {
        var random = Seeded(seed)
        let map = TimeMap(
            sourceStart: Rational(random.int(0...9999), 600), speed: Rational(random.int(1...4000), 1000))
        let time = Rational(random.int(0...100_000) * 1001, 30_000)
        #expect(map.layerTime(ofSource: map.sourceTime(at: time)) == time)
    }
}
