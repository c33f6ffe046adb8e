import Bipack
import Foundation
import Testing

@testable import BipackCLI

@Suite struct FailureTests {
    private let space: Workspace

    init() throws {
        space = try Workspace()
        try space.write("p.json", #"{"width": 64, "height": 48, "duration": 1, "layers": []}"#)
        try space.write("out.mp4", "precious")
    }

    private func expectNothingLost(sourceLocation: SourceLocation = #_sourceLocation) throws {
        #expect(space.files == ["out.mp4", "p.json"], sourceLocation: sourceLocation)
        #expect(try space.read("out.mp4") == Data("precious".utf8), sourceLocation: sourceLocation)
    }

    @Test func aKilledExportsTemporaryFileIsSweptByTheNext() throws {
        try space.write("long.json", #"{"width": 64, "height": 48, "duration": 80000, "layers": []}"#)
        try space.run(
            "bipack render long.json -o out.mp4 & until ls .*.part; do sleep 0.05; done; kill -9 $!; wait; rm long.json"
        )
        #expect(space.files.count == 3)
        try space.run("bipack render p.json -o out.mp4")
        #expect(space.files == ["out.mp4", "p.json"])
    }

    @Test func aSourceThatChangesDuringAnExportFailsIt() throws {
        try space.numbered("a.mp4", frames: 100)
        let outcome = try space.shell(
            "{ bipack render a.mp4 -o -; echo $? >status; } | { head -c 9 >/dev/null; echo >>a.mp4; cat >/dev/null; }")
        #expect(
            try space.read("status") == Data("1\n".utf8) && outcome.errors.contains("a.mp4: changed during"),
            "\(outcome.errors)")
    }

    /// The caps close in on the least that is enough, where decoders begin to starve.
    @Test func aLackOfMemoryIsNamedAndGivesNoWrongFrame() throws {
        try space.ffmpeg("-f lavfi -i testsrc2=s=1920x1080:d=0.3 -preset veryfast -pix_fmt yuv420p a.mp4")
        let wanted = try space.run("bipack render a.mp4 -o - | cksum").text
        var caps = 380..<1404
        while caps.count > 8 {
            let cap = caps.lowerBound + caps.count / 2
            let outcome = try space.shell("prlimit --as=\(cap << 20) bipack render a.mp4 -o a.y4m && cksum <a.y4m")
            // Under the lowest caps the system cannot load the program's libraries.
            let isNamed = outcome.status == 127 || (outcome.status == 1 && outcome.errors.contains("memory"))
            #expect(isNamed || (outcome.text == wanted && outcome.errors.isEmpty), "\(cap) MB: \(outcome.errors)")
            caps = outcome.status == 0 ? caps.lowerBound..<cap : cap..<caps.upperBound
        }
    }

    @Test func onlyWhatNeedsFFmpegsFiltersLoadsThem() throws {
        try space.numbered("n.mp4", frames: 2)
        try space.run("mkdir broken && for n in $(seq 8 20); do echo no > broken/libavfilter.so.$n; done")
        try space.run("LD_LIBRARY_PATH=broken bipack render n.mp4 -o out.mp4")
        let outcome = try space.shell("LD_LIBRARY_PATH=broken bipack render n.mp4 -o out.gif")
        #expect(outcome.status == 1 && outcome.errors.contains("filters cannot be loaded"), "\(outcome.errors)")
    }

    @Test(arguments: [
        ("rendr p.json", #"did you mean "render"?"#), ("render p.json", "-o OUT is missing"),
        ("render -o out.mp4", "PROJECT is missing"),
        ("render p.json x -o out.mp4", "x: is one argument too many"),
        ("render gone.json -o out.mp4", "gone.json: no such file"),
        ("render p.json -o out.mp4 --thread 2", "did you mean --threads?"),
        ("render p.json -o out.mp4 --crf", "--crf: needs a value"),
        ("render p.json --cache -o out.mp4", "--cache: needs a value"),
        ("render p.json --out out.mp4", "did you mean --output?"),
        ("render p.json -o out.mp4 --scale .0001", "0.0001 is not valid"),
        ("batch rows.csv p.json -o out.mp4", "usage: bipack batch PROJECT ROWS"),
        ("probe https://example.invalid/a.mp4", "download it first"),
        ("render p.json -o out.mp4 --crf 60", "0 to 51"),
        ("render p.json -o out.mp4 --preset fsat", #"did you mean "fast"?"#),
        ("render p.json -o out.mp4 --codec h246", #"did you mean "h264"?"#),
        ("render p.json -o out.mp4 --codec prores", "cannot hold prores"),
        ("render p.json -o out.mp4 --from 1", "past the end"),
        ("render p.json -o out.mp4 --from 0.5 --to 0.2", "holds no frame"),
        ("render p.json -o out.mp4 --bitrate fast", "--bitrate"),
        ("render p.json -o out.mp4 --channels 6", "--channels"),
        ("render p.json -o out.mp4 --audio-codec opus --sample-rate 44100", "48000"),
        ("render p.json -o new/out.avi", "does not write .avi"),
        ("render p.json -o new/out.png", "%04d"), ("render p.json -o out.wav", "there is none"),
        ("render p.json -o - --crf 3", "does nothing"),
        ("render p.json -o new/deep/out.webm --codec h264", "cannot hold h264"),
        ("frame p.json -o out.mp4", "is not a picture"),
        ("filter p.json -o out.mp4", "has nothing to apply"),
        ("filter p.json --look nior -o out.mp4", #"did you mean "noir"?"#),
        ("filter p.json --effect blur:radios=2 -o out.mp4", #"did you mean "radius"?"#),
        ("effects blurr", #"did you mean "blur"?"#),
        ("render p.json -o out.wav --audio-codec aac", "only pcm"),
        ("out.mp4", "try: bipack render out.mp4"),
        ("key a b --color '#12' -o out.mp4", "--color: "),
    ])
    func aWrongCallIsOneLineAndLosesNothing(call: String, words: String) throws {
        let outcome = try space.shell("bipack " + call)
        #expect(
            outcome.status == 2 && outcome.errorLines.count == 1 && outcome.errors.contains(words), "\(outcome.errors)")
        try expectNothingLost()
    }

    @Test(arguments: ["h264", "hevc", "vp9", "av1"], [0, 3, 40])
    func anEncoderIsClosedWhereverTheExportFails(codec: String, frame: Int) async throws {
        struct Failing: OverlayRenderer {
            func draw(_ input: CustomInput) throws -> Bitmap { throw CancellationError() }
        }
        var context = RenderContext()
        var settings = ExportSettings()
        context.register(Failing(), as: "failing")
        settings.codec = codec
        let layer = #"{"type": "custom", "name": "failing", "start": "\#(frame)f"}"#
        let project = try Project(json: #"{"width": 128, "height": 96, "duration": 2, "layers": [\#(layer)]}"#)
        let output = URL(filePath: space.folder + "out.mp4")
        let export = Task { [context, settings] in try await project.export(to: output, settings: settings, in: context)
        }
        await #expect(throws: CancellationError.self) { try await export.value }
        try expectNothingLost()
    }

    @Test func renderCountsWhatCheckLists() throws {
        try space.write("p.json", #"{"fps": 0, "layers": [{"type": "video", "src": "gone.mp4"}, 7]}"#)
        #expect(
            try space.shell("bipack render p.json -o out.mp4").errorLines.last
                == "bipack: and 2 more problems; bipack check lists them all")
        let check = try space.shell("bipack check p.json")
        #expect(check.status == 2 && check.errorLines.count == 3)
    }

    @Test func anInputIsNeverOverwritten() throws {
        try space.numbered("a.mp4", frames: 3)
        let before = try space.read("a.mp4")
        let outcome = try space.shell("ln -s a.mp4 link.mp4; bipack render link.mp4 -o ./a.mp4")
        #expect(outcome.status == 2 && outcome.errors.contains("is one of the inputs"))
        #expect(try space.read("a.mp4") == before)
    }

    @Test func aFullDiskIsAnError() throws {
        let outcome = try space.shell("ulimit -f 20; bipack render p.json -o new/out.y4m")
        #expect(outcome.status == 1 && outcome.errorLines == ["bipack: new/out.y4m: cannot be written: file too large"])
        try expectNothingLost()
    }

    @Test func aClosedPipeIsAnError() throws {
        try space.write("p.json", #"{"duration": 3600, "layers": []}"#)
        #expect(
            try space.shell("bipack render p.json -o - | head -c 9").errorLines == [
                "bipack: standard output: cannot be written: broken pipe"
            ])
    }

    @Test(arguments: ["INT", "TERM"])
    func anInterruptionLeavesTheOldOutput(signal: String) throws {
        try space.write("p.json", #"{"width": 320, "height": 240, "duration": 86400, "layers": []}"#)
        let untilWriting = "until ls .bipack-* >/dev/null 2>&1 || ! kill -0 $!; do sleep 0.05; done"
        #expect(
            try space.shell("bipack render p.json -o out.mp4 & \(untilWriting); kill -\(signal) $!; wait $!").status
                == 130)
        try expectNothingLost()
    }

    @Test(arguments: Program.commands.map(\.name))
    func helpNamesEveryOption(name: String) throws {
        let help = try space.run("bipack \(name) --help").text
        let options = Program.commands.filter { $0.name == name }.flatMap(\.options).flatMap(\.options)
        #expect(help.hasPrefix("Usage: bipack \(name)") && options.allSatisfy { help.contains($0.name) })
    }

    @Test func theBarFitsItsTerminal() {
        #expect(
            BipackCLI.Progress.State(done: 50, total: 200, fraction: 0.25, elapsed: 25).bar(width: 62)
                == "███░░░░░░░░░ 25%  50/200 frames  2 fps  1:15 left")
        #expect(
            BipackCLI.Progress.State(done: 50, total: 200, fraction: 0.25, elapsed: 25).bar(width: 10) == "25%  50/2")
        let afterCopying = BipackCLI.Progress.State(done: 190, total: 200, fraction: 0.2, elapsed: 12, start: (0, 10))
        #expect(afterCopying.record["remaining"]?.double == 8)
    }
}
