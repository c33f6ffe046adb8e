import BipackAudio
import BipackCore
import BipackMedia
import BipackPlan
import Foundation
import Testing

/// A sine whose file name is its frequency, on the left channel only.
private final class Tone: SoundStream {
    private let hertz: Double
    private var position: Int

    init(_ name: String, from time: Rational) {
        hertz = Double(name) ?? .nan
        position = (time * 48_000).rounded
    }

    func read(_ count: Int) -> [StereoSample] {
        defer { position += count }
        return (position..<position + count).map { [Float(cos(2 * .pi * hertz * Double($0) / 48_000)), 0] }
    }
}

private struct Tones: SoundProvider {
    func sound(of file: String, track: Int, from time: Rational, sampleRate: Int) -> any SoundStream {
        Tone(file, from: time)
    }

    func loop(_ times: Range<Rational>, of file: String, track: Int, sampleRate: Int) -> SoundLoop {
        SoundLoop(times: times, isExact: true)
    }

    func loudness(of file: String, tracks: [Int], times: Range<Rational>) -> Double? { -3 }

    func filter(_ effect: SoundEffect, sampleRate: Int) throws -> any SoundFilter {
        try GraphSoundFilter(effect, sampleRate: sampleRate)
    }

    func fourierTransform(length: Int) throws -> FourierTransform { try FFT(length: length).transform }

    func stretched(_ sound: any SoundStream, speed: Double, sampleRate: Int) throws -> any SoundStream {
        try StretchedSound(sound, speed: speed, sampleRate: sampleRate)
    }
}

extension MixPlan.Track {
    fileprivate init(file: String, span: Range<Rational>, gain: Double = 1, _ change: (inout Self) -> Void = { _ in }) {
        self.init(file: file, span: span)
        gains = [Curve(constant: gain)]
        change(&self)
    }
}

private func mixed(_ tracks: [MixPlan.Track], _ range: Range<Int>, block: Int = 1601, isMono: Bool = false) throws
    -> [Double]
{
    let settings = Mixer.Settings(sampleRate: 48_000, isMono: isMono)
    let mixer = Mixer(MixPlan(tracks: tracks), settings: settings, firstSample: range.lowerBound, provider: Tones())
    return try stride(from: 0, to: range.count, by: block).flatMap { try mixer.read(min(block, range.count - $0)) }.map
    { Double($0.x) }
}

@Suite struct MixerTests {
    @Test func eachTrackKeepsItsOwnLevel() throws {
        let sum = try mixed(
            [.init(file: "440", span: 0..<1, gain: 0.25), .init(file: "1000", span: 0..<1, gain: 0.5)], 0..<9600)
        expectNear([440, 1000].map { level(sum, hertz: $0, from: 0, to: 0.2) }, [0.25, 0.5], within: 1e-4)
    }

    @Test func aTrackStartsAndEndsOnItsSample() throws {
        let sum = try mixed([.init(file: "0", span: Rational(1, 30)..<Rational(1, 10))], 0..<6000)
        #expect(sum == (0..<6000).map { (1600..<4800).contains($0) ? 1 : 0 })
    }

    @Test func oneChannelIsTheMeanOfTwo() throws {
        #expect(try mixed([.init(file: "0", span: 0..<1)], 0..<2, isMono: true) == [0.5, 0.5])
    }

    @Test func aCutDoesNotClick() throws {
        let cut = MixPlan.Track(file: "0", span: Rational(1, 100)..<Rational(1, 10)) {
            $0.softensStart = true
            $0.softensEnd = true
        }
        let sum = try mixed([cut], 0..<6000)
        #expect(zip(sum, sum.dropFirst()).allSatisfy { abs($0 - $1) < 0.01 })
        #expect(sum[800] == 1)
    }

    @Test(arguments: [50.0, 440])
    func aLoudSumIsLimitedWithoutDistortion(hertz: Double) throws {
        let sum = try mixed([.init(file: "\(hertz)", span: 0..<1, gain: 1.8)], 0..<24_000)
        #expect(sum.allSatisfy { abs($0) <= 1 })
        #expect(level(sum, hertz: hertz, from: 0.1, to: 0.5) > 0.99)
        #expect(level(sum, hertz: 3 * hertz, from: 0.1, to: 0.5) < 0.001)
    }

    @Test func theLimiterActsOnlyAroundThePeak() throws {
        let burst = MixPlan.Track(file: "0", span: Rational(1, 10)..<Rational(11, 100), gain: 3)
        let sum = try mixed([.init(file: "0", span: 0..<1, gain: 0.5), burst], 0..<24_000)
        #expect(sum.allSatisfy { $0 <= 1 })
        #expect((sum[..<4500] + sum[19_000...]).allSatisfy { $0 == 0.5 })
    }

    @Test func aRangeHasTheSamplesOfTheWhole() throws {
        var random = Seeded(3)
        let tracks = (0..<8).map { _ in
            let start = Rational(random.int(0...700), 1000)
            return MixPlan.Track(
                file: "\(random.int(40...900))", span: start..<start + Rational(1, 5), gain: random.double(0.2...1.5))
        }
        #expect(try mixed(tracks, 30_001..<40_000, block: 333) == Array(mixed(tracks, 0..<40_000)[30_001...]))
    }

    @Test func gainsFollowTheirCurvesAndMultiply() throws {
        let track = MixPlan.Track(file: "0", span: 0..<1, gain: 0.5) {
            $0.gains.append(Curve([.init(0, 0), .init(Rational(1, 10), 1)]))
        }
        let sum = try mixed([track], 0..<6000)
        expectNear([0, 1201, 2400, 5000].map { sum[$0] }, [0, 0.1251, 0.25, 0.5], within: 1e-4)
    }

    @Test(arguments: [nil, Set(["voice"]), Set(["other"])])
    func duckingGoesDownWithinAFifthOfASecondAndBackWithinThreeFifths(under: Set<String>?) throws {
        let music = MixPlan.Track(file: "0", span: 0..<2, gain: 0.5) { $0.duck = MixPlan.Duck(gain: 0.2, under: under) }
        let voice = MixPlan.Track(file: "0", span: Rational(1, 10)..<Rational(1, 2), gain: 0.02) { $0.ids = ["voice"] }
        let sum = try mixed([music, voice], 0..<53_000)
        expectNear([4700, 14_400, 52_800].map { sum[$0] }, [0.5, under == ["other"] ? 0.52 : 0.12, 0.5], within: 1e-5)
        #expect(try mixed([music, voice], 40_000..<41_000) == Array(sum[40_000..<41_000]))
    }

    @Test func aWhisperDucksNothing() throws {
        let music = MixPlan.Track(file: "0", span: 0..<1, gain: 0.5) { $0.duck = MixPlan.Duck(gain: 0.2) }
        expectNear(
            try mixed([music, .init(file: "0", span: 0..<1, gain: 0.009)], 12_000..<12_001), [0.509], within: 1e-5)
    }

    @Test(arguments: [Rational(1, 7), 21])
    func aLoopStartsAgainOnTimeForEver(length: Rational) throws {
        let track = MixPlan.Track(file: "1.1", span: 0..<9999) {
            $0.timeMap = TimeMap(sourceEnd: length, loops: true)
        }
        let seam = (length * 48_000 * 301).rounded
        let sum = try mixed([track], seam - 1..<seam + 1)
        expectNear(sum, [cos(2 * .pi * 1.1 * length.double), 1], within: 1e-3)
    }

    @Test(arguments: [Rational(1, 5), Rational(3, 2), 5])
    func speedKeepsThePitch(speed: Rational) throws {
        let sum = try mixed(
            [MixPlan.Track(file: "440", span: 0..<1, gain: 0.5) { $0.timeMap.speed = .constant(speed) }], 0..<24_000)
        #expect(level(sum, hertz: 440, from: 0.4, to: 0.45) > 0.45)
        let range = try mixed(
            [MixPlan.Track(file: "440", span: 0..<9, gain: 0.5) { $0.timeMap.speed = .constant(speed) }],
            80_000..<80_100)
        #expect(
            try range
                == Array(
                    mixed(
                        [MixPlan.Track(file: "440", span: 0..<9, gain: 0.5) { $0.timeMap.speed = .constant(speed) }],
                        0..<80_100
                    )
                    .suffix(
                        100)))
    }

    @Test func samplesThatAreNoNumbersAreSilence() throws {
        #expect(
            try mixed([.init(file: "nan", span: 0..<1), .init(file: "0", span: 0..<1, gain: 0.5)], 0..<2) == [0.5, 0.5])
    }
}
