import BipackCPU
import BipackCore
import BipackPlan
import BipackProject
import Testing

/// Shapes and gradients on a black canvas of 160×90.
@Suite struct ShapeTests {
    private func shape(_ keys: String, at frame: Int = 0) throws -> Picture {
        try staged(#"{"type": "shape", "shape": \#(keys)}"#).drawn(at: frame)
    }

    private func gradient(_ keys: String) throws -> Picture {
        try staged(#"{"type": "color", "color": {"gradient": \#(keys)}}"#).drawn()
    }

    @Test(arguments: [
        (#""ellipse", "size": [80, 60]"#, 3769.9, [40, 15, 120, 75]),
        (#""ellipse", "size": [60, "auto"], "cornerRadius": 30, "stroke": {"width": 6}"#, 1131, [47, 12, 113, 78]),
        (#""rectangle", "size": [40, 20], "cornerRadius": 10"#, 714.2, [60, 35, 100, 55]),
        (#""rectangle", "size": [40, 20], "stroke": {}, "fill": "white""#, 1056, [58, 33, 102, 57]),
        (#""rectangle", "size": [40, 20], "stroke": {}, "crop": {"right": 20}"#, 240, [68, 33, 90, 57]),
        (#""line", "points": [[20, 40], ["50%", 40]], "stroke": {"cap": "square"}"#, 256, [18, 38, 82, 42]),
        (#""line", "points": [[20, 40], [120, 40]], "stroke": {"dash": [10, 15]}"#, 160, [20, 38, 105, 42]),
        (#""line", "points": [[20, 40], [120, 40]], "stroke": {"dash": [0, 0]}"#, 400, [20, 38, 120, 42]),
        (#""line", "points": [[20, 40], [120, 40]], "rotation": 90, "scale": [0.5, 1]"#, 200, [68, 15, 72, 65]),
        (#""ellipse", "size": [60, 60], "stroke": {"width": 2}, "trim": {"end": 0.25}"#, 94.2, [80, 14, 111, 45]),
        (#""path", "d": "M0 0h4v2H0z", "size": [40, "auto"], "position": "bottomRight""#, 800, [120, 70, 160, 90]),
        (#""path", "d": "M10 10h60v60H10zM30 30v20h20V30z""#, 3200, [10, 10, 70, 70]),
    ])
    func aShapeHasItsAreaAndItsPlace(keys: String, area: Double, box: [Int]) throws {
        let picture = try shape(keys)
        expectNear([picture.mass.area], [area], within: 0.003 * area + 1)
        #expect(picture.brightBox == box)
    }

    @Test(arguments: [20.0, 10_000]) func aShapeIsSharpAtAnyScale(scale: Double) throws {
        let row = try shape(#""ellipse", "size": [4, 4], "scale": \#(scale), "anchor": [0, 0.5], "position": [80, 45]"#)
            .row(45)
        #expect(Array(row[78...81]).map { ($0 + 8) / 16 } == [0, 0, 16, 16])
    }

    @Test func anArrowheadRidesTheTrimmedEndAndDashesStayPut() throws {
        let line = #""line", "points": [[20, 40], [140, 40]], "#
        let drawing = line + #""stroke": {"arrow": "end"}, "trim": {"end": {"from": 0, "to": 1}}"#
        expectNear(try shape(drawing, at: 30).brightBox, [20, 34, 80, 46])
        expectNear([try shape(drawing, at: 30).mass.area, try shape(drawing).mass.area], [48 * 4 + 72, 0], within: 1)
        let dashed = {
            try shape(line + #""stroke": {"dash": [7, 5]}, "trim": {"start": \#($0 as Double)}"#).row(40)[60...]
        }
        #expect(try dashed(0.25) == dashed(0))
    }

    @Test func anArrowheadGrowsAgainOnEachPartOfAPath() throws {
        let picture = try shape(#""path", "d": "M0 10h50M80 30v50", "stroke": {"arrow": "end"}, "trim": {"end": 0.54}"#)
        expectNear([picture.mass.area], [200 + 8], within: 1)
    }

    @Test func dashesTooFineToSeeAreTheirShareOfALine() throws {
        #expect(
            try shape(#""line", "points": [[0, 40], [1e6, 40]], "stroke": {"dash": [1e-6, 3e-6]}"#)[80, 40] == [
                64, 64, 64,
            ])
    }

    @Test(arguments: [
        ("M20,20 L100,20 L20,80 Z", "m20 20h80l-80 60z"), ("M20 20 100 20 20 80", "M20,20+1e2,20.,2e+1\n.8e2"),
        ("M10 40C10 10 40 10 40 40C40 70 70 70 70 40", "m10 40c0-30 30-30 30 0s30 30 30 0"),
        ("M10 40Q25 10 40 40Q55 70 70 40", "m10 40q15-30 30 0t30 0"),
        ("M50 60a30 30 0 0160 0z", "M50 60A1 1 0 1 1 110 60"),
        ("M10 10h20v20z L10 50 0 50", "M10 10h20v20zM10 10v40H0"), ("M0 0h40a0 9 0 0 0 0 40", "M0 0h40v40"),
    ])
    func pathDataHasManySpellings(first: String, second: String) throws {
        let pictures = try [first, second].map { try shape(#""path", "d": \#(JSON.string($0))"#) }
        #expect(pictures[0].mass.area > 300)
        expectNear(pictures[0].samples(plane: 0), pictures[1].samples(plane: 0), within: 2)
    }

    @Test(arguments: [("0 0", 228.3, true), ("0 1", 228.3, false), ("1 0", 2285, true), ("1 1", 2285, false)])
    func anArcTakesTheWayThatItsFlagsSay(flags: String, area: Double, isBelow: Bool) throws {
        // The chord spans a quarter of the circle, whose radius is 20 √2.
        let picture = try shape(#""path", "d": "M60 45A28.2843 28.2843 0 \#(flags) 100 45z", "scale": 0.5"#)
        #expect((picture.mass.center.y > 45) == isBelow)
        expectNear([picture.mass.area], [area / 4], within: 2)
    }

    @Test(arguments: [
        ("L1 2", #"needs the command M at character 1, "L1 2""#),
        ("M0 0 L10", "needs a number of up to a million at character 9, its end"),
        ("M0 0L1 2 X3", #"or Z) at character 10, "X3""#),
        ("M0 0a5 5 0 2 0 9 9", "needs a flag, 0 or 1 at character 12"),
        ("M0 0L1e999 0", "at character 6"), ("M0 0h1z5", "at character 8"), ("M0 0L1,,2", "at character 8"),
        ("M5 5", "has no line or curve"), ("", "at character 1"), ("M0 0h9e5h9e5", "goes past the limit"),
    ])
    func badPathDataIsAnErrorWithItsPlace(data: String, cause: String) {
        let found = problems { try shape(#""path", "d": "\#(data)""#) }
        #expect(found.count == 1 && found[0].hasPrefix("layers[0].d: ") && found[0].contains(cause), "\(found)")
    }

    @Test(arguments: [
        (#""line""#, "points: is missing"), (#""path""#, "d: is missing"),
        (#""ellipse", "d": "M0 0h1""#, "only for the shape path"),
        (#""ellipse", "trim": {"end": 0.5}"#, "the shape has none"), (#""ellipse", "size": [0, 5]"#, "each above 0"),
        (#""ellipse", "stroke": {}, "trim": {"start": 0.6, "end": 0.5}"#, "trim.end: is before its start"),
        (
            #""line", "points": {"from": [[0, 0], [1, 1]], "to": [[0, 0], [1, 1], [2, 2]]}"#,
            "lists of different lengths"
        ),
        (#""ellipse", "size": {"from": [1, "auto"], "to": [2, 2]}"#, #"has "auto" in only some"#),
        (#""ellipse", "fill": {"gradient": "linear", "stops": ["red"]}"#, "a list of 2 to 256 stops"),
    ])
    func aWrongShapeIsAnError(keys: String, cause: String) {
        let found = problems { try shape(keys) }
        #expect(found.count == 1 && found[0].contains(cause), "\(found)")
    }

    @Test func pointsMoveTogetherOrOneByOne() throws {
        let whole = try shape(#""line", "points": {"from": [[0, 0], [40, 80]], "to": [[0, 0], [120, 0]]}"#, at: 30)
        let single = try shape(#""line", "points": [[0, 0], {"from": [40, 80], "to": [120, 0]}]"#, at: 30)
        #expect(whole.allSamples == single.allSamples && whole[40, 20][0] == 255)
    }

    @Test func aShapeThatOnlyMovesKeepsItsPicture() throws {
        let parts = {
            try staged(#"{"type": "shape", "shape": "ellipse", \#($0 as String)}"#).plan(ofFrame: 9).root.layers[0]
                .staticParts
        }
        #expect(try parts(#""fadeIn": 1"#) == .pictureAndPlace)
        #expect(try parts(#""rotation": {"from": 0, "to": 9}"#) == .picture)
        #expect(try parts(#""stroke": {"width": {"from": 0, "to": 9}}"#) == .nothing)
    }

    @Test func gradientsHaveTheGeometryOfCSS() throws {
        let across = try gradient(#""linear", "angle": "90deg", "stops": ["black", "white"]"#)
        expectNear(across.row(7).map(Double.init), (0..<160).map { 255 * (Double($0) + 0.5) / 160 }, within: 1)
        let slanted = try gradient(#""linear", "angle": 45, "stops": ["black", "white"]"#)
        expectNear([slanted[0, 89][0], slanted[159, 0][0], slanted[0, 0][0]], [1, 254, 92])
        let radial = try gradient(#""radial", "center": [0, 0], "stops": ["white", "black"]"#)
        expectNear([radial[159, 0][0], radial[0, 89][0], radial[159, 89][0]], [75, 75, 1], within: 2)
    }

    @Test func stopsAreSpreadAndNeverGoBack() throws {
        let stops = #"["red", "lime", {"at": "50%", "color": "blue"}, {"at": 0.2, "color": "white"}, "transparent"]"#
        let picture = try gradient(#""linear", "angle": 90, "stops": \#(stops)"#)
        expectNear([40, 79, 80, 120].flatMap { picture[$0, 9] }, [0, 252, 3, 0, 3, 252, 253, 253, 253, 126, 126, 126])
    }

    @Test(arguments: [8, 10]) func aFaintGradientHasNoBands(depth: Int) throws {
        var timeline = try staged(
            ##"{"type": "color", "color": {"gradient": "linear", "stops": ["#202020", "#212121"]}}"##)
        timeline.color.bitDepth = depth
        let picture = try timeline.drawn(as: .ycbcr420)
        let means = (0..<90).map { Double(picture.row($0).reduce(0, +)) / 160 }
        let grays = (0..<90).map { (row: Int) -> Double in 32 + (Double(row) + 0.5) / 90 }
        let wanted = grays.map { (gray: Double) -> Double in (16 + gray * 219 / 255) * (depth == 8 ? 1 : 4) }
        expectNear(means, wanted, within: 0.1)
    }

    @Test func inHDRAPaintsWhiteIsReferenceWhite() throws {
        let shape =
            #"{"type": "shape", "shape": "ellipse", "stroke": {"width": 20}, "fill": {"gradient": "linear", "stops": ["white", "white"]}}"#
        var timeline = try prepared(#"{"width": 160, "height": 90, "colorSpace": "hlg", "layers": [\#(shape)]}"#)
        timeline.color = ColorDescription(space: .hlg, bitDepth: 10)
        let picture = try timeline.drawn(as: .ycbcr420)
        expectNear(picture[80, 45] + picture[80, 2], [721, 512, 512, 721, 512, 512])
    }
}
