import Foundation
import Testing

/// Where sounds begin, end and meet.
@Suite struct SoundEdgeTests {
    private let space: Workspace

    init() throws { space = try Workspace() }

    @Test func aFastClipEndsAtItsSourceEndAndASlowOneStartsAtOnce() throws {
        try space.sound("a.wav", "0.5*sin(2*PI*1000*t)*gte(t,0.5)", seconds: 1)
        #expect(try space.mix(#"{"type": "audio", "src": "a.wav", "sourceEnd": 0.49, "speed": 3}"#).samples.peak < 0.02)
        let slow = try space.mix(#"{"type": "audio", "src": "a.wav", "sourceStart": 0.8, "speed": 0.25}"#).samples
        #expect(try #require(slow.firstIndex { $0 > 0.1 }) < 240)
    }

    @Test func aChangeOfGainAtASplitMakesNoClick() throws {
        try space.sound("a.wav", "0.8*sin(2*PI*100*t)", seconds: 0.4)
        let pieces = [#""sourceEnd": 0.2025"#, #""sourceStart": 0.2025, "volume": 0.25"#]
        let layers = pieces.map { #"{"type": "audio", "src": "a.wav", \#($0)}"# }.joined(separator: ",")
        let mix = try space.mix(layers, inTurn: true).samples
        #expect(mix.largestStep < 0.02)
        expectNear([level(mix, hertz: 100, from: 0.25, to: 0.35)], [0.2], within: 0.01)
    }

    /// The wave moves by 0.013 a sample, and has a peak in every 120.
    @Test(arguments: ["a.mp3", "a.m4a", "a.aac", "a.ogg", "a.webm"]) func aLoopHasNoSeam(name: String) throws {
        try space.sound(name, "0.5*sin(2*PI*200*t)", seconds: 0.5, rate: 44_100)
        let mix = try space.mix(#"{"type": "audio", "src": "\#(name)", "loop": true, "duration": 0.8}"#).samples
        let peaks = stride(from: 20_000, to: 30_000, by: 120).map { Array(mix[$0..<$0 + 240]).peak }
        #expect(peaks.allSatisfy { $0 > 0.35 } && Array(mix[20_000..<30_000]).largestStep < 0.06)
    }

    @Test func aBrightLoopIsNotSmoothedAtItsSeam() throws {
        try space.sound("a.wav", "0.5*sin(2*PI*6000*t)", seconds: 0.1, rate: 44_100)
        let mix = try space.mix(#"{"type": "audio", "src": "a.wav", "loop": true, "duration": 0.2}"#).samples
        #expect((4780..<4820).allSatisfy { Array(mix[$0..<$0 + 8]).largestStep > 0.25 })
    }

    @Test func whatAnEncoderAddsToThePeaksCounts() throws {
        try space.ffmpeg("-f lavfi -i anoisesrc=d=0.6:c=pink:seed=1 a.wav")
        try space.run("bipack render a.wav --loudness -13 --channels 1 -o out.m4a")
        #expect(try truePeak(of: "out.m4a") <= -1)
    }

    /// At a quarter of the sample rate, this wave's samples reach only 71% of its true peak.
    @Test func loudnessLeavesADecibelOfTruePeak() throws {
        try space.sound("a.wav", "0.02*sin(2*PI*500*t)+0.3*sin(2*PI*12000*t+PI/4)*between(t,0.5,0.505)", seconds: 1)
        let mix = try space.mix(#"{"type": "audio", "src": "a.wav"}"#, options: "--loudness -10").samples
        #expect(mix.peak > 0.3)
        #expect(try truePeak(of: "mix.wav") <= -1)
    }

    private func truePeak(of name: String) throws -> Double {
        let meter = try space.run("ffmpeg -nostats -i \(name) -af ebur128=peak=true:framelog=verbose -f null -").errors
        return try #require(meter.firstMatch(of: /Peak: +(\S+)/).flatMap { Double($0.1) })
    }
}
