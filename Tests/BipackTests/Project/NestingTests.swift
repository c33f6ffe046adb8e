import BipackCore
import BipackPlan
import BipackProject
import Testing

/// Groups, sequences and transitions, and the clocks and sound of the layers in them.
@Suite struct NestingTests {
    @Test func aGroupsOpacityAppliesToTheWhole() throws {
        let group = #"""
            {"type": "group", "opacity": 0.5, "defaults": {"type": "color"}, "layers": [
              {"color": "red"},
              {"color": "blue"}]}
            """#
        #expect(try staged(group).drawn()[80, 45] == [0, 0, 128])
    }

    @Test func aGroupHasItsOwnCanvasAndIsFittedAsAnImage() throws {
        let inner = #"{"type": "color", "color": "white", "size": ["50%", "200%"], "position": "left"}"#
        let timeline = try staged(#"{"type": "group", "canvas": [40, 20], "layers": [\#(inner)]}"#)
        #expect(try timeline.drawn().brightBox == [60, 35, 80, 55])
    }

    @Test func aPlainGroupGivesWayToItsLayers() throws {
        let timeline = try staged(#"{"type": "group", "layers": [{"type": "video", "src": "a.mp4"}]}"#)
        #expect(timeline.layers(at: 1) == ["a.mp4#1 → at 0,0 160×90"])
    }

    @Test func layersCountFromTheirGroupAndEndWithIt() throws {
        let timeline = try prepared(
            #"""
            {"layers": [
              {"type": "group", "start": "2f", "duration": "4f", "layers": [
              {"type": "video", "src": "a.mp4", "start": "1f"}]}]}
            """#
        )
        #expect(timeline.shownFrames == [-1, -1, -1, 0, 1, 2])
        #expect(timeline.mix.tracks.map(\.span) == [Rational(1, 10)..<Rational(1, 5)])
    }

    @Test func theProjectCanEndWithALayerInsideAGroup() throws {
        let group = #"""
            {"type": "group", "start": 1, "layers": [
              {"type": "video", "src": "film.mp4", "id": "f"},
              {"type": "video", "src": "a.mp4"}]}
            """#
        #expect(try prepared(#"{"duration": {"of": "f"}, "layers": [\#(group)]}"#).frameCount == 48)
    }

    @Test func aSequencePlaysInTurnWithGapsAndOverlaps() throws {
        let parts =
            #"{"transition": {"type": "dip"}}, {"start": "1f"}, {"transition": {"type": "wipe", "duration": "1f"}}"#
        let timeline = try prepared(
            #"""
            {"layers": [
              {"type": "sequence", "defaults": {"type": "video", "src": "a.mp4", "duration": "3f", "text": "x"},
              "layers": [\#(parts)]}]}
            """#
        )
        #expect(timeline.shownFrames == [0, 1, 2, -1, 0, 1, 2, 1, 2])
        #expect(timeline.mix.tracks.map { $0.gains.map { $0.value(at: Rational(13, 60)) } } == [[], [0.5], [0.5]])
    }

    private static let red = [255, 0, 0]
    private static let blue = [0, 0, 255]

    /// A quarter of the way from red to blue, at the left, the top, the middle, the bottom and the right.
    @Test(arguments: [
        (#""type": "dissolve""#, Array(repeating: [191, 0, 64], count: 5)),
        (#""type": "dissolve", "easing": "hold""#, Array(repeating: red, count: 5)),
        (#""type": "dip", "color": "lime""#, Array(repeating: [128, 128, 0], count: 5)),
        (#""type": "wipe""#, [red, red, red, red, blue]),
        (#""type": "wipe", "direction": "down""#, [red, blue, red, red, red]),
        (#""type": "slide", "direction": "right""#, [blue, red, red, red, red]),
        (#""type": "slide", "direction": "up""#, [red, red, red, blue, red]),
        (#""type": "iris""#, [red, red, blue, red, red]),
    ])
    func transitions(keys: String, colors: [[Int]]) throws {
        let parts = #"{"color": "red"}, {"color": "blue", "transition": {"duration": "20f", \#(keys)}}"#
        let timeline = try staged(
            #"{"type": "sequence", "defaults": {"type": "color", "duration": 1}, "layers": [\#(parts)]}"#)
        let picture = try timeline.drawn(at: 15, as: .rgba)
        expectNear(
            [(5, 45), (80, 5), (80, 45), (80, 85), (155, 45)].flatMap { picture[$0, $1].prefix(3) },
            colors.flatMap { $0 })
        let reds = picture.samples(plane: 0)
        let greens = picture.samples(plane: 1)
        let blues = picture.samples(plane: 2)
        #expect(
            reds.indices.allSatisfy { abs(reds[$0] + greens[$0] + blues[$0] - 255) <= 1 },
            "no seam lets the background through")
    }

    @Test func anAdjustmentTouchesWhatIsBelowItForItsTime() throws {
        let grey = #"""
            {"type": "adjustment", "start": 1, "opacity": 0.5, "effects": [
              {"type": "colorAdjust", "saturation": 0}]}
            """#
        let timeline = try prepared(
            #"""
            {"width": 8, "height": 8, "duration": 2, "background": "red", "layers": [
              \#(grey),
              {"type": "color", "color": "blue", "size": [2, 2]}]}
            """#
        )
        try expectNear(
            timeline.drawn(at: 29)[0, 0] + timeline.drawn(at: 30)[0, 0] + timeline.drawn(at: 30)[4, 4],
            [255, 0, 0, 155, 27, 27, 0, 0, 255])
    }

    @Test(arguments: [
        (#""type": "video", "src": "a.mp4", "speed": 2, "sourceEnd": 0.2"#, [0, 2, 4]),
        (#""type": "video", "src": "a.mp4", "speed": 0.5, "sourceEnd": "2f""#, [0, 0, 1, 1]),
        (
            #""type": "video", "src": "a.mp4", "loop": true, "sourceStart": 0.5, "sourceEnd": 0.6, "duration": "7f""#,
            [15, 16, 17, 15, 16, 17, 15]
        ),
        (#""type": "image", "src": "a.gif", "start": "1f", "duration": "11f""#, [-1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0]),
        (#""type": "image", "src": "a.gif", "loop": false, "duration": "11f""#, [0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2]),
    ])
    func speedAndLoops(keys: String, frames: [Int]) throws {
        #expect(try prepared(#"{"layers": [{\#(keys)}]}"#).shownFrames == frames)
    }

    @Test func soundTakesTheVolumeFadesAndDuckOfItsGroup() throws {
        let music = #"""
            {"type": "audio", "src": "m.wav", "volume": {"from": 0, "to": 1},
              "speed": 2, "loop": true, "sourceEnd": 1}
            """#
        let track = try staged(
            #"{"type": "group", "id": "g", "volume": 0.5, "fadeOut": 2, "duck": 0.3, "layers": [\#(music)]}"#
        ).mix.tracks[0]
        #expect(track.gains.map { $0.value(at: 1) } == [0.5, 0.5, 0.5])
        #expect(
            track.span == 0..<2 && track.timeMap.speed == .constant(2) && track.ids == ["g"]
                && track.duck == MixPlan.Duck(gain: 0.3))
        #expect(track.timeMap.loop?.length == 1 && track.softensLoopSeam)
    }

    @Test func onlyRealCutsAreSoftened() throws {
        let halves = #"""
            {"type": "audio", "src": "m.wav", "sourceEnd": 0.5},
            {"type": "audio", "src": "m.wav", "start": 0.5, "sourceStart": 0.5, "volume": 0.5}
            """#
        let alike = halves.replacing(#", "volume": 0.5"#, with: "")
        #expect(try staged(alike).mix.tracks.flatMap { [$0.softensStart, $0.softensEnd] } == [false, true])
        #expect(
            try staged(halves).mix.tracks.flatMap { [$0.softensStart, $0.softensEnd] } == [false, false, false, true])
    }

    @Test func cuesShowOnTimeAndStack() throws {
        let timeline = try staged(#"{"type": "subtitles", "src": "a.srt", "sourceStart": 0.1}"#)
        #expect(
            [11, 12, 21, 27, 42].map(timeline.layers) == [
                [], [#""Hello" → at 75,75.5 10×10"#], [#""Hello\nWorld" → at 69,75.5 22×10"#],
                [#""World" → at 75,75.5 10×10"#], [],
            ])
    }

    @Test func scalingTheOutputKeepsTheLayout() throws {
        let text = #"""
            {"width": 40, "height": 20, "layers": [
              {"type": "color", "color": "white", "size": [10, 4], "position": [10, 5]}]}
            """#
        #expect(try prepared(text, scale: 3).drawn().brightBox == [15, 9, 45, 21])
    }
}
