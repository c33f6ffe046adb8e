import Bipack
import BipackCore
import Foundation
import Testing

@Suite struct LibraryRenderingTests {
    private struct Mirror: EffectRenderer {
        func apply(to picture: Bitmap, _ input: CustomInput) -> Bitmap {
            var result = picture
            result.updatePixels { _, x, y in picture[picture.width - 1 - x, y] }
            return result
        }
    }

    /// Spells what it is told in one pixel.
    private struct Echo: OverlayRenderer {
        struct Refusal: Error {}

        func draw(_ input: CustomInput) throws -> Bitmap {
            guard let blue = input.parameters["blue"]?.number else { throw Refusal() }
            let red = UInt8(100 * input.progress + input.time)
            let green = UInt8(Double(input.width) + 100 * input.scale)
            return Bitmap(width: 1, height: 1, filledWith: Bitmap.Pixel(red: red, green: green, blue: UInt8(blue)))
        }
    }

    private let space: Workspace
    private let clip: Project
    private var context = RenderContext()

    init() throws {
        space = try Workspace()
        try space.numbered("a.mp4", frames: 60)
        clip = Project { [space] in Video(space.folder + "a.mp4") }
        context.register(Mirror(), as: "mirror")
        context.register(Echo(), as: "echo")
    }

    private func url(_ name: String) -> URL { URL(filePath: space.folder + name) }

    @Test func anExportReportsItsProgressAndItsWarnings() async throws {
        var project = clip
        var settings = ExportSettings()
        var context = context
        project.insert(Title("").font("No Such Font"))
        settings.from = 1
        settings.to = "34f"
        let fractions = Locked<[Double]>([])
        let heard = Locked<[Diagnostic]>([])
        context.onWarning = { warning in heard.withLock { $0.append(warning) } }
        let warnings = try await project.export(to: url("50% ü/#1.mkv"), settings: settings, in: context) { progress in
            fractions.withLock { $0.append(progress.fraction) }
        }
        #expect(try space.numbers("50% ü/#1.mkv") == [30, 31, 32, 33])
        #expect(fractions.withLock { $0 } == [0.25, 0.5, 0.75, 1])
        #expect(warnings.count == 1 && warnings == heard.withLock { $0 })
    }

    @Test(arguments: ["out.mp4", "out.gif"], [true, false])
    func aCancelledExportLeavesTheOldFile(name: String, waitsForIt: Bool) async throws {
        try space.write(name, "precious")
        let output = url(name)
        let task = Task { [clip] in try await clip.duration(86_400).export(to: output) }
        while waitsForIt, space.files.count < 3 {
            try await Task.sleep(for: .milliseconds(5))
        }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try space.files == ["a.mp4", name] && space.read(name) == Data("precious".utf8))
    }

    @Test func wrongSettingsAreRefused() async {
        var settings = ExportSettings()
        settings.sampleRate = 0
        let error = await #expect(throws: BipackError.self) {
            try await clip.export(to: url("out.mp4"), settings: settings)
        }
        #expect(error?.diagnostics.map(\.subjects) == [["sampleRate"]])
        await #expect(throws: BipackError.self) { try await clip.export(to: #require(URL(string: "ftp:out.mp4"))) }
    }

    @Test func framesThumbnailsAndFactsAreOneCallEach() async throws {
        let frame = try await clip.frame(at: 1.51)
        #expect((frame.index, frame.time, frame.bitmap.number) == (45, 1.5, 45))
        let strip = try await clip.thumbnails(3, fitting: PixelBox(width: 32, height: 32))
        #expect(strip.map(\.bitmap.number) == [10, 30, 50] && strip.allSatisfy { $0.bitmap.height == 24 })
        let info = try await MediaInfo(of: url("a.mp4"))
        #expect((info.width, info.frameRate, info.duration, info.hasAudio) == (64, 30, 2, false))
    }

    @Test func aCustomEffectIsInTheFrameAndTheExport() async throws {
        var project = clip
        project.layers[0] = project.layers[0].effect(CustomEffect("mirror"), start: "2f")
        #expect(try await project.frame(at: "3f", in: context).bitmap.number == 0b1100_0000)
        try await project.export(to: url("out.y4m"), in: context)
        #expect(try space.numbers("out.y4m").prefix(4) == [0, 1, 0b0100_0000, 0b1100_0000])
    }

    @Test func anOverlayKnowsItsTimeSizeAndParameters() async throws {
        var project = clip
        project.insert(CustomOverlay("echo", parameters: ["blue": 7]).during(0.5..<2).size(width: 20, height: 20))
        let frame = try await project.frame(at: 1.7, fitting: PixelBox(width: 32, height: 32), in: context)
        #expect(frame.bitmap[16, 12] == Bitmap.Pixel(red: 81, green: 60, blue: 7))
    }

    @Test func customCodeThatIsMissingOrFailsSaysSo() async throws {
        var project = clip
        let id = project.insert(CustomOverlay("echo").effect(CustomEffect("miror")))
        let error = await #expect(throws: BipackError.self) { try await project.check(in: context) }
        #expect(
            error?.description
                == #"layers[1].effects[0].name: no custom effect is registered as "miror"; did you mean "mirror"?"#)
        project[id]?.keys["effects"] = nil
        await #expect(throws: Echo.Refusal.self) { try await project.export(to: url("out.mp4"), in: context) }
        #expect(space.files == ["a.mp4"])
    }

    @Test func aBitmapHasNoOutside() {
        var bitmap = Bitmap(width: 2, height: 1, filledWith: Bitmap.Pixel(red: 1, green: 2, blue: 3))
        bitmap[2, 0] = .clear
        bitmap[1, 0].red = 9
        #expect(bitmap[-1, 0] == .clear && bitmap.withUnsafeMutableBytes(Array.init) == [1, 2, 3, 255, 9, 2, 3, 255])
    }
}

extension Bitmap {
    /// The number that a frame of `Workspace.numbered` spells.
    var number: Int { (0..<8).reduce(0) { $0 | (self[(2 * $1 + 1) * width / 16, 1].green > 127 ? 1 << $1 : 0) } }
}
