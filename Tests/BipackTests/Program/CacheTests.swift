import Bipack
import Foundation
import Testing

/// At 8 frames a second a segment has 48 frames, so the clip is three of them.
struct CacheTests {
    private let work: Workspace
    private let all = Array(0..<144)

    init() throws {
        work = try Workspace()
        try work.numbered("n.mp4", frames: 144, fps: "8")
        try work.sound("s.m4a", "0.5*sin(2*PI*440*t)", seconds: 18, options: "-c:a alac")
        try project()
    }

    private func project(_ more: String = "", volume: Double = 1) throws {
        try work.write(
            "p.json",
            #"{"layers": [{"type": "video", "src": "n.mp4"}, {"type": "audio", "src": "s.m4a", "id": "a", "volume": \#(volume)}, \#(more)]}"#
        )
    }

    /// Without what the cache remembers of files, which it does only once they are some seconds old.
    private var pieces: Set<String> {
        Set(work.files.filter { $0.hasSuffix(".piece") && (try? work.read($0).count) ?? 0 > 200 })
    }

    /// Returns how many pieces were encoded.
    @discardableResult
    private func export(_ words: String = "-o out.mp4") throws -> Int {
        let before = pieces
        #expect(try work.run("bipack render p.json --cache c --preset veryfast \(words)").errors == "")
        return pieces.subtracting(before).count
    }

    @Test(arguments: [
        "out.mp4", "out.mp4 --codec hevc", "out.webm", "out.mkv --codec av1 --scale 2 --audio-codec opus",
        "out.mp4 --bitrate 200k --audio-codec flac",
    ])
    func segmentsJoinWithNoSeam(words: String) throws {
        let name = String(words.prefix { $0 != " " })
        #expect(try export("-o \(words)") == 4)
        #expect(try work.numbers(name) == all)
        #expect(try work.run("ffmpeg -v warning -i \(name) -f null -").errors == "")
        let samples = try work.samples(name)
        #expect(abs(samples.count - 18 * 48_000) <= 1024)
        for time in [5.99, 11.99] {
            #expect(abs(level(samples, hertz: 440, from: time, to: time + 0.02) - 0.5) < 0.03)
        }
    }

    @Test(arguments: ["mov", "webm"])
    func alphaSurvivesTheCache(type: String) throws {
        try work.write(
            "p.json", #"{"background": "transparent", "layers": [{"type": "video", "src": "n.mp4", "opacity": 0.5}]}"#)
        try work.run("bipack render p.json --cache c -o out.\(type)")
        let frames = try work.frames("out.\(type)", format: "rgba", decoder: type == "webm" ? "-c:v libvpx-vp9" : "")
        #expect(frames.map(\.number) == all && frames.allSatisfy { abs($0[9, 9][3] - 128) <= 2 })
    }

    @Test func onlyWhatAnEditTouchesIsEncodedAgain() throws {
        let title = { #"{"type": "text", "text": "\#($0 as String)", "position": "top", "start": 7, "duration": 1}"# }
        try project(title("Helo"))
        #expect(try [export(), export("-o out.mp4 --threads 1")] == [4, 0])
        try project(title("Hello"))
        #expect(try export() == 1)
        try project(title("Hello"), volume: 0.5)
        #expect(try [export(), export("-o out.mp4 --crf 30"), export("-o part.mp4 --from 6 --no-audio")] == [1, 3, 0])
        #expect(try work.numbers("part.mp4") == Array(48..<144))
    }

    @Test func aFileCountsByItsContentAndNotByItsNameOrTime() throws {
        let fonts = try ["DejaVu Sans", "DejaVu Serif"].map { try work.run("fc-match -f '%{file}' '\($0)'").text }
        try work.run("cp '\(fonts[0])' f.ttf && printf 'LUT_1D_SIZE 2\n0 0 0\n1 1 1' > a.cube")
        try project(
            """
            {"type": "text", "text": "a", "font": "f.ttf", "position": "top", "duration": 1},
            {"type": "adjustment", "start": 17, "effects": [{"type": "lut", "src": "a.cube"}]}
            """)
        try export()
        let before = pieces
        try work.run(
            "mkdir far && cp n.mp4 s.m4a p.json f.ttf a.cube far && bipack render far/p.json --cache c --preset veryfast -o out.mp4"
        )
        #expect(pieces == before)
        try work.run("cp '\(fonts[1])' f.ttf && printf 'LUT_1D_SIZE 2\n0 0 0\n1 1 .9' > a.cube")
        #expect(try export() == 2)
        try work.ffmpeg("-i far/n.mp4 -vf reverse n.mp4 && touch -r far/n.mp4 n.mp4")
        try export()
        #expect(try work.numbers("out.mp4") == all.reversed())
    }

    @Test func aWarmCacheDoesNotReadASourceThroughAgain() throws {
        try work.ffmpeg("-f lavfi -i color=s=160x90:d=0.5:r=30,noise=alls=100:allf=t -preset ultrafast -crf 5 part.mkv")
        try work.ffmpeg("-stream_loop 29 -i part.mkv -c copy a.mkv")
        // A newer file could still change within its timestamp. The shell's counters take in those of its children.
        let call = "bipack render a.mkv --to 0.1 --cache c -o out.mp4"
        try work.run("sleep 3 && \(call)")
        let read = try work.run("\(call) && cat /proc/$$/io").text.firstMatch(of: /rchar: (\d+)/).flatMap { Int($0.1) }
        #expect(try #require(read) < work.read("a.mkv").count / 2)
    }

    @Test func aDrawingsFontCounts() throws {
        let font = try work.run("fc-match -f '%{file}' 'DejaVu Serif'").text
        try work.write(
            "t.svg", #"<svg xmlns="http://www.w3.org/2000/svg"><text y="40" font-family="sans">a</text></svg>"#)
        try work.write(
            "f.conf", "<fontconfig><dir>\(work.folder)f</dir><cachedir>\(work.folder)f</cachedir></fontconfig>")
        try project(#"{"type": "image", "src": "t.svg", "duration": 1}"#)
        try export()
        let call = "bipack render p.json --cache c --preset veryfast -o out.mp4"
        try work.run("mkdir f && cp '\(font)' f && FONTCONFIG_FILE=$PWD/f.conf \(call)")
        #expect(pieces.count == 5)
    }

    @Test func aWarningIsRepeatedFromTheCache() throws {
        try work.sound("s.m4a", "0", seconds: 18, options: "-c:a alac")
        for _ in 1...2 {
            let outcome = try work.run("bipack render p.json --cache c --loudness -14 -o out.mp4")
            #expect(outcome.errorLines.count == 1 && outcome.errors.contains("is silent"))
        }
    }

    @Test func aDamagedEntryIsMadeAgain() throws {
        try export()
        let names = pieces.sorted()
        var flipped = try work.read(names[0])
        flipped[flipped.count / 2] ^= 1
        try work.write(names[0], flipped)
        try work.write(names[1], work.read(names[2]))
        try work.write(names[2], work.read(names[2]).dropLast(40))
        try work.write(names[3], "")
        try export("-o again.mp4")
        #expect(try work.read("again.mp4") == work.read("out.mp4"))
    }

    @Test func killedAndSimultaneousExportsLeaveARightCache() throws {
        let call = "bipack render p.json --cache c --preset veryfast --scale 4"
        try work.run("for wait in 0.2 0.35 0.5 0.7; do timeout -s KILL $wait \(call) -o killed.mp4; done; true")
        try work.run("\(call) -o a.mp4 & \(call) -o b.mp4 --cache-limit 0 && wait $!")
        #expect(try work.numbers("a.mp4") == all && work.numbers("b.mp4") == all)
    }

    @Test func shardsFillTheCacheAndWriteNothing() throws {
        #expect(try [4, 2, 0, 1, 3].map { try export("-o out.mp4 --shard \($0)/5") } == [1, 0, 1, 1, 1])
        #expect(!work.files.contains("out.mp4"))
        #expect(try export() == 0 && work.numbers("out.mp4") == all)
        for words in ["--shard 0/2", "--shard 2/2 --cache c", "--shard 0/2 --cache c --codec mpeg4"] {
            #expect(try work.shell("bipack render p.json -o out.mp4 \(words)").status == 2)
        }
    }

    @Test func theLimitRemovesOnlyTheCachesOwnFiles() throws {
        let others = ["c/notes.txt", "c/bipack-segments/mine.piece"]
        try work.run("mkdir -p c/bipack-segments && touch \(others.joined(separator: " "))")
        try export("-o out.mp4 --cache-limit 20k")
        #expect(try pieces.reduce(0) { try $0 + work.read($1).count } <= 20_000 && !pieces.isEmpty)
        #expect(others.allSatisfy(work.files.contains))
    }

    @Test func anExportThatCannotBeginLeavesTheCacheAlone() throws {
        try export()
        let before = pieces
        #expect(try work.shell("bipack render p.json --cache c --cache-limit 0 --codec h264 -o out.webm").status == 2)
        #expect(pieces == before && before.count == 4)
    }

    @Test(arguments: ["out.gif", "out.mp4 --codec mpeg4"])
    func whatCannotBeJoinedSaysSo(words: String) throws {
        #expect(try work.run("bipack render p.json --cache c -o \(words)").errors.contains("exported in one pass"))
        #expect(try work.numbers(String(words.prefix(7))) == all && pieces.isEmpty)
    }

    @Test func rowsShareTheirCommonSegments() throws {
        try work.write(
            "p.json",
            #"{"variables": {"a": ""}, "layers": [{"type": "video", "src": "n.mp4"}, {"type": "text", "text": "{{a}}", "duration": 1}]}"#
        )
        try work.run("printf 'a\nx\ny\nz' | bipack batch p.json - --cache c -o '{{a}}.mp4'")
        #expect(pieces.count == 2 + 3)
    }

    @Test func aSegmentWithSwiftCodeIsDrawnEveryTime() async throws {
        struct Fill: EffectRenderer {
            let level: UInt8

            func apply(to picture: Bitmap, _ input: CustomInput) -> Bitmap {
                var filled = picture
                filled.updatePixels { _, _, _ in Bitmap.Pixel(red: level, green: level, blue: level) }
                return filled
            }
        }
        try project(
            #"{"type": "adjustment", "start": 7, "duration": 1, "effects": [{"type": "custom", "name": "fill"}]}"#)
        var settings = ExportSettings()
        var context = RenderContext()
        settings.cacheFolder = work.folder + "c"
        for level in [UInt8(0), 255] {
            context.register(Fill(level: level), as: "fill")
            try await Project(contentsOf: URL(filePath: work.folder + "p.json"))
                .export(to: URL(filePath: work.folder + "out.mp4"), settings: settings, in: context)
            #expect(try work.numbers("out.mp4") == all.map { (56..<64).contains($0) ? Int(level) : $0 })
        }
        #expect(pieces.count == 3)
    }
}
