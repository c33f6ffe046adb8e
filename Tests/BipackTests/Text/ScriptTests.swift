import BipackCore
import BipackProject
import Testing

/// ASS and SSA.
struct ScriptTests {
    private let work: Workspace

    init() throws { work = try Workspace() }

    private func write(_ events: String...) throws {
        let head = """
            [Script Info]
            ScriptType: v4.00+
            PlayResX: 320
            PlayResY: 120

            [V4+ Styles]
            Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, Outline, Alignment
            Style: A,DejaVu Sans,24,&H4000FFFF,&H00FF0000,0,2

            [Events]
            Format: Layer, Start, End, Style, Text

            """
        try work.write("a.ass", head + events.map { "Dialogue: 0,\($0)\n" }.joined())
    }

    private func drawn(_ keys: String = "", under layers: String = "") throws -> Drawn {
        try Drawn(#"\#(layers) {"type": "subtitles", "src": "a.ass", \#(keys)}"#, folder: work.folder)
    }

    @Test func itIsDrawnAsFFmpegDrawsIt() throws {
        try write(#"0:00:00.00,0:00:02.00,A,{\an5\frz15\k100}Sing {\k100}along"#)
        let theirs = try work.ffmpeg(
            "-f lavfi -i color=black:s=320x120,format=rgb24 -vf setpts=0.5/TB,ass=a.ass -frames:v 1 -f rawvideo -")
        let ours = try drawn()[5]
        expectNear((0..<320 * 120).flatMap { ours[$0 % 320, $0 / 320].prefix(3) }, theirs.map(Int.init), within: 3)
        #expect(ours.mass.area > 100)
    }

    @Test func aLineThatStandsStillIsOnePictureAndAGapIsNone() throws {
        try write("0:00:00.00,0:00:01.00,A,Still", #"0:00:02.00,0:00:03.00,A,{\fad(500,0)}Fading"#)
        let timeline = try drawn().composition.timeline
        #expect(
            [1, 9, 15, 21, 22].map { timeline.layers(at: $0).compactMap { $0.firstMatch(of: /at (\d+) ms/)?.1 } } == [
                ["0"], ["0"], [], ["2100"], ["2200"],
            ])
    }

    @Test func aLineKeepsThePlaceThatACollisionGaveItInAnyOrderOfFrames() throws {
        try write("0:00:00.00,0:00:02.00,A,One", "0:00:01.00,0:00:03.00,A,Two", "0:00:02.50,0:00:04.00,A,Six")
        let forwards = try drawn()
        let backwards = try drawn()
        let frames = [5, 15, 22, 27, 35]
        let boxes = try frames.map { try forwards[$0].brightBox }
        #expect(try frames.reversed().map { try backwards[$0].brightBox } == boxes.reversed())
        #expect(boxes[2][1] == boxes[1][1] && boxes[2][3] < boxes[0][3] - 15 && boxes[4][3] == boxes[0][3])
    }

    @Test func itFollowsCutsAndBecomesAPlainTrack() throws {
        try write(#"0:00:02.00,0:00:03.00,A,{\i1}a <b>{note}\Nc"#)
        try work.sound("s.wav", "0", seconds: 4)
        let clip = #"{"type": "audio", "src": "s.wav", "sourceStart": 2, "speed": 2},"#
        let followed = try drawn(#""follow": "./s.wav""#, under: clip)
        #expect(try [0, 4, 5].map { try followed[$0].mass.area > 0 } == [true, true, false])
        #expect(
            try drawn(#""burn": false"#).composition.timeline.annotations.subtitles[0].cues.map(\.text) == ["a <b>\nc"])
    }

    @Test func noBreakSpacesFromAWebPageChangeNothing() throws {
        try write("0:00:00.00,0:00:01.00,A,One two")
        let clean = try drawn()[0]
        try work.write("a.ass", String(decoding: work.read("a.ass"), as: UTF8.self).replacing(" ", with: "\u{A0}"))
        #expect(try drawn()[0].distance(to: clean) == 0)
    }

    @Test func aTimeMayHaveAnyDecimalsAndAMissingFontIsAWarning() throws {
        try write("0:00:00.5,0:00:01.250,A,One")
        try work.run("sed -i 's/DejaVu Sans/No Such/' a.ass")
        let drawn = try drawn()
        #expect([4, 5, 12, 13].map { drawn.composition.timeline.layers(at: $0).count } == [0, 1, 1, 0])
        #expect(drawn.warnings.all.map(\.code) == [.missingFont])
    }

    @Test func whatIsLeftOutIsAWarning() throws {
        try write("0:00:00.00,0:00:01.00,A,One", "soon,late,A,Two")
        #expect(
            try drawn(#""fontSize": 9"#).warnings.all.map { $0.cause.prefix(17) } == [
                "1 of its Dialogue", "an ASS or SSA fil",
            ])
    }

    @Test func anEditEncodesOnlyTheSegmentThatShowsIt() throws {
        try work.write(
            "p.json",
            #"{"width": 64, "height": 48, "fps": 10, "duration": 12, "layers": [{"type": "subtitles", "src": "a.ass"}]}"#
        )
        let encoded = try ["Two", "Six"].map { word in
            try write("0:00:00.00,0:00:01.00,A,One", "0:00:09.00,0:00:10.00,A,\(word)")
            return try JSON(parsing: work.run("bipack render p.json --cache c -o a.mp4 --report -").text)["frames"]?[
                "encoded"]?.double
        }
        #expect(encoded == [120, 60])
    }
}
