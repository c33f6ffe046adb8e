import Foundation
import Testing

/// The commands `trim` and `join`.
struct CuttingTests {
    private let work: Workspace

    init() throws {
        work = try Workspace()
        try work.camera("a.mp4", options: "\(Workspace.gopsOf10) -metadata creation_time=2020-02-03T04:05:06Z")
    }

    @Test(arguments: [
        ("--from 0.51 --to 1.01", [16..<31]), ("--to 9", [0..<60]), ("--from 0:01.5", [45..<60]),
        ("--keep 50f-end --keep -3f --keep '1 - 32f'", [50..<60, 0..<3, 30..<32]),
        ("--remove 40f-50f --remove 0-5f --remove 45f-55f", [5..<40, 55..<60]),
        ("--from 10f --to 30f --remove 20f-25f --remove 28f-", [10..<20, 25..<28]),
    ])
    func trimKeepsTheFramesFromAStartUpToAnEnd(options: String, frames: [Range<Int>]) throws {
        try work.run("bipack trim a.mp4 \(options) -o out.mp4")
        #expect(try work.numbers("out.mp4") == Array(frames.joined()))
        try work.run("bipack trim a.mp4 \(options) --print-project | bipack render - --copy -o again.mp4")
        #expect(try work.digests("again.mp4") == work.digests("out.mp4"))
    }

    @Test(arguments: ["trim a.mp4 --from 1", "trim a.mp4 --no-copy", "join a.mp4 a.mp4"])
    func theDateIsKept(words: String) throws {
        try work.run("bipack \(words) -o out.mp4")
        #expect(try work.run("ffprobe out.mp4").errors.contains("2020-02-03T04:05:06"))
    }

    @Test(arguments: ["mp4", "mkv"])
    func chaptersAndSubtitleTracksAreNotLeftOutInSilence(type: String) throws {
        try work.write("a.srt", "1\n00:00:00,000 --> 00:00:01,000\nHello\n")
        try work.write(
            "p.json",
            """
            {"chapters": [{"title": "One", "start": 0}],
             "layers": [{"type": "video", "src": "a.mp4"}, {"type": "subtitles", "src": "a.srt", "burn": false}]}
            """)
        try work.run("bipack render p.json --copy -o full.\(type)")
        let errors = try work.run("bipack join full.\(type) a.mp4 full.\(type) -o out.mp4").errors
        #expect(errors.components(separatedBy: "its chapters and subtitle tracks are left out").count == 2, "\(errors)")
        #expect(try !work.run("bipack trim a.mp4 --to 1 -o out.mp4").errors.contains("left out"))
    }

    @Test func joinTakesTheCanvasAndTheRateOfTheLargest() throws {
        try work.camera("small.mp4", frames: 7, from: 200, fps: "25", options: "-s 32x24")
        #expect(try work.report("join small.mp4 a.mp4 -o out.mp4").frames == .init(copied: 60, encoded: 8))
        #expect(try work.facts("out.mp4", "width,r_frame_rate") == ["64", "30/1"])
        #expect(try work.numbers("out.mp4").suffix(61) == [206] + Array(0..<60))
    }

    @Test func aTransitionCostsOnlyItsGOPs() throws {
        #expect(
            try work.report("join a.mp4 a.mp4 --transition wipe:0.21 -o out.mp4").frames
                == .init(copied: 100, encoded: 14))
        #expect(try work.numbers("out.mp4").suffix(54) == Array(6..<60))
    }

    @Test func soundsAreJoinedWithoutAGapAndAtTheirDepth() throws {
        try work.sound("s.wav", "0.5", seconds: 0.5025, rate: 16_000, options: "-c:a pcm_s24le")
        try work.run("bipack join s.wav s.wav s.wav -o out.wav")
        #expect(try work.facts("out.wav", "codec_name,sample_rate", of: "a") == ["pcm_s24le", "16000"])
        #expect(try work.samples("out.wav").prefix { $0 == 0.5 }.count == 3 * 8040)
        #expect(try work.shell("bipack trim s.wav -o out.mp4").errors.contains("there is only sound"))
    }

    @Test func aSoundAfterTheLastVideoIsPlayed() throws {
        try work.sound("s.wav", "0.5", seconds: 1)
        try work.run("bipack join a.mp4 s.wav --transition dip:0.2 -o out.mp4")
        #expect(try work.frames("out.mp4").count == 84 && abs(work.samples("out.mp4")[130_000] - 0.5) < 0.05)
    }

    @Test(arguments: [
        ("trim a.mp4 --from 2", "--from: starts past the end of a.mp4, which lasts 2 s"),
        ("trim a.mp4 --keep 1-0.5", "--keep 1-0.5: the range holds no frame"),
        ("trim a.mp4 --keep 1", "is not a range"),
        ("trim a.mp4 --remove 1-x", "--remove 1-x: \"x\" is not valid"),
        ("trim a.mp4 --remove 0-end", "leaves nothing"),
        ("trim a.mp4 --keep 0-1 --to 1", "--to: cannot be used with --keep"), ("trim gone.mp4", "no such file"),
        ("trim a.mp4 --report ./out.mp4", "is the output as well"),
        ("trim a.mp4 --report a.mp4", "is one of the inputs"),
        ("join", "INPUT… is missing"), ("join a.mp4 a.mp4 --transition disolve", "did you mean \"dissolve\"?"),
        ("join a.mp4 a.mp4 --transition dip:3", "a.mp4: --transition: 3 s is longer"),
    ])
    func aWrongCallIsOneLine(call: String, words: String) throws {
        let outcome = try work.shell("bipack \(call) -o out.mp4")
        #expect(
            outcome.status == 2 && outcome.errorLines.count == 1 && outcome.errors.contains(words), "\(outcome.errors)")
        #expect(work.files == ["a.mp4"])
    }
}
