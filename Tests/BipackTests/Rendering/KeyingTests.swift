import BipackCore
import BipackEffects
import BipackPlan
import Testing

/// The default key on plates whose true alpha is known.
@Suite struct KeyingTests {
    private static let width = 120
    private static let height = 48
    private static let skin = Components(224, 172, 140) / 255
    private static let screens = [0x00B140, 0x62E0A0, 0x148250, 0x1E3CDC].map(Color.init(hex:)).map(\.rgb)

    /// The screen's light falls off by a third across the picture.
    private func plate(
        screen: Components, subject: (_ x: Int) -> (color: Components, alpha: Double)
    ) -> Picture {
        Picture(Self.width, Self.height) { x, _ in
            let (color, alpha) = subject(x)
            let light = 1 - Double(x) / Double(3 * Self.width)
            let mixed: Components = alpha * color + (1 - alpha) * light * screen
            return (0..<3).map { Int(255 * mixed[$0] + 0.5) }
        }
    }

    /// A band of one colour, with a hard edge at 40 and one that is blurred from 80 to 100.
    private func band(_ color: Components) -> (Int) -> (Components, Double) {
        { x in (color, x < 40 ? 0 : ((100 - Double(x)) / 20).clamped(to: 0...1)) }
    }

    private func settled(_ picture: Picture, _ given: [String: Argument] = [:], plate: SourceFrame? = nil) throws
        -> [String: Argument]
    {
        let colors = (0..<picture.size.area).map {
            Components(picture[$0 % Self.width, $0 / Self.width].map(Double.init)) / 255
        }
        let subject = EffectResources(
            sampledFrames: { [SampledFrame(size: picture.size, colors: colors)] },
            table: { throw Problem.invalid($0, "no table") },
            picture: { _ in try #require(plate) }, shader: { Shader(name: $0, role: $1) })
        return given.merging(try ChromaKey().resolve(Arguments(given), on: subject)) { $1 }
    }

    /// The middle row, keyed.
    private func keyed(_ picture: Picture, _ given: [String: Argument] = [:], plate: Picture? = nil) throws -> [[Int]] {
        var scene = Scene(Self.width, Self.height, on: .transparent)
        let arguments = try settled(picture, given, plate: plate.map { scene.frame($0) })
        scene.add(picture, steps: ChromaKey().steps(Arguments(arguments, size: picture.size.size)))
        let result = try scene.drawn(as: .rgba)
        return (0..<Self.width).map { result[$0, Self.height / 2] }
    }

    @Test(
        arguments: screens,
        [skin, Components(0.96, 0.96, 0.96), Components(0.88, 0.75, 0.27), Components(0.08, 0.08, 0.09)])
    func theScreenIsClearTheSubjectSolidAndABlurInBetween(screen: Components, cloth: Components) throws {
        let row = try keyed(plate(screen: screen, subject: band(cloth)))
        #expect((row[..<37] + row[104...]).allSatisfy { $0[3] == 0 })
        for x in 44..<76 {
            expectNear(row[x], (0..<3).map { Int(255 * cloth[$0] + 0.5) } + [255], within: 3)
        }
        // The faint end of a black blur is no different from a shadow, and some of it is taken for one.
        expectNear([row[90][3]], [128], within: cloth.max() < 0.1 ? 60 : 40)
    }

    @Test(arguments: screens)
    func aHalfCoveredPixelLosesTheScreensColour(screen: Components) throws {
        expectNear(
            Array(try keyed(plate(screen: screen, subject: band(Self.skin)))[90].prefix(3)), [224, 172, 140], within: 22
        )
    }

    @Test func aVeilStaysAVeil() throws {
        let row = try keyed(
            plate(screen: Self.screens[0]) { x in (Components(repeating: 0.9), (45..<75).contains(x) ? 0.4 : 0) })
        expectNear(row[60], [230, 230, 230, 102], within: 22)
    }

    @Test func despillTakesOffTheTintAndCanBeTurnedOff() throws {
        let picture = plate(screen: Self.screens[0], subject: band(Components(200, 208, 200) / 255))
        expectNear(try keyed(picture)[60], [208, 208, 206, 255], within: 3)
        #expect(try keyed(picture, ["despill": .number(0)])[60] == [200, 208, 200, 255])
    }

    @Test(arguments: [(3.0, 43), (-3.0, 37)])
    func chokeMovesTheEdgeAndKeepsTheColour(choke: Double, edge: Int) throws {
        let row = try keyed(
            plate(screen: Self.screens[0], subject: band(Self.skin)), ["choke": .length(.pixels(choke))])
        #expect(row.firstIndex { $0[3] > 127 } == edge)
        expectNear(row[edge + 1], [224, 172, 140, 255], within: 8)
    }

    @Test func featherSoftensTheEdge() throws {
        let row = try keyed(plate(screen: Self.screens[0], subject: band(Self.skin)), ["feather": .length(.pixels(2))])
        expectNear([row[37][3], row[42][3]], [27, 228], within: 6)
    }

    @Test func aCleanPlateOrAHigherClipRemovesAPaleMark() throws {
        let mark = { (x: Int) in (Components(repeating: 0.8), (10..<14).contains(x) ? 0.3 : 0) }
        let picture = plate(screen: Self.screens[0]) { $0 < 20 ? mark($0) : band(Self.skin)($0) }
        let empty = plate(screen: Self.screens[0], subject: mark)
        #expect(try keyed(picture)[11][3] > 30)
        #expect(try keyed(picture, ["plate": .file("empty.png")], plate: empty)[11][3] == 0)
        #expect(try keyed(picture, ["clipBlack": .number(0.5)])[11][3] == 0)
    }

    @Test func aSmallScreenIsFoundAmongWarmColours() throws {
        let picture = plate(screen: Self.screens[0]) { x in (x < 70 ? Self.skin : [0.5, 0.5, 0.5], x < 105 ? 1 : 0) }
        guard case .color(let found) = try settled(picture)["color"] else { throw Problem.failed(nil, "no colour") }
        expectNear([found.rgb.x, found.rgb.y, found.rgb.z], [0, 0.478, 0.173], within: 0.02)
    }

    @Test func autoLooksOnlyAtWhatTheMaskKeeps() throws {
        let layer =
            #"{"type": "video", "src": "a.mp4", "mask": {"radius": 999, "invert": true}, "effects": [{"type": "chromaKey"}]}"#
        #expect(problems { try staged(layer) }.first?.contains("found no screen") == true)
    }
}
