import BipackCore
import Foundation
import Testing

/// The key on shots with the faults of a home studio.
@Suite struct HomeScreenTests {
    private typealias Paint = (_ x: Int, _ y: Int) -> Components

    private static let green = Components(20, 170, 70) / 255
    private static let screens = [green, Components(98, 224, 160) / 255, Components(30, 60, 220) / 255]
    private static let black = Components(20, 20, 22) / 255
    private static let skin = Components(224, 172, 140) / 255

    private let work: Workspace

    init() throws { work = try Workspace() }

    /// It stands on the bottom of a picture of 240 × 216.
    private static func isSubject(_ x: Int, _ y: Int) -> Bool { (100..<160).contains(x) && y >= 60 }

    private func shoot(_ name: String = "shot.png", options: String = "", _ paint: Paint) throws {
        let values = (0..<240 * 216).map { 255 * paint($0 % 240, $0 / 240) + 0.5 }
        let bytes = values.flatMap { color in (0..<3).map { UInt8(color[$0].clamped(to: 0...255)) } }
        try work.ffmpeg("-f rawvideo -pix_fmt rgb24 -s 240x216 -i - \(options) \(name)", input: Data(bytes))
    }

    /// The result's straight RGBA at any place.
    private func keyed(_ parameters: String = "", keys: String = "", below: String = "") throws -> (Int, Int) -> [Int] {
        let layer =
            #"{"type": "image", "src": "shot.png", "effects": [{"type": "chromaKey", \#(parameters)}], \#(keys)}"#
        try work.write(
            "p.json", #"{"width": 240, "height": 216, "background": "transparent", "layers": [\#(below)\#(layer)]}"#)
        try work.run("bipack frame p.json -o keyed.png")
        let bytes = try Array(work.ffmpeg("-i keyed.png -f rawvideo -pix_fmt rgba -"))
        return { x, y in bytes[4 * (240 * y + x)..<4 * (240 * y + x + 1)].map(Int.init) }
    }

    private func shootShadow(on screen: Components = green) throws {
        try shoot { x, y in Self.isSubject(x, y) ? Self.black : screen * (Self.isSubject(x - 35, y - 10) ? 0.5 : 1) }
    }

    @Test(arguments: screens)
    func aHardShadowGoesAndTheBlackClothesThatItTouchesStay(screen: Components) throws {
        try shootShadow(on: screen)
        let pixel = try keyed()
        #expect((164..<190).allSatisfy { pixel($0, 150)[3] == 0 })
        #expect((101..<159).allSatisfy { pixel($0, 150)[3] == 255 })
    }

    @Test func blackClothThatOnlyAPaleScreenLightsIsNoShadow() throws {
        try shoot { Self.isSubject($0, $1) ? Components(2, 24, 6) / 255 : Components(129, 222, 138) / 255 }
        #expect(try keyed()(130, 150)[3] > 200)
    }

    @Test(arguments: [(1.0, 121), (0.5, 60)])
    func aShadowCanBeKeptAsTransparentBlack(share: Double, alpha: Int) throws {
        try shootShadow()
        let pixel = try keyed(#""shadows": \#(share)"#)
        expectNear(pixel(178, 150), [0, 0, 0, alpha], within: 8)
        #expect(pixel(40, 150)[3] == 0)
        #expect(pixel(130, 150) == [20, 20, 22, 255])
    }

    @Test(arguments: [#""shadows": 0"#, #""shadows": 1"#])
    func aPlateNeedNotHaveTheSubjectsShadow(shadows: String) throws {
        try shoot("empty.png") { _, _ in Self.green }
        try shootShadow()
        let pixel = try keyed(#""plate": "empty.png", \#(shadows)"#)
        expectNear([pixel(178, 150)[3], pixel(40, 150)[3]], [shadows.hasSuffix("1") ? 121 : 0, 0], within: 8)
    }

    @Test func aLilacVeilIsNotTeal() throws {
        let lilac = Components(170, 165, 230) / 255
        try shoot { x, y in
            Self.isSubject(x, y) ? Self.skin : Self.isSubject(x + 60, y) ? 0.45 * lilac + 0.55 * Self.green : Self.green
        }
        let veil = try keyed()(70, 150)
        expectNear([veil[3]], [115], within: 30)
        #expect(veil[1] <= (veil[0] + veil[2]) / 2 + 8)
    }

    @Test(arguments: [[30, 100, 115], [230, 220, 40]])
    func darkTealAndYellowClothesKeepTheirColourUpToTheirEdge(cloth: [Int]) throws {
        try shoot { Self.isSubject($0, $1) ? Components(cloth.map(Double.init)) / 255 : Self.green }
        let pixel = try keyed()
        expectNear(pixel(130, 150), cloth + [255], within: 1)
        expectNear(pixel(103, 150), cloth + [255], within: 2)
    }

    @Test(arguments: ["difference", "distance"])
    func aHoldoutKeepsWhatIsInsideIt(method: String) throws {
        try shoot { x, y in Self.isSubject(x, y) && y < 150 ? Self.skin : Self.green }
        let pixel = try keyed(#""method": "\#(method)", "holdout": {"center": [130, 180], "radius": 20}"#)
        #expect(pixel(130, 180) == [20, 170, 70, 255])
        #expect(pixel(130, 208)[3] == 0)
    }

    @Test func theRoomAndALampThatReachesInCanGo() throws {
        try shoot { x, y in
            let isRoom = x < 30 || x >= 215 || y < 15
            let isLamp = x < 65 && (40..<55).contains(y)
            return Self.isSubject(x, y) ? Self.skin : isRoom ? [0.6, 0.5, 0.4] : isLamp ? Self.black : Self.green
        }
        let places = [(10, 100), (230, 100), (130, 5), (55, 47), (130, 150), (130, 215)]
        let kept = try keyed()
        #expect(places.allSatisfy { kept($0.0, $0.1)[3] == 255 })
        let removed = try keyed(#""surround": "remove""#)
        #expect(places.map { removed($0.0, $0.1)[3] } == [0, 0, 0, 0, 255, 255])
    }

    @Test func lightWrapsRoundTheEdgeButNotAlongTheFrame() throws {
        try shoot { Self.isSubject($0, $1) ? Self.black : Self.green }
        let pixel = try keyed(
            keys: #""lightWrap": {"amount": 1, "radius": 4}"#, below: #"{"type": "color", "color": "red"},"#)
        // A Gaussian's tail beyond 2.5 ÷ 4 deviations is 0.27, and that much of red is screened over the cloth.
        expectNear(pixel(102, 150), [83, 20, 22, 255], within: 8)
        expectNear(pixel(130, 150), [20, 20, 22, 255], within: 1)
        expectNear(pixel(130, 215), [20, 20, 22, 255], within: 1)
        #expect(pixel(90, 150) == [255, 0, 0, 255])
    }

    @Test func aLightWrapWithNothingBelowItInItsGroupIsWarnedOf() throws {
        let lit = #"{"type": "color", "color": "red", "lightWrap": true}"#
        let layers = #"{"type": "color", "color": "blue"}, {"type": "group", "layers": [\#(lit), \#(lit)]}"#
        try work.write("p.json", #"{"width": 64, "height": 64, "duration": 1, "layers": [\#(layers)]}"#)
        let warnings = try work.run("bipack check p.json").errors
        #expect(warnings.contains("layers[1].layers[0].lightWrap"))
        #expect(!warnings.contains("layers[1].layers[1]"))
    }

    /// A plain enlargement of 4:2:0 mixes a quarter of each side's chroma into the other, which is 22 levels of red here.
    @Test(arguments: [("-c:v png", 3), ("-c:v mjpeg -q:v 1 -pix_fmt yuvj420p", 20)])
    func lumaSharpensOnlyChromaThatWasSubsampled(options: String, tolerance: Int) throws {
        let red = Components(150, 20, 30) / 255
        try shoot(options: options) { x, y in Self.isSubject(x, y) ? (x < 106 ? [0.9, 0.9, 0.9] : red) : Self.green }
        expectNear(try keyed()(106, 150), [150, 20, 30, 255], within: tolerance)
    }

    @Test(arguments: screens)
    func aWhiteVeilBesideAMagentaDressStaysNeutral(screen: Components) throws {
        try shoot { x, y in
            Self.isSubject(x, y) ? [0.7, 0.3, 0.7] : Self.isSubject(x + 60, y) ? 0.4 + 0.55 * screen : screen
        }
        let veil = try keyed()(70, 150)
        expectNear([veil[0], veil[2]], [veil[1], veil[1]], within: 10)
    }

    @Test func noiseMovesNeitherTheScreenNorTheSubjectAndAVeilOnlyALittle() throws {
        let takes = try [0, 1].map { take in
            try shoot { x, y in
                let veiled = Self.isSubject(x + 60, y) ? 0.4 + 0.55 * Self.green : Self.green
                let noise = (0..<3).map { hashedRandom(((take * 216 + y) * 240 + x) * 3 + $0) - 0.5 }
                return (Self.isSubject(x, y) ? Self.skin : veiled) + Components(noise) * 7 / 255
            }
            return try keyed()
        }
        func change(inColumn x: Int) -> Int {
            (100..<200).reduce(0) { $0 + abs(takes[0](x, $1)[3] - takes[1](x, $1)[3]) }
        }
        #expect([20, 130, 200].map(change) == [0, 0, 0])
        #expect((1...600).contains(change(inColumn: 70)))
    }
}
