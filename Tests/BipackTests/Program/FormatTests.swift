import BipackMedia
import Foundation
import Testing

/// The output formats and commands that go beyond a plain export.
@Suite struct FormatTests {
    static let repository = URL(filePath: #filePath).appending(path: "../../../..").standardized.path
    private let space: Workspace

    init() throws { space = try Workspace() }

    @Test(arguments: [
        ("out.webm", "-c:v libvpx-vp9", 128), ("out.mov", "", 128), ("out.gif", "", 255), ("f%d.png", "", 128),
    ])
    func aTransparentBackgroundGivesAlpha(name: String, decoder: String, alpha: Int) throws {
        let layer = ##"{"type": "color", "color": "#ff000080", "size": [17, 17]}"##
        try space.write(
            "p.json",
            #"{"width": 33, "height": 33, "duration": 0.1, "background": "transparent", "layers": [\#(layer)]}"#)
        try space.run("bipack render p.json -o \(name)")
        let frame = try #require(space.frames(name.replacing("%d", with: "2"), format: "rgba", decoder: decoder).last)
        expectNear(frame[16, 16] + [frame[1, 1][3]], [255, 0, 0, alpha, 0], within: 6)
    }

    @Test(arguments: Container.allCases) func everyFormatHoldsWhatItSaysInTheRightColours(container: Container) throws {
        try space.sound("s.wav", "0.5*sin(2*PI*440*t)", seconds: 1)
        let layers = ##"{"type": "color", "color": "#20c060"}, {"type": "audio", "src": "s.wav"}"##
        try space.write("p.json", #"{"width": 64, "height": 48, "duration": 0.2, "layers": [\#(layers)]}"#)
        let name = "out.\(container)"
        try space.run("bipack \(container.isImage ? "frame" : "render") p.json -o \(name)")
        let streams = try space.run("ffprobe -v error -show_entries stream=codec_type -of csv=p=0 \(name)").text
        #expect(streams.contains("video") == container.holdsPictures)
        #expect(streams.contains("audio") == container.holdsSound)
        // Y4M has no tag for its matrix.
        guard container.holdsPictures, container != .y4m else { return }
        // FFmpeg 5 reads no animated WebP.
        guard container != .webp else {
            return expectNear(try space.picture(name)[32, 24], [0x20, 0xC0, 0x60], within: 4)
        }
        expectNear(try space.frames(name)[0][32, 24], [0x20, 0xC0, 0x60], within: 4)
    }

    @Test func aGIFKeepsItsColoursAndItsTime() throws {
        try space.clip("a.mp4", frames: 30) { frame, x in [UInt8(8 * frame), UInt8(x / 16 * 60), 200] }
        try space.run("bipack render a.mp4 -o out.gif")
        #expect(try space.facts("out.gif", "duration,nb_frames") == ["1.000000", "30"])
        expectNear(try space.frames("out.gif")[29][56, 20], [232, 180, 200], within: 5)
    }

    @Test func aGIFHasTheColoursAndTheClearPixelsOfEveryFrame() throws {
        let red = #"{"type": "color", "color": "red", "duration": 2.9}"#
        let flash = #"{"type": "color", "color": "blue", "size": [4, 4], "start": 2.9, "duration": 0.02}"#
        let canvas = #""width": 8, "height": 8, "fps": 50, "duration": 4.1, "background": "transparent""#
        try space.write("p.json", #"{\#(canvas), "layers": [\#(red), \#(flash)]}"#)
        try space.run("bipack render p.json -o out.gif")
        let frame = try space.picture("out.gif", at: 145, as: .rgba)
        #expect(frame[4, 4] == [0, 0, 255, 255] && frame[0, 0][3] == 0)
    }

    @Test func aLongGIFKeepsTheColourOfAThinLine() throws {
        let line = #"{"type": "color", "color": "red", "size": [1, 8], "position": "left"}"#
        try space.write("p.json", #"{"width": 16, "height": 8, "fps": 50, "duration": 18, "layers": [\#(line)]}"#)
        try space.run("bipack render p.json -o out.gif")
        #expect(try space.picture("out.gif")[0, 4] == [255, 0, 0])
    }

    @Test func transparentOutputHasItsProfileAndItsColourToTheEdge() throws {
        let square = #"{"type": "color", "color": "yellow", "size": [10, 10]}"#
        let canvas = #""width": 32, "height": 32, "duration": 0.03, "background": "transparent""#
        try space.write("p.json", #"{\#(canvas), "layers": [\#(square)]}"#)
        try space.run("bipack render p.json -o out.mov && bipack render p.json --crf 4 -o out.webm")
        #expect(try space.facts("out.mov", "codec_tag_string") == ["ap4h"])
        let frame = try space.frames("out.webm", format: "rgba", decoder: "-c:v libvpx-vp9")[0]
        expectNear(frame[11, 11], [255, 255, 0, 255], within: 12)
    }

    @Test(arguments: ["libvpx -o out.mkv", "mpeg4 -o out.mkv", "av1 --crf 0 --preset ultrafast -o out.mkv"])
    func everyEncoderGetsAUsableQuality(options: String) throws {
        try space.ffmpeg("-f lavfi -i testsrc2=s=320x180:d=0.6 -crf 4 \(Workspace.bt709) a.mp4")
        try space.run("bipack render a.mp4 --codec \(options)")
        let meter = try space.run("ffmpeg -i out.mkv -i a.mp4 -lavfi psnr -f null -").errors
        #expect(try #require(meter.firstMatch(of: /PSNR y:(\S+)/).flatMap { Double($0.1) }) > 33)
    }

    @Test func aGIFStickerKeepsItsDelaysAndLoops() throws {
        try space.numbered("a.gif", frames: 3, fps: "5", options: "-loop -1")
        try space.write("p.json", #"{"fps": 10, "duration": 1, "layers": [{"type": "image", "src": "a.gif"}]}"#)
        try space.run("bipack render p.json -o out.y4m")
        #expect(try space.numbers("out.y4m") == [0, 0, 1, 1, 2, 2, 0, 0, 1, 1])
    }

    @Test(arguments: [(-23, 2), (-7, 2), (-16, 1)])
    func loudnessIsReached(target: Int, channels: Int) throws {
        try space.sound("a.wav", "0.2*sin(2*PI*300*t)*pow(sin(5*t),8)+0.02*sin(2*PI*900*t)", seconds: 3)
        try space.run("bipack render a.wav --loudness \(target) --channels \(channels) -o out.wav")
        let report = try space.run("ffmpeg -i out.wav -af ebur128=framelog=verbose -f null -").errors
        let measured = try #require(report.matches(of: /I: +(\S+) LUFS/).last.flatMap { Double($0.1) })
        expectNear([measured], [Double(target)], within: 0.5)
    }

    @Test func filterAppliesItsEffectsInOrderAndKeepsTheSound() throws {
        try space.sound("t.wav", "0.25*sin(2*PI*440*t)", seconds: 0.5)
        try space.clip("a.mp4", frames: 15, options: "-i t.wav " + Workspace.h264) { _, _ in [200, 40, 40] }
        try space.run(
            "bipack filter a.mp4 --effect 'vortex:center=[1,2],angle=9' --effect colorAdjust:brightness=0.2 --look tonal --scale 0.5 -o out.mp4"
        )
        let frame = try space.frames("out.mp4")[0]
        expectNear([frame.width] + frame[9, 9], [32, 125, 125, 125], within: 3)
        #expect(level(try space.samples("out.mp4"), hertz: 440, from: 0.1, to: 0.4) > 0.24)
    }

    @Test func theSchemaTakesEveryExampleAndRefusesMistakes() throws {
        let script = """
            import glob, json, re, jsonschema
            schema = json.load(open("schema.json"))
            kind = jsonschema.validators.validator_for(schema)
            kind.check_schema(schema)
            for name in glob.glob("\(Self.repository)/Examples/*.json"):
                kind(schema).validate(json.loads(re.sub("(?m)^ *//.*", "", open(name).read())))
            blur = {"type": "adjustment", "effects": [{"type": "blur", "radios": 3}]}
            wrong = [blur, {"type": "video"}, {"type": "color", "color": "bleu"}, {"type": "group", "layers": [blur]},
                     {"type": "audio", "src": "a", "start": "soon"}, {"type": "audio", "src": "a", "volume": {"to": 1}}]
            print([kind(schema).is_valid({"layers": [layer]}) for layer in wrong].count(False))
            """
        #expect(
            try space.run("bipack schema > schema.json; /usr/bin/python3 -", input: Data(script.utf8)).text == "6\n")
    }

    @Test func theCatalogueIsJSON() throws {
        let effects =
            try JSONSerialization.jsonObject(with: space.run("bipack effects --json").data) as? [[String: Any]]
        let blur = effects?.first { $0["name"] as? String == "blur" }?["parameters"] as? [[String: Any]]
        #expect(blur?.first?["default"] as? Int == 8)
    }
}
