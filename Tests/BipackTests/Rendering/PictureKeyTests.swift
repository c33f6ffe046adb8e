import BipackCore
import BipackEffects
import BipackPlan
import BipackProject
import Foundation
import Testing

/// What each key of a picture, and each effect, does to the pixels.
@Suite struct PictureKeyTests {
    private static let red = [255, 0, 0]
    private static let green = [0, 255, 0]
    private static let blue = [0, 0, 255]
    private static let white = [255, 255, 255]
    private static let black = [0, 0, 0]

    private func drawn(_ layers: String, at frame: Int = 0, as format: FrameFormat = .rgb) throws -> Picture {
        try prepared(#"{"width": 40, "height": 20, "duration": 2, "layers": [\#(layers)]}"#).drawn(
            at: frame, as: format)
    }

    private func quadrants(_ keys: String, at frame: Int = 0) throws -> Picture {
        try drawn(#"{"type": "image", "src": "s.png", \#(keys)}"#, at: frame)
    }

    private func square(_ keys: String) throws -> Picture {
        try staged(#"{"type": "color", "color": "white", "size": [20, 20], \#(keys)}"#).drawn()
    }

    @Test(
        arguments: [
            #""scale": 0.63"#, #""scale": 0.63, "effects": [{"type": "blur", "radius": 2}]"#,
            #""scale": 0.63, "rotation": 20"#,
        ],
        [FrameFormat.rgb, .ycbcr420])
    func aGroupHasTheEdgeOfTheLayerThatFillsIt(keys: String, format: FrameFormat) throws {
        let fill = #""type": "image", "src": "s.png", "crop": {"left": 20, "top": 10}, "fit": "fill""#
        let alone = #"{\#(fill), \#(keys)}"#
        let grouped = #"{"type": "group", "layers": [{\#(fill)}], \#(keys)}"#
        let pictures = try [alone, grouped].map {
            try drawn(#"{"type": "color", "color": "pink"}, \#($0)"#, as: format)
        }
        for plane in 0..<3 {
            expectNear(pictures[1].samples(plane: plane), pictures[0].samples(plane: plane))
        }
    }

    @Test(arguments: [
        (#""flip": "horizontal""#, [green, red, white, blue]), (#""flip": "vertical""#, [blue, white, red, green]),
        (#""flip": "both""#, [white, blue, green, red]), (#""rotation": 180"#, [white, blue, green, red]),
        (#""zoom": 2, "focus": [1, 0]"#, [green, green, green, green]),
        (#""crop": {"left": 20, "bottom": "50%"}, "fit": "fill""#, [green, green, green, green]),
        (#""crop": {"top": 10, "right": 10}, "flip": "horizontal", "fit": "fill""#, [white, blue, white, blue]),
        (#""mask": {"points": [[0, 0], ["50%", 0], [20, "100%"], [0, 20]]}"#, [red, black, blue, black]),
        (#""mask": {"center": [10, 5], "radius": [4, 3], "invert": true}"#, [black, green, blue, white]),
        (
            #""effects": [{"type": "lut", "src": "invert.cube"}]"#,
            [[0, 255, 255], [255, 0, 255], [255, 255, 0], black]
        ),
        (
            #""effects": [{"type": "lut", "src": "invert.cube", "amount": 0.2}]"#,
            [[204, 51, 51], [51, 204, 51], [51, 51, 204], [204, 204, 204]]
        ),
        (
            #""effects": [{"type": "colorAdjust", "contrast": 0.5, "brightness": 0.1}]"#,
            [[217, 89, 89], [89, 217, 89], [89, 89, 217], [217, 217, 217]]
        ),
        (
            #""effects": [{"type": "colorAdjust", "contrast": 2, "saturation": 0}]"#,
            [black, [237, 237, 237], black, white]
        ),
        (
            #""effects": [{"type": "pixelate", "size": 25}]"#,
            [[128, 51, 128], [128, 255, 128], [128, 51, 128], [128, 255, 128]]
        ),
        (#""effects": [{"type": "chromaKey", "method": "distance", "view": "matte"}]"#, [white, black, white, white]),
    ])
    func content(keys: String, colors: [[Int]]) throws {
        let picture = try quadrants(keys)
        expectNear([(9, 5), (30, 5), (9, 15), (30, 15)].flatMap { picture[$0, $1] }, colors.flatMap { $0 })
    }

    @Test func videoStaysInItsLegalRange() throws {
        let luma = try drawn(#"{"type": "image", "src": "s.png", "size": [68, 43.9]}"#, as: .ycbcr420).samples(plane: 0)
        #expect(luma.max() == 235 && luma.allSatisfy { $0 >= 16 })
    }

    @Test func aVeryWideBorderIsSolid() throws {
        #expect(try square(#""effects": [{"type": "border", "width": 3000}]"#)[0, 0] == Self.white)
    }

    @Test func groupsWithinEnlargedGroupsFitInMemory() throws {
        let nested = (0..<14).reduce(#"{"type": "color", "color": "red"}"#) { inner, _ in
            #"{"type": "group", "scale": 1.5, "rotation": 5, "layers": [\#(inner)]}"#
        }
        #expect(try drawn(nested)[20, 10] == Self.red)
    }

    @Test func nothingBleedsInFromBeyondACrop() throws {
        #expect(Set(try quadrants(#""crop": {"left": 20, "bottom": 10}, "fit": "fill""#).samples(plane: 0)) == [0])
    }

    @Test(arguments: [
        (#""position": [10, 10], "anchor": [0, 0], "scale": 2"#, [10, 10, 50, 50]),
        (#""position": "bottomLeft", "offset": ["100%", "-50%"]"#, [20, 60, 40, 80]),
        (#""position": [80, 48], "anchor": [0, 0], "rotation": 90, "scale": [1, 0.5]"#, [70, 48, 80, 68]),
        (#""effects": [{"type": "border", "width": 6}]"#, [64, 29, 96, 61]),
        (#""effects": [{"type": "shadow", "color": "white", "offset": [40, 0], "radius": 0}]"#, [70, 35, 130, 55]),
        (#""effects": [{"type": "blur", "radius": 30}]"#, [70, 35, 90, 55]),
    ])
    func reach(keys: String, box: [Int]) throws {
        #expect(try square(keys).brightBox == box)
    }

    /// Each area is straight parts, and the four quarters of one circle.
    @Test(arguments: [
        (#""cornerRadius": "80%""#, 0.0, 10.0), (#""cornerRadius": 5, "rotation": 31"#, 300.0, 5.0),
        (#""rotation": 45, "scale": 0.5"#, 100.0, 0.0), (#""mask": {"radius": 6, "feather": 1}"#, 0.0, 6.0),
        (#""effects": [{"type": "border", "width": 5.5}]"#, 840.0, 5.5),
    ])
    func areasAreTrueAndCentred(keys: String, straight: Double, radius: Double) throws {
        let area = straight + .pi * radius * radius
        let mass = try square(keys).mass
        expectNear([mass.area / area, mass.center.x / 80, mass.center.y / 45], [1, 1, 1], within: 0.008)
    }

    @Test(arguments: [
        ("multiply", [41, 61, 51]), ("screen", [214, 194, 255]), ("overlay", [173, 122, 102]),
        ("darken", [51, 102, 51]),
        ("lighten", [204, 153, 255]), ("difference", [153, 51, 204]), ("softLight", [180, 114, 114]),
        ("add", [255, 255, 255]),
    ])
    func blendModes(mode: String, color: [Int]) throws {
        let layers =
            ##"{"type": "color", "color": "#cc6633"}, {"type": "color", "color": "#3399ff", "blendMode": "\##(mode)"}"##
        expectNear(try drawn(layers)[0, 0], color)
        var solid = Scene(2, 2)
        solid.add(Color(rgb: Components(color.map(Double.init)) / 255))
        try expectNear(try drawn(layers, as: .ycbcr420)[0, 0], solid.drawn(as: .ycbcr420)[0, 0])
    }

    @Test(arguments: [1.5, 4, 9])
    func blurIsGaussian(radius: Double) throws {
        let row = try quadrants(#""crop": {"bottom": 10}, "effects": [{"type": "blur", "radius": \#(radius)}]"#).row(
            10, plane: 1)
        expectNear(
            row.map(Double.init), (0..<40).map { 127.5 * (1 + erf((Double($0) - 19.5) / radius / 2.0.squareRoot())) },
            within: 2)
    }

    @Test func sharpeningSteepensAnEdgeAndLeavesFlatsAlone() throws {
        let row = try quadrants(#""effects": [{"type": "colorAdjust", "contrast": 0.5}, {"type": "sharpen"}]"#).row(2)
        #expect(row[2] == 191 && row[19] > 220 && row[20] < 35 && row[37] == 64)
    }

    @Test func aVignetteDarkensOnlyTowardsTheCorners() throws {
        let picture = try drawn(#"{"type": "color", "color": "white", "effects": [{"type": "vignette", "amount": 1}]}"#)
        #expect(picture[20, 10][0] == 255 && picture[0, 0][0] < 30)
    }

    @Test func warmthKeepsTheBrightness() throws {
        let color = try drawn(
            #"{"type": "color", "color": "gray", "effects": [{"type": "colorAdjust", "temperature": 1}]}"#)[0, 0]
        #expect(color[0] > 140 && color[2] < 105)
        expectNear([(Components(color.map(Double.init)) * YCbCrMatrix.bt709.lumaWeights).sum()], [128], within: 1)
    }

    @Test func aVortexTurnsByItsFormula() throws {
        let vortex = #"{"type": "adjustment", "effects": [{"type": "vortex", "radius": 40, "angle": 180}]}"#
        let center = try staged(
            #"{"type": "color", "color": "white", "size": [2, 2], "position": [100, 45]}, \#(vortex)"#
        ).drawn().mass.center
        expectNear([center.x, center.y], [94.14, 59.14], within: 0.3)
    }

    @Test func dotsLeaveNoGapAndStayInPlace() throws {
        let dots = #""effects": [{"type": "pointillize", "radius": 3}]"#
        let picture = try drawn(#"{"type": "color", "color": "white", \#(dots)}"#)
        #expect(Set(picture.allSamples) == [255])
        #expect(try quadrants(dots).allSamples == quadrants(dots, at: 9).allSamples)
        #expect(try Set((0..<20).map { try quadrants(dots).row($0, plane: 1).firstIndex { $0 > 127 } }).count > 2)
    }

    @Test func aShakeMovesAndShowsNoEdge() throws {
        let shake = #""effects": [{"type": "shake", "amount": 3, "frequency": 7}]"#
        let frames = try (0..<10).map { try quadrants(shake, at: $0) }
        #expect(frames.allSatisfy { $0[0, 0] == Self.red && $0[39, 19] == Self.white })
        #expect(Set(frames.map { $0.row(0, plane: 1) }).count == 10)
    }

    @Test func magnifyingKeepsItsCentreAndShowsNoEdge() throws {
        let magnified = { (center: String) in
            try quadrants(#""effects": [{"type": "magnify", "zoom": 2.5, "center": \#(center)}]"#)
        }
        let corner = try magnified("[0, 0]")
        #expect(corner[0, 0] == Self.red && corner[39, 19] == Self.red)
        let outside = try magnified(#"["300%", "300%"]"#)
        #expect(outside[0, 0] == Self.white && outside[39, 19] == Self.white)
    }

    @Test func looksHaveTheirCharacter() throws {
        func graded(_ name: String, _ color: String) throws -> [Int] {
            try drawn(#"{"type": "color", "color": "\#(color)", "effects": [{"type": "look", "name": "\#(name)"}]}"#)[
                0, 0]
        }
        let spread = { (color: [Int]) in (color.max() ?? 0) - (color.min() ?? 0) }
        let warmth = { (name: String) in try graded(name, "gray")[0] - graded(name, "gray")[2] }
        let contrast = { (name: String) in try graded(name, "#c0c0c0")[1] - graded(name, "#404040")[1] }
        #expect(try spread(graded("chrome", "#4080a0")) > 96 && spread(graded("fade", "#4080a0")) < 70)
        #expect(try graded("fade", "black")[1] > 20 && graded("instant", "white")[2] < 230)
        #expect(try warmth("process") < -10 && warmth("transfer") > 10)
        #expect(try ["mono", "tonal", "noir"].allSatisfy { try spread(graded($0, "#c04080")) == 0 })
        #expect(try contrast("mono") < 120 && contrast("tonal") == 128 && contrast("noir") > 160)
    }

    /// The two layouts take different paths through nearly every step.
    @Test(arguments: effectCatalogue.map { $0.name }, ["", #""rotation": 20, "opacity": 0.7, "cornerRadius": 9,"#])
    func videoShowsWhatRGBShows(effect: String, keys: String) throws {
        let timeline = try staged(
            #"{"type": "image", "src": "s.png", "size": [101, 51], \#(keys) "effects": [\#(usualEffect(effect))]}"#)
        var converted = Scene(160, 90)
        try converted.add(timeline.drawn())
        let wanted = try converted.drawn(as: .ycbcr420).allSamples
        let got = try timeline.drawn(as: .ycbcr420).allSamples
        #expect(Double(zip(wanted, got).reduce(0) { $0 + abs($1.0 - $1.1) }) / Double(got.count) < 0.8)
    }
}
