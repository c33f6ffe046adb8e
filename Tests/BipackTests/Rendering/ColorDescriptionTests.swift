import BipackCore
import BipackGL
import BipackMedia
import BipackPlan
import Testing

/// A colour description other than the usual one must reach both renderers and the encoder.
struct ColorDescriptionTests {
    private static let fullBT601 = ColorDescription(space: .bt709, matrix: .bt601, range: .full)

    /// Red as a solid, as RGB and as BT.709 video, side by side.
    private var reds: Scene {
        var scene = Scene(48, 16)
        scene.plan.color = Self.fullBT601
        scene.add(Color(rgb: [1, 0, 0]), at: Rect(0, 0, 16, 16))
        scene.add(Picture(16, 16) { _, _ in [255, 0, 0] }, at: Rect(16, 0, 16, 16))
        scene.add(Picture(16, 16, .video) { _, _ in [63, 102, 240] }, at: Rect(32, 0, 16, 16))
        return scene
    }

    @Test func bothRenderersDrawInThePlansMatrixAndRange() throws {
        let scene = reds
        let gl = try GLRenderer().start(scene.plan, pictures: scene.pictures, output: .ycbcr420, size: scene.plan.size)
        for frame in try [scene.drawn(as: .ycbcr420), try gl()] {
            #expect(frame.format == PictureFormat(model: .ycbcr(.bt601), range: .full, chroma: .quarter))
            for x in [8, 24, 40] {
                expectNear(frame[x, 8], [76, 85, 255])
            }
        }
    }

    @Test(arguments: ["h264", "prores"])
    func theEncoderStoresAndTagsIt(codec: String) throws {
        let space = try Workspace()
        var options = VideoOptions()
        options.codec = codec
        var scene = reds
        let settings = try VideoEncoderSettings(options, container: .mkv, isTransparent: false)
        var track = VideoTrack(settings: settings, size: scene.plan.size, rate: FrameRate(30), threads: 1)
        track.color.matrix = .bt601
        scene.plan.color = track.color
        let staging = Staging()
        let movie = try MovieWriter(.mkv, streams: MovieStreams(video: track, sound: nil))
        try movie.begin(space.folder + "red.mkv", staging: staging)
        try movie.write(scene.drawn(as: settings.input), sound: [])
        try movie.finish()
        try staging.commit()
        #expect(try space.facts("red.mkv", "color_space") == ["bt470bg"])
        expectNear(try space.frames("red.mkv")[0][24, 8], [255, 0, 0], within: 4)
    }

    @Test(arguments: [FrameFormat.ycbcr420, .ycbcr422, .ycbcr444])
    func aLogoLeavesTheRestOfDeepFootageAsItIs(output: FrameFormat) throws {
        var scene = Scene(300, 32)
        var random = Seeded(1)
        scene.plan.color = ColorDescription(space: .hlg, bitDepth: 10)
        scene.plan.workingSpace = .hlg
        let footage = Picture(300, 32, output.pictureFormat(in: scene.plan.color)) { _, _ in
            (0..<3).map { _ in random.int(4...1019) }
        }
        scene.add(footage)
        scene.add(.white, at: Rect(251, 4, 10, 8))
        let frame = try scene.drawn(as: output)
        let changed = (0..<300 * 32).filter { frame[$0 % 300, $0 / 300] != footage[$0 % 300, $0 / 300] }
        #expect(changed.allSatisfy { (250..<262).contains($0 % 300) && (4..<12).contains($0 / 300) })
        #expect(frame[256, 8] == [721, 512, 512])
    }

    @Test func legalSamplesFollowTheRangeAndTheDepth() {
        let deep = PictureFormat(model: .ycbcr(.bt2020), range: .limited, bitDepth: 10, hasAlpha: true)
        #expect((0..<4).map(deep.legalSamples) == [64...940, 64...960, 64...960, 0...1023])
        #expect((0..<2).map(PictureFormat.video.legalSamples) == [16...235, 16...240])
        #expect(
            FrameFormat.ycbcr420.pictureFormat(in: ColorDescription(space: .hlg, bitDepth: 10)).legalSamples(ofPlane: 0)
                == 64...1019)
        #expect(PictureFormat.rgb.legalSamples(ofPlane: 0) == 0...255)
    }
}
