import Foundation
import Testing

/// The built program from end to end, with its output read back by the ffmpeg command.
@Suite struct ExportTests {
    private let space: Workspace

    init() throws { space = try Workspace() }

    @Test(arguments: [("24", "mkv"), ("30000/1001", "ts"), ("60", "mp4")])
    func everyFrameComesOnce(fps: String, container: String) throws {
        try space.numbered("a.\(container)", frames: 49, fps: fps)
        #expect(try space.run("bipack render a.\(container) -o out.mp4").errors == "")
        #expect(try space.numbers("out.mp4") == Array(0..<49))
        #expect(try space.facts("out.mp4", "r_frame_rate") == [fps.contains("/") ? fps : fps + "/1"])
    }

    @Test func videoIsTaggedAndItsIndexComesFirst() throws {
        try space.write("p.json", #"{"width": 33, "height": 17, "duration": 0.1, "background": "lime", "layers": []}"#)
        try space.run("bipack render p.json -o out.mp4")
        let fields = "codec_name,width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries"
        #expect(try space.facts("out.mp4", fields) == ["h264", "34", "18", "yuv420p", "tv", "bt709", "bt709", "bt709"])
        #expect(try space.facts("out.mp4", "codec_name", of: "a") == [])
        let bytes = try space.read("out.mp4")
        #expect(
            try #require(bytes.firstRange(of: Data("moov".utf8))).lowerBound
                < #require(bytes.firstRange(of: Data("mdat".utf8))).lowerBound)
        expectNear(try space.frames("out.mp4")[2][33, 17], [0, 255, 0], within: 3)
    }

    @Test func aMatteStaysLockedAcrossContainersAndAfterASeek() throws {
        try space.numbered("fx.mkv", frames: 60, options: Workspace.h264 + " -g 25")
        try space.numbered("alpha.ts", frames: 60, options: Workspace.h264 + " -g 7 -output_ts_offset 12.4")
        try space.clip("bg.mp4", frames: 50) { _, _ in [0, 0, 0] }
        try space.run("bipack matte fx.mkv alpha.ts bg.mp4 --from 31f -o out.mp4")
        #expect(try space.numbers("out.mp4") == Array(31..<50))
    }

    @Test func aShortcutIsItsPrintedProjectWhateverTheThreads() throws {
        try space.clip("fg.mp4", frames: 8) { frame, x in x < 20 + frame ? [230, 180, 150] : [30, 190, 70] }
        try space.ffmpeg("-f lavfi -i color=0x0000FF:90x30,format=rgb24 -frames:v 1 bg.png")
        try space.run("bipack key fg.mp4 bg.png --threads 4 -o direct.y4m")
        let again = try space.run("bipack key fg.mp4 bg.png --print-project | bipack render - --threads 1 -o -")
        #expect(
            try space.run("bipack key fg.mp4 bg.png --print-project").text.contains(
                /"color": "#1[c-f]b[c-f]4[4-8]",\s+"clipBlack": 0/))
        #expect(try again.data == space.read("direct.y4m"))
        try space.run("bipack key fg.mp4 bg.png -o out.mp4")
        let frames = try space.frames("out.mp4")
        #expect(frames.count == 8)
        expectNear(frames[4][8, 24] + frames[4][50, 24], [230, 180, 150, 0, 0, 255], within: 5)
    }

    @Test func oneFileAtTwoPlacesPlaysAtBoth() throws {
        try space.numbered("a.mp4", frames: 60)
        let layer = { (start: Int, side: String) in
            #"{"type": "video", "src": "a.mp4", "sourceStart": "\#(start)f", "size": [64, 48], "position": "\#(side)"}"#
        }
        try space.write(
            "p.json",
            #"{"width": 64, "height": 96, "duration": "20f", "layers": [\#(layer(30, "top")), \#(layer(0, "bottom"))]}"#
        )
        try space.run("bipack render p.json -o out.y4m; ffmpeg -v error -i out.y4m -vf crop=64:48:0:0 top.y4m")
        #expect(try space.numbers("out.y4m") == Array(0..<20))
        #expect(try space.numbers("top.y4m") == Array(30..<50))
    }

    @Test(arguments: [
        "out.mp4", "out.mov --audio-codec alac", "out.mkv --audio-codec flac", "out.mkv --audio-codec opus",
    ])
    func flashAndBeepStayTogether(output: String) throws {
        try space.sound("t.wav", "0.5*cos(2*PI*1000*t)*between(t,1.5,1.6)", seconds: 2, rate: 44_100)
        try space.clip("a.mp4", frames: 60, options: "-i t.wav " + Workspace.h264) { frame, _ in
            frame == 45 ? [255, 255, 255] : [0, 0, 0]
        }
        try space.write("p.json", #"{"layers": [{"type": "video", "src": "a.mp4", "start": 1, "sourceStart": 0.5}]}"#)
        try space.run("bipack render p.json --from 1 -o \(output)")
        let name = String(output.prefix(7))
        #expect(try space.numbers(name).firstIndex(of: 255) == 30)
        expectNear([try space.samples(name).firstIndex { abs($0) > 0.2 } ?? 0], [48_000], within: 3)
        #expect(try space.facts(name, "start_time") == ["0.000000"])
    }

    @Test func losslessSoundKeepsEveryBit() throws {
        try space.sound("a.wav", "random(0)-0.5", seconds: 0.5, rate: 44_100, options: "-c:a pcm_s24le")
        try space.run("bipack render a.wav --audio-codec alac --sample-rate 44100 --channels 1 -o out.m4a")
        #expect(try space.facts("out.m4a", "codec_name,sample_rate,channels", of: "a") == ["alac", "44100", "1"])
        #expect(try space.samples("out.m4a") == space.samples("a.wav"))
    }

    @Test(arguments: [
        ("out.webm", "vp9"), ("out.mp4 --codec hevc --preset ultrafast", "hevc"), ("out.mkv --codec ffv1", "ffv1"),
        ("out.mov --codec prores", "prores"), ("out.mp4 --codec av1 --preset ultrafast", "av1"),
        ("out.mp4 --bitrate 1M", "h264"),
        ("out.mkv --codec mpeg4", "mpeg4"),
    ])
    func everyCodecKeepsTheColour(output: String, codec: String) throws {
        try space.write(
            "p.json", ##"{"width": 96, "height": 64, "duration": 0.1, "background": "#c82828", "layers": []}"##)
        #expect(try space.run("bipack render p.json -o \(output)").errors == "")
        let name = String(output.prefix { $0 != " " })
        #expect(try space.facts(name, "codec_name") == [codec])
        expectNear(try space.frames(name)[2][20, 20], [200, 40, 40], within: 4)
    }

    @Test func framesAndSequencesArePictureFiles() throws {
        try space.numbered("a.mp4", frames: 30)
        try space.run(
            "bipack frame a.mp4 --at 0.51 -o 'x: 100%/one.jpg'; bipack render a.mp4 --from 27f -o 'f/n%03d.png'")
        #expect(space.files == ["a.mp4", "f", "f/n000.png", "f/n001.png", "f/n002.png", "x: 100%", "x: 100%/one.jpg"])
        #expect(try space.numbers("f/n002.png") == [29])
        try space.run("mv x*/one.jpg .")
        #expect(try space.numbers("one.jpg") == [15])
    }

    @Test(arguments: ["out.y4m", "out.png"])
    func filesLargerThanAnyBufferAreWhole(name: String) throws {
        try space.ffmpeg("-f lavfi -i color=gray:1024x512,noise=c0s=50 -frames:v 1 a.y4m")
        try space.run("bipack render a.y4m -o \(name)")
        #expect(try space.read(name).count > 300_000)
        expectNear(try space.frames(name)[0][1023, 511], try space.frames("a.y4m")[0][1023, 511], within: 2)
    }

    @Test func probeSaysHowAFileIsRead() throws {
        try space.numbered("a.ts", frames: 10, fps: "25")
        let report =
            try JSONSerialization.jsonObject(with: space.run("bipack probe a.ts --json").data) as? [String: Any]
        #expect(
            ["width", "height", "fps", "duration"].map { (report?[$0] as? NSNumber)?.doubleValue } == [64, 48, 25, 0.4])
        #expect(report?["hasAudio"] as? Bool == false)
    }

    @Test func progressIsJSONLines() throws {
        try space.numbered("a.mp4", frames: 5)
        let last = try #require(space.run("bipack render a.mp4 --progress json -o out.y4m").errorLines.last)
        #expect(last.hasPrefix(#"{"frame": 5, "frames": 5, "fraction": 1,"#))
    }
}
