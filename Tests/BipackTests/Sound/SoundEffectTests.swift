import Foundation
import Testing

@Suite struct SoundEffectTests {
    private let space: Workspace

    init() throws { space = try Workspace() }

    private func audio(_ file: String, _ keys: String = "") -> String {
        #"{"type": "audio", "src": "\#(file)", \#(keys)}"#
    }
    private func group(_ layers: String, _ keys: String) -> String {
        #"{"type": "group", "layers": [\#(layers)], \#(keys)}"#
    }

    @Test func pansMultiplyAndTurnOnlyTheFarChannelDown() throws {
        try space.sound("a.wav", "0.5", seconds: 1)
        let left = try space.mix(group(audio("a.wav", #""pan": {"from": -1, "to": 1}"#), #""pan": 0.5"#)).samples
        expectNear([12_000, 24_000, 36_000].map { left[$0] }, [0.25, 0.25, 0.125], within: 0.001)
        let right = try space.ffmpeg("-i mix.wav -af 'pan=mono|c0=c1' -f f32le -").withUnsafeBytes {
            Array($0.bindMemory(to: Float.self))
        }
        expectNear([12_000, 24_000, 36_000].map { Double(right[$0]) }, [0.25, 0.5, 0.5], within: 0.001)
    }

    /// A tone of 1 kHz with an amplitude of 0.1 in both channels is −20 LUFS.
    @Test func loudnessIsOfWhatPlaysAndComesBeforeVolumeAndDucking() throws {
        try space.sound("a.wav", "sin(2*PI*1000*t)*if(lt(t,1),0.9,0.002)", seconds: 3)
        try space.sound("music.wav", "0.2*sin(2*PI*300*t)", seconds: 2)
        let voice = audio("a.wav", #""sourceStart": 1, "loudness": -20, "volume": 0.5"#)
        let samples = try space.mix(voice + "," + audio("music.wav", #""duck": 0.25"#)).samples
        expectNear([1000, 300].map { level(samples, hertz: $0, from: 0.5, to: 1.5) }, [0.05, 0.05], within: 0.001)
        try space.sound("a.wav", "0", seconds: 3)
        #expect(try space.mix(voice).errors.contains("too short to measure"))
    }

    /// The gains are those of the filters' formulas: −3 dB at the corner, and 12 dB an octave beyond.
    @Test(arguments: [
        (#""type": "highpass", "frequency": 1000"#, 0.707), (#""type": "lowpass", "frequency": 250"#, 0.062),
        (#""type": "equalizer", "frequency": 1000, "gain": -12"#, 0.251),
        (#""type": "lowpass", "frequency": 24000"#, 1),
        (#""type": "compressor", "threshold": -6, "makeup": 6"#, 1.995), (#""type": "denoise", "amount": 1"#, 1),
    ])
    func anEffectHasItsGain(effect: String, gain: Double) throws {
        try space.sound("a.wav", "0.2*sin(2*PI*1000*t)", seconds: 1)
        let samples = try space.mix(audio("a.wav", #""audioEffects": [{\#(effect)}]"#)).samples
        expectNear([level(samples, hertz: 1000, from: 0.3, to: 0.8) / 0.2], [gain], within: 0.02 * gain)
    }

    @Test(arguments: [0.003, 0.1])
    func denoiseFindsHissOfAnyLevelFromTheStartAndKeepsTime(hiss: Double) throws {
        try space.sound("a.wav", "\(hiss)*(2*random(0)-1)+0.5*sin(2*PI*700*t)*(lt(t,0.4)+gt(t,1.5))", seconds: 2)
        let before = try space.samples("a.wav")
        let after = try space.mix(audio("a.wav", #""audioEffects": [{"type": "denoise"}]"#)).samples
        let power = { (samples: [Double]) in samples[28_800..<67_200].reduce(0) { $0 + $1 * $1 } }
        #expect(10 * log10(power(before) / power(after)) > 10)
        for tone in [2400..<16_000, 73_000..<90_000] {
            expectNear(
                Array(after[tone]), tone.map { 0.5 * sin(2 * .pi * 700 * Double($0) / 48_000) }, within: 0.01 + hiss)
        }
    }

    @Test func aGroupIsDuckedAndFadedAfterItsEffectsAndInStep() throws {
        try space.sound("music.wav", "0.5*sin(2*PI*300*t)", seconds: 3)
        try space.sound("voice.wav", "0.1*sin(2*PI*1000*t)*gt(t,2)", seconds: 3)
        let effects = #""audioEffects": [{"type": "compressor", "ratio": 20}, {"type": "denoise", "amount": 0}]"#
        let samples = try space.mix(
            group(audio("music.wav"), effects + #", "duck": 0.25, "fadeIn": 1"#) + "," + audio("voice.wav")
        ).samples
        let music = [(0.45, 0.55), (1.8, 1.98), (2.3, 2.9)].map { level(samples, hertz: 300, from: $0, to: $1) }
        #expect(music[1] < 0.2)
        expectNear([music[0] / music[1], music[2] / music[1]], [0.5, 0.25], within: 0.01)
    }

    @Test(arguments: ["", #", "audioEffects": [{"type": "highpass", "frequency": 10}]"#])
    func aLayersDuckReplacesItsGroupsWithEffectsToo(effects: String) throws {
        for hertz in [300, 500, 1000] {
            try space.sound("\(hertz).wav", "0.2*sin(2*PI*\(hertz)*t)", seconds: 1)
        }
        let inner = audio("300.wav", #""duck": 0.5"#) + "," + audio("500.wav")
        let samples = try space.mix(group(inner, #""duck": 0.1"# + effects) + "," + audio("1000.wav")).samples
        expectNear([300, 500].map { level(samples, hertz: $0, from: 0.4, to: 0.9) }, [0.1, 0.02], within: 0.001)
    }

    @Test func effectsActOnTheSumOfAllTracks() throws {
        try space.sound("half.wav", "0.25*sin(2*PI*300*t)", seconds: 1)
        try space.sound("whole.wav", "0.5*sin(2*PI*300*t)", seconds: 1)
        try space.ffmpeg("-i half.wav -map 0 -map 0 -c copy two.mka")
        let keys = #""volume": 0.5, "audioEffects": [{"type": "compressor", "threshold": -30, "ratio": 20}]"#
        let levels = try [audio("two.mka", keys + #", "audioTrack": "all""#), audio("whole.wav", keys)].map {
            try level(space.mix($0).samples, hertz: 300, from: 0.4, to: 0.9)
        }
        expectNear([levels[0] / levels[1]], [1], within: 0.01)
    }

    @Test func theHalvesOfASplitClipSoundLikeTheWhole() throws {
        try space.sound("a.wav", "0.01*(2*random(0)-1)+0.6*sin(2*PI*t*130)*pow(sin(2*t),2)", seconds: 1.5)
        let effects =
            #""audioEffects": [{"type": "highpass", "frequency": 80}, {"type": "denoise"}, {"type": "compressor"}]"#
        let whole = try space.mix(audio("a.wav", effects)).samples
        let halves = [#""sourceEnd": 0.7, "#, #""sourceStart": 0.7, "#].map { audio("a.wav", $0 + effects) }
        expectNear(try space.mix(halves.joined(separator: ","), inTurn: true).samples, whole, within: 0.002)
    }

    @Test func aRangeIsThatPartOfTheWhole() throws {
        try space.sound("a.wav", "0.01*(2*random(0)-1)+0.6*sin(2*PI*t*(200+20*t))*pow(sin(2*t),6)", seconds: 11)
        let all =
            #""audioEffects": [{"type": "highpass", "frequency": 40}, {"type": "denoise"}, {"type": "compressor"}]"#
        let inner = group(audio("a.wav", all + #", "loudness": -18, "start": 0.123"#), all)
        let layers = group(
            inner + "," + audio("a.wav", #""volume": 0.1"#),
            #""audioEffects": [{"type": "equalizer", "frequency": 90, "gain": 9}]"#)
        let whole = try space.mix(layers).samples
        let part = try space.mix(layers, options: "--from 10.5").samples
        #expect(part.peak > 0.02)
        expectNear(part, Array(whole[504_000...]), within: 2 / 32_768)
    }
}
