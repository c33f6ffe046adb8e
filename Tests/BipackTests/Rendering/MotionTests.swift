import BipackCPU
import BipackCore
import BipackPlan
import BipackProject
import Testing

/// Mattes from layers, perspective, motion blur, backdrops and what spreads, on a black canvas of 160×90.
@Suite struct MotionTests {
    private func white(_ keys: String) -> String { #"{"type": "color", "color": "white", \#(keys)}"# }

    private func corners(_ points: String...) -> String {
        let members = zip(["topLeft", "topRight", "bottomRight", "bottomLeft"], points).map { #""\#($0)": \#($1)"# }
        return #""corners": {\#(members.joined(separator: ", "))}"#
    }

    @Test(arguments: [
        ("", [0, 255, 0]), (#", "invert": true"#, [255, 0, 255]), (#", "channel": "luma""#, [0, 18, 0]),
    ])
    func aMatteLayerActsAsItIsPlacedAndTimed(keys: String, levels: [Int]) throws {
        let window =
            #"{"type": "color", "color": "blue", "id": "w", "size": [40, 90], "duration": 1, "position": {"from": [20, 45], "to": [140, 45]}}"#
        let timeline = try staged(white(#""matte": {"layer": "w"\#(keys)}"#) + "," + window)
        let picture = try timeline.drawn(at: 15)
        expectNear([20, 80, 140].flatMap { picture[$0, 45] }, levels.flatMap { [$0, $0, $0] })
        #expect(try timeline.drawn(at: 45)[140, 45][2] == levels[0])
    }

    @Test func aMattedLayerKeepsItsBlendModeAndAMatteMayHaveAMatte() throws {
        let layers = [
            #"{"type": "color", "color": "red"}"#, white(#""blendMode": "difference", "matte": {"layer": "a"}"#),
            white(#""id": "a", "size": [80, 90], "position": "left", "matte": {"layer": "b"}"#),
            white(#""id": "b", "size": [160, 20]"#),
        ]
        let picture = try staged(layers.joined(separator: ",")).drawn()
        #expect([picture[20, 45], picture[20, 5], picture[140, 45]] == [[0, 255, 255], [255, 0, 0], [255, 0, 0]])
    }

    @Test func anAdjustmentActsThroughAMatte() throws {
        let adjustment = #"{"type": "adjustment", "effects": [{"type": "invert"}], "matte": {"layer": "a"}}"#
        #expect(
            try staged(adjustment + "," + white(#""id": "a", "size": [20, 10]"#)).drawn().brightBox == [70, 40, 90, 50])
    }

    @Test func anAdjustmentActsInsideItsOwnMaskAndItsMatte() throws {
        let mask = #""mask": {"points": [[10, 10], ["50%", 10], ["50%", 45], [10, 45]]}"#
        let keys = #""type": "adjustment", "effects": [{"type": "invert"}]"#
        #expect(try staged("{\(keys), \(mask)}").drawn().brightBox == [10, 10, 80, 45])
        let both = #"{\#(keys), \#(mask), "matte": {"layer": "a"}},"# + white(#""id": "a", "size": [20, 10]"#)
        #expect(try staged(both).drawn().brightBox == [70, 40, 80, 45])
        // In release 1, a group's mask for its layers passed over an adjustment.
        let inner = #"{"type": "color", "color": "black", "mask": {"radius": 999}}, {\#(keys)}"#
        #expect(
            try staged(#"{"type": "group", "defaults": {\#(mask)}, "layers": [\#(inner)]}"#).drawn()[150, 80][0] == 255)
    }

    @Test func anAdjustmentReplacesWhatLiesUnderItsMatte() throws {
        let below = ##"{"type": "color", "color": "#ffffff80"}"##
        let adjustment = #"{"type": "adjustment", "effects": [{"type": "invert"}], "matte": {"layer": "a"}}"#
        let layers = [below, adjustment, white(#""id": "a", "size": [20, 10]"#)].joined(separator: ",")
        let picture = try staged(#"{"type": "color", "color": "gray"}, {"type": "group", "layers": [\#(layers)]}"#)
            .drawn()
        expectNear([picture[80, 45][0], picture[9, 9][0]], [64, 192])
    }

    @Test func aMatteIsNeverSeenItself() throws {
        let matte = white(#""id": "m", "duration": 3"#)
        #expect(try staged(white(#""enabled": false, "matte": {"layer": "m"}"#) + "," + matte).layers(at: 0) == [])
        let group =
            #"{"type": "group", "defaults": {"matte": {"layer": "m"}}, "layers": [\#(white(#""duration": 1"#)), \#(matte)]}"#
        #expect(try prepared(#"{"layers": [\#(group)]}"#).frameCount == 30)
    }

    @Test(arguments: [
        ("a", "the layer is its own matte;"), ("b", "its own matte, by way of layers[1]"),
        ("c", "which has another parent"),
        ("m", "shows no picture"), ("z", #"no layer has the id "z""#),
    ])
    func aWrongMatteIsAnError(id: String, cause: String) {
        let layers = [
            white(#""id": "a", "matte": {"layer": "\#(id)"}"#), white(#""id": "b", "matte": {"layer": "a"}"#),
            #"{"type": "group", "layers": [\#(white(#""id": "c""#))]}"#,
            #"{"type": "audio", "id": "m", "src": "m.wav"}"#,
        ]
        let found = problems { try staged(layers.joined(separator: ",")) }
        #expect(found.first?.contains(cause) == true, "\(found)")
    }

    @Test func mattesThatMultiplyAreRefusedAtOnce() {
        let nested = (0..<30).reduce(white(#""opacity": 1"#)) { inner, depth in
            let user = white(#""matte": {"layer": "m\#(depth)"}"#)
            return #"\#(user), \#(user), {"type": "group", "id": "m\#(depth)", "layers": [\#(inner)]}"#
        }
        #expect(problems { try staged(nested) }.first?.contains("past the limit of 1000000 layers") == true)
    }

    @Test(arguments: [
        (#""size": {"from": [0, 20], "to": [160, 20]}, "position": "left""#, [0, 35, 80, 55]),
        (#""mask": {"radius": {"from": 0, "to": "50%"}}"#, [58, 23, 102, 67]),
        (#""mask": {"points": [[0, 0], [40, 0], [40, 20], {"from": [-20, 20], "to": [20, 20]}]}"#, [0, 0, 40, 20]),
        (#""mask": {"path": "M10 10h20v20H10zM50 50h10v10H50z"}"#, [10, 10, 60, 60]),
    ])
    func sizesAndMasksMove(keys: String, box: [Int]) throws {
        expectNear(try staged(white(keys)).drawn(at: 30).brightBox, box)
    }

    @Test func aCropMovesAsAWholeOrSideBySide() throws {
        let plan = { try staged(#"{"type": "image", "src": "s.png", "crop": \#($0 as String)}"#).layers(at: 30) }
        #expect(try plan(#"{"from": {}, "to": {"right": 40}}"#) == plan(#"{"right": {"from": 0, "to": 40}}"#))
        #expect(try plan(#"{"right": {"from": 0, "to": 40}}"#) == plan(#"{"right": 20}"#))
    }

    @Test func cornersMapInPerspective() throws {
        let keys = corners("[60, 10]", "[100, 10]", "[140, 90]", "[20, 90]")
        let picture = try staged(#"{"type": "image", "src": "s.png", \#(keys)}"#).drawn()
        // The middle is where the diagonals cross.
        let found = [picture[75, 26], picture[85, 26], picture[75, 34], picture[85, 34], picture[30, 12]]
        expectNear(Array(found.joined()), [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 0, 0, 0], within: 6)
        let inside = try staged(white(keys + #", "offset": [0, -5]"#)).drawn()
        expectNear([inside.mass.area], [6400], within: 8)
    }

    @Test func cornersTheOtherWayRoundShowTheBack() throws {
        let keys = corners("[160, 0]", "[0, 0]", "[0, 90]", "[160, 90]")
        expectNear(try staged(#"{"type": "image", "src": "s.png", \#(keys)}"#).drawn()[20, 20], [0, 255, 0])
    }

    @Test func cornersThatCrossAreAnErrorAtRestAndShowNothingInPassing() throws {
        for keys in [corners("[0, 0]", "[9, 9]", "[9, 0]", "[0, 9]"), corners("[0, 0]", "[4, 4]", "[9, 9]", "[0, 9]")] {
            #expect(problems { try staged(white(keys)) }.first?.hasPrefix("layers[0].corners: they cross") == true)
        }
        let folding = try staged(
            white(corners(#"{"from": [0, 0], "to": [160, 90]}"#, "[160, 0]", "[160, 90]", "[0, 90]")))
        #expect([10, 30, 50].map { folding.layers(at: $0).count } == [1, 0, 0])
    }

    @Test func aSteepSlantDoesNotAlias() throws {
        var scene = Scene(160, 96)
        scene.add(Picture(160, 96) { x, y in Array(repeating: (x + y) % 2 * 255, count: 3) })
        scene.top.projections = [
            try #require(Projection(from: [160, 96], onto: [[70, 10], [90, 10], [160, 96], [0, 96]]))
        ]
        let picture = try scene.drawn()
        expectNear((14..<26).flatMap { picture.row($0)[74..<86] }, Array(repeating: 128, count: 144), within: 14)
    }

    @Test(arguments: [6.0, 20, 60]) func motionBlurIsTheMeanOverTheShutter(length: Double) throws {
        let position = #"{"from": [\#(80 - 60 * length), 45], "to": [\#(80 + 60 * length), 45]}"#
        let row = try staged(white(#""size": [10, 20], "motionBlur": 180, "position": \#(position)"#)).drawn(at: 30)
            .row(45)
        let wanted = (0..<160).map {
            255 * ((5 + length / 2 - abs(Double($0) - 79.5)) / length).clamped(to: 0...min(1, 10 / length))
        }
        expectNear(row.map(Double.init), wanted, within: 8)
    }

    @Test func aTurnIsBlurredAlongItsArc() throws {
        let bar = white(#""size": [80, 4], "motionBlur": 360, "rotation": {"from": -2700, "to": 2700}"#)
        let picture = try staged(bar).drawn(at: 30)
        // At 30 pixels from the middle, the bar is in each place for 4 of the 47 pixels that it sweeps.
        expectNear([picture[110, 45][0], picture[105, 61][0], picture[80, 15][0]], [21, 22, 0], within: 2)
    }

    @Test(arguments: [
        #""position": [50, 50]"#, #""position": {"from": [0, 0], "to": [50, 50], "duration": 0.5}"#,
        #""position": {"from": [0, 0], "to": [50, 50], "duration": 1, "easing": "hold"}"#,
        #""zoom": {"from": 1, "to": 9}"#,
    ])
    func aLayerAtRestOrInAJumpIsNotBlurred(keys: String) throws {
        #expect(
            try staged(white(keys + #", "motionBlur": 360"#)).plan(ofFrame: 30) == staged(white(keys)).plan(ofFrame: 30)
        )
    }

    @Test func theProjectsMotionBlurIsADefault() throws {
        let moving = #""size": [9, 9], "rotation": {"from": 0, "to": 360, "duration": 1, "repeat": "loop"}"#
        let layers = white(moving) + "," + white(moving + #", "motionBlur": 0"#)
        let plan = try prepared(#"{"duration": 2, "motionBlur": "180deg", "layers": [\#(layers)]}"#).plan(ofFrame: 30)
        // A whole turn that starts again is no jump.
        #expect(plan.root.layers.map(\.projections.count) == [17, 0])
    }

    @Test(arguments: ["center", "left"]) func aBackdropFillsTheBarsAndLeavesThePicture(place: String) throws {
        let clip = #"{"type": "video", "src": "film.mp4", "position": "\#(place)""#
        let plain = try staged(clip + "}").drawn()
        let filled = try staged(#"{"type": "sequence", "backdrop": "blur", "layers": [\#(clip)}]}"#).drawn()
        expectNear(Array(filled.row(20)[21..<119]), Array(plain.row(20)[21..<119]))
        expectNear(filled[155, 4] + plain[155, 4], [0, 255, 0, 0, 0, 0], within: 2)
        #expect((0..<90).map { Double(filled[155, $0][0]) }.largestStep < 30)
    }

    @Test func aGroupsBackdropLeavesItsStickersAlone() throws {
        let layers =
            #"{"type": "video", "src": "film.mp4"}, {"type": "image", "src": "s.png"}, {"type": "shape", "shape": "path", "d": "M0 0h9v9z", "size": [50, 9]}"#
        let found = try staged(#"{"type": "group", "backdrop": "blur", "layers": [\#(layers)]}"#).layers(at: 0)
        #expect(found.map { $0.contains("blur") } == [true, false, false, false])
    }

    @Test(arguments: [
        (#""text", "text": "a""#, true), (#""image", "src": "s.png""#, false), (#""image", "src": "a.gif""#, true),
        (#""video", "src": "a.mp4""#, false),
    ])
    func aBlurSpreadsOnlyFromWhatIsCutOut(source: String, spreads: Bool) throws {
        let layer = try staged(#"{"type": \#(source), "effects": [{"type": "blur"}]}"#).layers(at: 0)[0]
        #expect(layer.contains("pad 24 → blur 8") == spreads)
    }

    @Test(arguments: [FrameFormat.rgb, .ycbcr420]) func aGlowSurroundsAShapeAndKeepsItsColour(format: FrameFormat)
        throws
    {
        let box = #"{"type": "shape", "shape": "rectangle", "size": [20, 20], "fill": "gray""#
        let plain = try staged(box + "}").drawn(as: format)
        let glowing = try staged(box + #", "effects": [{"type": "glow", "radius": 6}]}"#).drawn(as: format)
        expectNear(glowing[80, 45] + glowing[107, 45], plain[80, 45] + plain[107, 45])
        #expect(glowing[92, 45][0] > plain[92, 45][0] + 25)
    }

    @Test func grainKeepsTheMeanAndIsTheSameForTheSameFrame() throws {
        let timeline = try staged(#"{"type": "color", "color": "gray", "effects": [{"type": "grain"}]}"#)
        let frames = try [3, 3, 4].map { try timeline.drawn(at: $0).samples(plane: 0).map { Double($0 - 128) } }
        #expect(frames[0] == frames[1] && frames[0] != frames[2])
        expectNear(
            [frames[0].reduce(0, +) / 14_400, (frames[0].reduce(0) { $0 + $1 * $1 } / 14_400).squareRoot()], [0, 5.3],
            within: 0.3)
    }

    @Test func aPushCoversAPictureThatStandsStill() throws {
        let second =
            #"{"type": "color", "color": "gray", "duration": 1, "transition": {"type": "push", "duration": 1}}"#
        let picture = try staged(
            #"{"type": "sequence", "layers": [{"type": "video", "src": "a.mp4", "duration": 1}, \#(second)]}"#
        ).drawn(at: 15)
        #expect([picture[70, 10], picture[90, 10]] == [[255, 0, 0], [128, 128, 128]])
    }
}
