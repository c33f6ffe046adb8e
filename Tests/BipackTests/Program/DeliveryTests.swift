import Foundation
import Testing

/// The options of an export, and what a finished file says of itself.
@Suite struct DeliveryTests {
    private let space: Workspace

    init() throws { space = try Workspace() }

    @Test(arguments: [
        ("32xauto", "mp4", [32, 24]), ("autox30", "mp4", [40, 30]), ("101x101", "mp4", [100, 76]),
        ("101X101", "png", [101, 76]),
    ])
    func theSizeIsFittedAndNeverPassed(size: String, type: String, wanted: [Int]) throws {
        try space.numbered("a.mp4", frames: 1)
        try space.run("bipack render a.mp4 --size \(size) -o out.\(type)")
        #expect(try space.facts("out.\(type)", "width,height") == wanted.map(String.init))
    }

    @Test func anotherRateKeepsTimesThatAreWrittenInFrames() throws {
        try space.numbered("a.mp4", frames: 30)
        try space.write(
            "p.json", #"{"layers": [{"type": "video", "src": "a.mp4", "sourceStart": "6f", "duration": "18f"}]}"#)
        try space.run("bipack render p.json --fps 15 --from 4f --gop 2 -o out.mp4")
        #expect(try space.numbers("out.mp4") == Array(stride(from: 10, to: 24, by: 2)))
        let flags = try space.run("ffprobe -v error -show_entries packet=flags -of csv=p=0 out.mp4").text
        #expect(!flags.split(separator: "\n").map { $0.prefix(1) }.joined().contains("__"))
    }

    @Test(arguments: [("", "Main"), ("--color-space hlg", "Main 10"), ("--cache cache", "Main")])
    func hevcOfKeyFramesAloneKeepsItsUsualProfile(options: String, profile: String) throws {
        try space.numbered("a.mp4", frames: 6)
        try space.run("bipack render a.mp4 --codec hevc --gop 1 \(options) -o out.mp4")
        #expect(try space.facts("out.mp4", "profile") == [profile])
        let flags = try space.run("ffprobe -v error -show_entries packet=flags -of csv=p=0 out.mp4").text
        #expect(flags.split(separator: "\n").map { $0.prefix(1) }.joined() == "KKKKKK")
    }

    @Test func aCanvasTooSmallForTheEncoderIsNamed() throws {
        try space.write("p.json", #"{"width": 64, "height": 8, "duration": 1, "layers": []}"#)
        let outcome = try space.shell("bipack render p.json --codec hevc -o out.mp4")
        #expect(outcome.status == 1 && outcome.errors.contains("shorter than 16 pixels"), "\(outcome.errors)")
    }

    @Test(arguments: [
        ("--color-space hlg --depth 8 -o out.mp4", "HDR cannot have a depth of 8 bits; choose a depth of 10"),
        ("--color-space pq --codec mpeg4 -o out.mp4", "mpeg4 cannot have HDR; choose the colour space sdr, or hevc"),
        ("--codec prores --depth 8 -o out.mov", "prores cannot have a depth of 8 bits; choose a depth of 10"),
        ("--depth 10 -o out.gif", "a .gif file cannot have a depth of 10 bits"),
        (
            "--depth 10 -o out.webm",
            "vp9 cannot have both alpha and a depth of 10 bits; choose a depth of 8, or prores in .mov"
        ),
        ("--codec prores -o out.mp4", "write .mov for prores"),
        ("--codec hevc -o out.webm", "write .mp4 for hevc, or choose vp9"),
        ("--audio-codec aac -o out.mp3", "a .mp3 file holds only mp3; write .m4a for aac"),
        ("--depth 12 -o out.mp4", "allowed: 8, 10"), ("--size 0x9 -o out.mp4", "1280xauto"),
        ("--size autoxauto -o out.mp4", "1280xauto"),
        ("--size 9x9 --scale 2 -o out.mp4", "give one of the two"), ("--gop 5 -o out.gif", "does nothing"),
    ])
    func whatCannotBeWrittenIsRefusedWithTheNearest(options: String, message: String) throws {
        try space.write(
            "p.json", #"{"width": 64, "height": 48, "duration": 1, "background": "transparent", "layers": []}"#)
        let outcome = try space.shell("bipack render p.json \(options)")
        #expect(outcome.status == 2 && outcome.errors.contains(message), "\(outcome.errors)")
        #expect(space.files == ["p.json"])
    }

    private func writeAnnotatedProject() throws {
        try space.sound("s.wav", "0.5*sin(2*PI*440*t)", seconds: 3)
        try space.camera("a.mp4", frames: 90, sound: "s.wav")
        try space.write(
            "a.srt", "1\n00:00:00,200 --> 00:00:01,500\nx &lt;b&gt; & y\n\n2\n00:00:01,250 --> 00:00:02,000\nZoë\n")
        try space.write(
            "p.json",
            """
            {"metadata": {"title": "A = 1; #2", "date": 2026},
             "chapters": [{"title": "Étape", "start": "end-1.3"}, {"title": "One", "start": 0}],
             "layers": [{"type": "video", "src": "a.mp4"}, {"type": "subtitles", "src": "a.srt", "burn": false, "language": "de"}]}
            """)
    }

    @Test(arguments: [("mp4", ""), ("mov", "--copy"), ("mkv", "--cache c"), ("webm", "--preset ultrafast")])
    func aRangeHasItsOwnChaptersAndCues(type: String, options: String) throws {
        try writeAnnotatedProject()
        let report = try space.report("render p.json --from 1 \(options) -o out.\(type)")
        #expect(report.warnings == [] && report.frames.copied == (options == "--copy" ? 60 : 0))
        let entries = "format_tags=title,date:chapter=start_time,end_time:chapter_tags=title"
        let facts = try space.run("ffprobe -v error -show_entries \(entries) -of default=nw=1:nk=1 out.\(type)").text
        let lines = facts.split(separator: "\n").map { Double($0).map { "\(($0 * 10).rounded() / 10)" } ?? String($0) }
        #expect(lines == ["0.0", "0.7", "One", "0.7", "2.0", "Étape", "A = 1; #2", "2026.0"])
        let language = try space.run(
            "ffprobe -v error -select_streams s -show_entries stream_tags=language -of csv=p=0 out.\(type)"
        ).text
        #expect(["deu\n", "ger\n"].contains(language))
        let cues = try String(decoding: space.ffmpeg("-i out.\(type) -c:s text -f srt -"), as: UTF8.self)
        let words = cues.replacing("\u{2060}", with: "").replacing("\r", with: "").replacing(/(?m)^\d.*\n/, with: "")
        #expect(words.split(whereSeparator: \.isNewline) == ["x <b> & y", "x <b> & y", "Zoë", "Zoë"])
        // The cues keep their place beside the pictures, wherever the container starts those.
        let starts = try space.run(
            "ffprobe -v error -select_streams s -show_entries packet=pts_time,size -of csv=p=0 out.\(type) | grep -v ',2$' | cut -d, -f1"
        ).text
        let first = try space.packets("out.\(type)").compactMap { Double($0.ptsTime) }.min() ?? 0
        expectNear(
            starts.split(separator: "\n").prefix(3).compactMap { Double($0).map { $0 - first } }, [0, 0.25, 0.5],
            within: 0.002)
    }

    @Test(arguments: [("mp3", true), ("opus", true), ("m4a", true), ("flac", true), ("wav", false)])
    func aSoundFileHasItsLengthAndItsTags(type: String, holdsChapters: Bool) throws {
        try writeAnnotatedProject()
        let errors = try space.run("bipack render p.json -o out.\(type)").errors
        let facts = try space.run("ffprobe -v error -show_format -show_streams -show_chapters out.\(type)").text
        #expect(facts.contains("=A = 1; #2") && facts.contains("Étape") == holdsChapters)
        #expect(facts.contains("start_time=1.7") == holdsChapters)
        #expect(errors.contains("without the chapters") == !holdsChapters)
        expectNear([try space.samples("out.\(type)").count], [144_000], within: type == "m4a" ? 1024 : 0)
    }

    @Test func aVariableInATagStaysAsItWasTyped() throws {
        try space.write(
            "p.json", #"{"variables": {"t": ""}, "duration": 0.03, "metadata": {"title": "{{t}}"}, "layers": []}"#)
        let call = "bipack render p.json --size 16x16 --set t=007 -o out.mp4 && ffprobe -v error -show_format out.mp4"
        #expect(try space.run(call).text.contains("title=007\n"))
    }

    @Test func aTrimThatEncodesKeepsTenBitsAndGivesProResPCM() throws {
        try space.sound("s.wav", "0.5*sin(2*PI*440*t)", seconds: 0.4)
        try space.camera("a.mp4", frames: 10, sound: "s.wav", options: "-pix_fmt yuv420p10le")
        try space.run(
            "bipack trim a.mp4 --to 0.2 --no-copy -o out.mp4 && bipack trim a.mp4 --to 0.2 --codec prores -o out.mov")
        #expect(
            try space.facts("out.mp4", "pix_fmt") + space.facts("out.mov", "codec_name", of: "a") == [
                "yuv420p10le", "pcm_s24le",
            ])
    }

    @Test(arguments: [("h264", "yuv420p"), ("hevc", "yuv420p10le")])
    func aTrimOfProResKeepsTenBitsUnlessIntoH264(codec: String, format: String) throws {
        try space.numbered("a.mov", frames: 3, options: "-c:v prores_ks")
        try space.run("bipack trim a.mov --codec \(codec) -o out.mp4")
        #expect(try space.facts("out.mp4", "pix_fmt") == [format])
    }

    @Test func av1CanHaveKeyFramesAlone() throws {
        try space.numbered("a.mp4", frames: 6)
        try space.run("bipack render a.mp4 --scale 2 --codec av1 --preset ultrafast --gop 1 -o out.mkv")
        let flags = try space.run("ffprobe -v error -show_entries packet=flags -of csv=p=0 out.mkv").text
        #expect(flags.split(separator: "\n").map { $0.prefix(1) }.joined() == "KKKKKK")
    }

    @Test func aMOVTakesACodecUnderItsTagFromAVI() throws {
        try space.numbered("a.mp4", frames: 3)
        try space.run("bipack render a.mp4 --codec ffv1 -o out.mov")
        #expect(try space.numbers("out.mov") == [0, 1, 2])
    }

    /// The encoder holds back more seconds of video than the muxer waits for a cue.
    @Test func soundLiesBesideItsPicturesInAFileWithSubtitles() throws {
        try space.sound("a.wav", "0.2*sin(2*PI*440*t)", seconds: 8)
        try space.write("a.srt", "1\n00:00:00,000 --> 00:00:00,500\nHello\n")
        try space.write(
            "p.json",
            """
            {"width": 16, "height": 16, "fps": 10, "layers": [{"type": "audio", "src": "a.wav"},
              {"type": "color", "color": "red", "duration": 8},
              {"type": "subtitles", "src": "a.srt", "burn": false, "duration": 20}]}
            """)
        try space.run("bipack render p.json -o out.mkv")
        let listed = try space.run("ffprobe -v error -show_entries packet=pts_time -of default=nw=1:nk=1 out.mkv").text
        let times = listed.split(separator: "\n").compactMap { Double($0) }
        #expect(zip(times, times.dropFirst()).allSatisfy { abs($1 - $0) < 0.7 })
        expectNear([times.max() ?? 0], [8], within: 0.1)
    }

    @Test func aUniformMayBeNamedLikeAKeyOfTheMetadata() throws {
        try space.write("s.glsl", "uniform float date; vec4 effect(vec2 uv) { return vec4(date); }")
        try space.write(
            "p.json",
            """
            {"variables": {"d": 0.3}, "width": 16, "height": 16, "duration": 1, "metadata": {"date": "{{d}}"},
             "layers": [{"type": "color", "color": "red",
               "effects": [{"type": "shader", "src": "s.glsl", "uniforms": {"date": "{{d}}"}}]}]}
            """)
        #expect(try space.shell("bipack check p.json").status == 0)
    }

    @Test func aLateFirstChapterKeepsItsTime() throws {
        try space.write(
            "p.json",
            #"{"width": 16, "height": 16, "duration": 2, "chapters": [{"title": "A", "start": 1}], "layers": []}"#)
        let call =
            "bipack render p.json -o out.mp4 && ffprobe -v error -show_entries chapter=start_time:chapter_tags -of csv=p=0 out.mp4"
        #expect(try space.run(call).text.hasSuffix("1.000000,A\n"))
    }

    @Test func aWebPThatEndsOnAStillKeepsItsLengthAndItsAlpha() throws {
        let moving = #""position": {"from": [8, 8], "to": [40, 8], "duration": 0.2}"#
        let layer = ##"{"type": "color", "color": "#ff000080", "size": [16, 16], \##(moving)}"##
        try space.write(
            "p.json",
            #"{"width": 48, "height": 16, "fps": 10, "duration": 2, "background": "transparent", "layers": [\#(layer)]}"#
        )
        try space.run("bipack render p.json -o out.webp")
        #expect(try space.open("out.webp").facts.picture?.frames.duration == 2)
        let last = try space.picture("out.webp", at: 2, as: .rgba)
        expectNear(last[40, 8] + [last[8, 8][3]], [255, 0, 0, 128, 0], within: 6)
    }

    @Test(arguments: [
        ("--gop 5", "GOPs of 10 frames"), ("--depth 10", "has 8 bits"), ("--color-space hlg", "converts it to hlg"),
    ])
    func optionsThatContradictACopySaySo(options: String, reason: String) throws {
        try space.camera("a.mp4", frames: 20)
        #expect(
            try space.report("render a.mp4 --copy --preset ultrafast \(options) -o out.mp4").reason?.contains(reason)
                == true)
    }
}
