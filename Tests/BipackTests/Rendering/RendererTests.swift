import BipackCPU
import BipackCore
import BipackKernels
import BipackPlan
import Testing

@Suite struct RendererTests {
    private let white = Picture(4, 2, .video) { _, _ in [235, 128, 128] }
    /// Black, a quarter, a half and white.
    private let ramp = Picture(4, 2, .video) { x, _ in [[16, 71, 126, 235][x], 128, 128] }

    @Test func anUntouchedFrameIsPassedOnWithoutACopy() throws {
        var scene = Scene(4, 2)
        scene.add(ramp)
        #expect(try scene.drawn(as: .ycbcr420).planes[0].base == ramp.planes[0].base)
    }

    @Test func opacityBlendsCodeValues() throws {
        var scene = Scene(2, 2, on: .blue)
        scene.add(.red, opacity: 0.25)
        #expect(try scene.drawn()[0, 0] == [64, 0, 191])
    }

    @Test func transparentOutputIsStraightAndOpaqueOutputLiesOverBlack() throws {
        var scene = Scene(4, 2, on: .transparent)
        scene.add(.red, at: Rect(0, 0, 2, 2), opacity: 0.2)
        #expect(try scene.drawn(as: .rgba)[0, 0] == [255, 0, 0, 51])
        #expect(try scene.drawn(as: .rgba)[3, 0] == [0, 0, 0, 0])
        #expect(try scene.drawn()[0, 0] == [51, 0, 0])
    }

    @Test func edgesInsidePixelsCoverTheirShare() throws {
        var scene = Scene(6, 2)
        scene.add(.white, at: Rect(1.25, 0, 3.25, 1.5))
        #expect(try scene.drawn().row(0) == [0, 191, 255, 255, 128, 0])
        #expect(try scene.drawn().row(1) == [0, 96, 128, 128, 64, 0])
        #expect(try scene.drawn(as: .ycbcr420).row(0) == [16, 180, 235, 235, 126, 16])
    }

    @Test(arguments: [false, true])
    func aMatteBlendsLinearlyAndReachesBothEnds(isInverted: Bool) throws {
        var scene = Scene(4, 2)
        scene.add(white, steps: [.matte(Matte(frame: scene.frame(ramp), isInverted: isInverted))])
        #expect(try scene.drawn().row(0) == (isInverted ? [255, 191, 127, 0] : [0, 64, 128, 255]))
        #expect(try scene.drawn(as: .ycbcr420).row(0) == (isInverted ? [235, 180, 125, 16] : [16, 71, 126, 235]))
    }

    @Test func aPremultipliedMatteDoesNotDarkenTwice() throws {
        var scene = Scene(4, 2, on: .white)
        scene.add(ramp, steps: [.matte(Matte(frame: scene.frame(ramp), isPremultiplied: true))])
        #expect(try scene.drawn().row(0) == [255, 255, 255, 255])
    }

    @Test(arguments: [(Matte.Channel.luma, 46), (.red, 100), (.alpha, 128)])
    func aMatteReadsItsChannel(channel: Matte.Channel, alpha: Int) throws {
        var scene = Scene(2, 2)
        let matte = scene.frame(Picture(2, 2, .rgba) { _, _ in [200, 70, 0, 128] })
        scene.add(.white, steps: [.matte(Matte(frame: matte, channel: channel))])
        try expectNear(scene.drawn()[0, 0], [alpha, alpha, alpha])
    }

    @Test func aMatteMultipliesThePicturesOwnAlpha() throws {
        var scene = Scene(4, 2)
        scene.add(
            Picture(4, 2, .rgba) { _, _ in [255, 255, 255, 128] }, steps: [.matte(Matte(frame: scene.frame(ramp)))])
        #expect(try scene.drawn().row(0) == [0, 32, 64, 128])
    }

    @Test(arguments: [FrameFormat.rgb, .ycbcr420])
    func hiddenColourDoesNotBleedWhenEnlarged(format: FrameFormat) throws {
        var scene = Scene(32, 32, on: .white)
        scene.add(Picture(4, 4, .rgba) { x, y in x + y < 4 ? [255, 255, 255, 255] : [0, 0, 0, 0] })
        #expect(try Set(scene.drawn(as: format).samples(plane: 0)) == [format == .rgb ? 255 : 235])
    }

    @Test func shrinkingAveragesWhatItDrops() throws {
        var scene = Scene(7, 7)
        scene.add(Picture(100, 100, PictureFormat(model: .gray)) { x, y in [(x + y) % 2 * 255] })
        try expectNear(scene.drawn().samples(plane: 0), Array(repeating: 128, count: 49), within: 2)
    }

    @Test func enlargingKeepsAStraightRampStraight() throws {
        var scene = Scene(32, 2)
        scene.add(Picture(8, 1, PictureFormat(model: .gray)) { x, _ in [32 * x] })
        #expect(try Array(scene.drawn().row(0)[6..<26]) == (6..<26).map { 8 * $0 - 12 })
    }

    @Test func anOddCanvasRepeatsItsLastRowAndColumn() throws {
        var scene = Scene(3, 3)
        scene.add(.red)
        let video = try scene.drawn(as: .ycbcr420)
        #expect(video.size == PixelSize(4, 4))
        #expect(video[3, 3] == [63, 102, 240])
    }

    @Test func theDistanceKeyLeavesColourAlone() throws {
        var scene = Scene(3, 1, on: .transparent)
        let shades = [[0, 255, 0], [100, 150, 100], [224, 172, 140]]
        scene.add(
            Picture(3, 1) { x, _ in shades[x] },
            steps: [.distanceKey(DistanceKey(color: [0, 1, 0], threshold: 0.4, smoothing: 0.1))])
        let keyed = try scene.drawn(as: .rgba)
        #expect((0..<3).map { keyed[$0, 0] } == [[0, 0, 0, 0], [100, 150, 100, 52], [224, 172, 140, 255]])
    }

    /// Layers of every format, anywhere on and off a canvas of more than one tile.
    private func randomScene(_ seed: Int) -> Scene {
        var random = Seeded(seed)
        var scene = Scene(random.int(250...290), random.int(17...35), on: Color(hex: 0x336699))
        let centred = SampleGrid(spacing: PixelSize(2, 2), origin: [1, 1])
        let formats: [PictureFormat] = [
            .video, .rgb, .rgba, PictureFormat(model: .gray), PictureFormat(model: .ycbcr(.bt601), chroma: centred),
            PictureFormat(model: .ycbcr(.bt709), range: .limited, chroma: .quarter, hasAlpha: true),
        ]
        for _ in 0..<3 {
            let width = random.int(1...60)
            let height = random.int(1...30)
            let picture = Picture(width, height, random.pick(formats)) { x, y in
                [90 + x + y, 110 + y, 140 - x / 2, 200]
            }
            let matte = scene.frame(Picture(9, 5, PictureFormat(model: .gray)) { x, y in [20 * x + 10 * y] })
            let whole = Rect(Double(random.int(-20...260)), Double(random.int(-9...20)), Double(width), Double(height))
            let stretched = Rect(
                random.double(-99...200), random.double(-9...9), random.double(0.01...400), random.double(0.01...60))
            scene.add(
                picture, at: random.pick([whole, stretched]), steps: random.pick([[], [.matte(Matte(frame: matte))]]),
                opacity: random.pick([1, 0.6]), isStill: random.pick([true, false]))
        }
        return scene
    }

    @Test(arguments: 0..<30)
    func threadsAndInstructionSetsChangeNoBit(seed: Int) throws {
        let scene = randomScene(seed)
        let portable = try #require(InstructionSet.portable.kernels)
        for format in [FrameFormat.ycbcr420, .rgba] {
            let other = CPURenderer(output: format, threads: 3, kernels: portable)
            let wanted = try scene.drawn(as: format).allSamples
            #expect(try other.render(scene.plan, pictures: scene.pictures).allSamples == wanted)
            #expect(try other.render(scene.plan, pictures: scene.pictures).allSamples == wanted, "with stills kept")
        }
    }

    @Test(arguments: 0..<30)
    func videoPlanesShowWhatRGBShows(seed: Int) throws {
        let scene = randomScene(seed)
        let rgb = try scene.drawn()
        let video = try scene.drawn(as: .ycbcr420)
        for y in 0..<rgb.size.height {
            let red = rgb.row(y)
            let green = rgb.row(y, plane: 1)
            let blue = rgb.row(y, plane: 2)
            let luma = red.indices.map { Components(Double(red[$0]), Double(green[$0]), Double(blue[$0])) }
                .map { 16 + 219 / 255 * ($0 * YCbCrMatrix.bt709.lumaWeights).sum() }
            // A level is the rounding of both. The rest is BT.601 luma, corrected with chroma of half its resolution.
            expectNear(video.row(y).prefix(rgb.size.width).map(Double.init), luma, within: 2)
        }
    }
}
