import BipackCore
import BipackMedia
import Foundation
import Testing

/// No sound of a file is lost without a word.
@Suite struct SoundSourceTests {
    private let space: Workspace

    init() throws { space = try Workspace() }

    private func tone(_ hertz: Int, rate: Int = 48_000) -> String {
        "-f lavfi -i 'aevalsrc=0.25*sin(2*PI*\(hertz)*t):s=\(rate):d=1'"
    }

    @Test func aSecondTrackIsNamedOrChosen() throws {
        try space.ffmpeg("\(tone(500)) \(tone(2000)) -map 0 -map 1 -c:a pcm_s16le a.mkv")
        for (key, levels) in [
            ("", [0.25, 0]), (#""audioTrack": 1"#, [0, 0.25]), (#""audioTrack": "all""#, [0.25, 0.25]),
        ] {
            let mix = try space.mix(#"{"type": "audio", "src": "a.mkv", \#(key)}"#)
            expectNear([500, 2000].map { level(mix.samples, hertz: $0, from: 0.2, to: 0.4) }, levels, within: 0.01)
            #expect(mix.errors.contains("only track 0 is heard") == key.isEmpty)
        }
        try space.write("p.json", #"{"layers": [{"type": "audio", "src": "a.mkv", "audioTrack": 2}]}"#)
        #expect(try space.shell("bipack check p.json").errors.hasSuffix("allowed: 0, 1\n"))
    }

    @Test func theFourthOfSixUnlabelledChannelsIsNoSubwoofer() throws {
        try space.ffmpeg("-f lavfi -i 'aevalsrc=0|0|0|0.5*sin(2*PI*500*t)|0|0:s=48000:d=0.5' -f s16be raw")
        let header = Array(".snd".utf8) + [24, -1, 3, 48_000, 6].flatMap(\.bigEndianBytes)
        try space.write("a.au", header + space.read("raw"))
        let mix = try space.mix(#"{"type": "audio", "src": "a.au"}"#)
        expectNear([level(mix.samples, hertz: 500, from: 0.1, to: 0.4)], [0.354], within: 0.01)
        #expect(mix.errors.contains("6 channels have no usual layout"))
    }

    /// The later of many readers close their file between batches of packets.
    @Test(arguments: ["aac -aac_coder fast -b:a 256k", "pcm_s24le"]) func manyReadersOfOneMP4HearTheSame(codec: String)
        throws
    {
        try space.ffmpeg("-f lavfi -i anoisesrc=d=6:seed=1 -ac 2 -c:a \(codec) a.mov")
        let file = try space.open("a.mov")
        let readers = try (0..<40).map { _ in try file.sound(from: 1, sampleRate: 48_000, warnings: Warnings()) }
        let last = try readers[39].read(260_000)
        let isSame = try last == readers[0].read(260_000)
        #expect(isSame && last[239_000] != .zero)
    }

    @Test func soundPastTheLastPictureIsKeptOrNamed() throws {
        try space.ffmpeg("-f lavfi -i color=s=16x16:d=0.2 \(tone(500)) -c:a pcm_s16le a.mov")
        #expect(try space.mix(#"{"type": "video", "src": "a.mov"}"#).errors.contains("a sourceEnd of 1"))
        let whole = try space.mix(#"{"type": "video", "src": "a.mov", "sourceEnd": 1}"#)
        #expect(whole.errors.isEmpty && whole.samples.count == 48_000 && Array(whole.samples[47_000...]).peak > 0.24)
        #expect(try space.run("bipack render a.mov -o out.wav").errors.isEmpty)
        #expect(try space.samples("out.wav").count == 48_000)
    }

    @Test(arguments: [("aac", "aac"), ("ts", "aac"), ("mp3", "mp3 -id3v2_version 0 -write_xing 0")])
    func aRateThatChangesPlaysUnbroken(kind: String, codec: String) throws {
        try space.ffmpeg(
            "\(tone(500, rate: 44_100)) \(tone(2000, rate: 32_000)) -map 0 -c:a \(codec) a.\(kind) "
                + "-map 1 -c:a \(codec) -output_ts_offset 1.07 b.\(kind)")
        try space.write("both", space.read("a.\(kind)") + space.read("b.\(kind)"))
        let mix = try space.mix(#"{"type": "audio", "src": "both"}"#).samples
        let levels = (12..<19).map { level(mix, hertz: 2000, from: Double($0) / 10, to: Double($0 + 1) / 10) }
        expectNear(levels, Array(repeating: 0.25, count: 7), within: 0.03)
    }
}
