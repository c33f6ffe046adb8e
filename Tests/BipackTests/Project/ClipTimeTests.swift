import BipackCore
import BipackPlan
import BipackProject
import Testing

/// Speed, direction, runs of pictures, and times that name a layer.
@Suite struct ClipTimeTests {
    private func clip(_ keys: String) throws -> Timeline {
        try prepared(#"{"layers": [{"type": "video", "src": "a.mp4", \#(keys)}]}"#)
    }

    /// The seconds of each layer that has an id.
    private func spans(_ layers: String, keys: String = "") throws -> [[Double]] {
        let timeline = try prepared(#"{"fps": 20, \#(keys) "layers": [\#(layers)]}"#)
        return timeline.overview.layers.map { [$0.span.lowerBound.double, $0.span.upperBound.double] }
    }

    private func red(_ keys: String) -> String { #"{"type": "color", "color": "red", \#(keys)}"# }

    @Test func aRampFollowsItsIntegralAndEndsWithItsSource() throws {
        let shown = try clip(#""speed": {"from": 1, "to": 3, "duration": 1}"#).shownFrames
        let wanted = (0..<30).map { (frame: Int) -> Int in (30 * frame + frame * frame + 9) / 30 }
        #expect(shown == wanted)
    }

    @Test func aRampThatIsTimedByItsClipNeedsADuration() throws {
        let found = problems { try clip(#""speed": {"from": 1, "to": 3}"#) }
        #expect(found.count == 1 && found[0].hasPrefix("layers[0].speed: is timed by the clip's length"))
        #expect(try clip(#""speed": {"from": 1, "to": 3}, "end": 1"#).shownFrames.last == 57)
    }

    @Test func aFreezeShowsTheFrameThatPlayingWouldBeginWithInSilence() throws {
        let frozen = try clip(#""sourceStart": 0.495, "speed": 0, "duration": 0.1"#)
        #expect(frozen.shownFrames == [15, 15, 15] && frozen.mix.tracks.isEmpty)
        #expect(try !clip(#""speed": 0"#).hasDuration)
    }

    @Test(arguments: [#""sourceStart": 0.5, "sourceEnd": 1"#, #""sourceEnd": 0.508"#, #""sourceEnd": 0.525"#])
    func reverseShowsTheSameFramesBackwards(range: String) throws {
        #expect(try clip(range + #", "reverse": true"#).shownFrames == clip(range).shownFrames.reversed())
    }

    @Test func reverseLoopsHoldsAndTakesItsMatteAlong() throws {
        let keys = #""sourceEnd": 0.1, "reverse": true, "duration": 0.2"#
        #expect(try clip(keys + #", "loop": true"#).shownFrames == [2, 1, 0, 2, 1, 0])
        #expect(try clip(keys).shownFrames == [2, 1, 0, 0, 0, 0])
        let matted = try clip(#""reverse": true, "matte": {"src": "a.mp4"}"#)
        #expect(matted.layers(at: 1) == ["a.mp4#58 → matte a.mp4#58 luma → at 0,0 160×90"])
    }

    @Test func numberedPicturesRunFromTheLowestNumber() throws {
        let run = try prepared(#"{"layers": [{"type": "video", "src": "run/%02d.png", "numbered": {"fps": 12}}]}"#)
        #expect(run.rate == FrameRate(12) && run.files == ["run/07.png", "run/08.png", "run/09.png"])
        #expect((0..<3).flatMap(run.layers) == [7, 8, 9].map { "run/0\($0).png → at 0,0 40×20" })
    }

    @Test(arguments: [
        (#""run/%d.png", "numbered": {"fps": 24}"#, "run/8.png: is missing from the run, which goes on to 9"),
        (#""run/%03d.png", "numbered": {"fps": 24}"#, "no picture has such a name"),
        (#""run/07.png", "numbered": {"fps": 24}"#, "has no place for a number"),
        (#""run/%02d.png""#, "is a run of numbered pictures"),
    ])
    func aWrongRunIsNamed(keys: String, cause: String) {
        let found = problems { try staged(#"{"type": "video", "src": \#(keys)}"#) }
        #expect(found.count == 1 && found[0].contains(cause), "\(found)")
    }

    @Test func aNamedTimeIsThatInstantAtAnyDepthAndLengthensTheProject() throws {
        let early = #"{"type": "group", "start": 0.5, "layers": [\#(red(#""id": "a.b", "start": 1, "duration": 1"#))]}"#
        let late = #"{"type": "group", "start": 2, "layers": [\#(red(#""start": "a.b.end + 500ms", "duration": 1"#))]}"#
        #expect(try spans("\(late), \(early)") == [[2, 4], [3, 4], [0.5, 2.5], [1.5, 2.5]])
    }

    @Test func aNamedTimeFollowsALayerThatIsTimedFromTheEnd() throws {
        let inner = red(#""start": "outro.start-1", "end": "outro.end-0.5""#)
        let layers = [
            red(#""duration": 5"#), red(#""id": "outro", "start": "end-2""#),
            #"{"type": "group", "start": 1, "layers": [\#(inner)]}"#,
        ]
        #expect(try spans(layers.joined(separator: ",")) == [[0, 5], [3, 5], [1, 5], [2, 4.5]])
    }

    @Test func aNamedEndIsWhereTheLayerIsCut() throws {
        let layers = red(#""id": "long", "duration": 60"#) + "," + red(#""start": "long.end-1""#)
        #expect(try spans(layers, keys: #""duration": 4,"#) == [[0, 4], [3, 4]])
    }

    @Test(arguments: [#""duration": 1"#, #""end": 1"#, #""duration": {"of": "short"}"#])
    func aNamedLayerEndsWithItsGroup(keys: String) throws {
        let inside = red(#""id": "long", "duration": 3"#) + "," + red(#""id": "short", "duration": 1"#)
        let group = #"{"type": "group", \#(keys), "layers": [\#(inside)]}"#
        #expect(try spans(red(#""start": "long.end", "duration": 1"#) + "," + group)[0] == [1, 2])
    }

    @Test func aSceneOfASequenceMayNameALayerOutsideIt() throws {
        let scene =
            #"{"type": "group", "duration": 2, "transition": {"type": "dissolve"}, "layers": [\#(red(#""start": "cue.start""#))]}"#
        let sequence = #"{"type": "sequence", "layers": [\#(red(#""duration": 2"#)), \#(scene)]}"#
        #expect(try spans(sequence + "," + red(#""id": "cue", "start": 3, "duration": 0.5"#))[3] == [3, 3.5])
    }

    @Test func aLongChainOfNamesNeedsNoDeepStack() throws {
        let chain = (0..<3000).map {
            red(#""id": "n\#($0)", "duration": 1, "start": "\#($0 < 2999 ? "n\($0 + 1).end" : "0")""#)
        }
        #expect(try spans(chain.joined(separator: ","))[0] == [2999, 3000])
    }

    @Test(arguments: [
        (#""start": "two.end""#, #"in a circle through "one", "two""#),
        (#""start": "one.end""#, #"a circle through "one";"#),
        (#""start": "tow.end""#, #"did you mean "two"?"#), (#""start": "off.end""#, #""off" is not enabled"#),
        (#""start": "two.middle""#, "is not valid"),
    ])
    func aWrongNameIsAnError(keys: String, cause: String) {
        let others =
            red(#""id": "two", "start": "one.end", "duration": 1"#) + "," + red(#""id": "off", "enabled": false"#)
        let found = problems { try spans(red(#""id": "one", "duration": 1, "# + keys) + "," + others) }
        #expect(found.first?.contains(cause) == true, "\(found)")
    }

    @Test func aChapterMayStartWithALayer() throws {
        let layer = red(#""id": "two", "start": 1, "duration": 2"#)
        let timeline = try prepared(#"{"chapters": [{"title": "Two", "start": "two.start+1"}], "layers": [\#(layer)]}"#)
        #expect(timeline.annotations.chapters.map(\.span) == [2..<3])
    }

    @Test(arguments: [
        (#""start": "0.5s", "duration": "1000 ms""#, #""start": 0.5, "duration": 1"#),
        (#""size": ["40px", "20 px"], "rotation": "-90deg""#, #""size": [40, 20], "rotation": -90"#),
        (#""effects": [{"type": "vortex", "angle": "90deg"}]"#, #""effects": [{"type": "vortex", "angle": 90}]"#),
    ])
    func unitsMayBeWritten(typed: String, plain: String) throws {
        #expect(try staged(red(typed)).plan(ofFrame: 20) == staged(red(plain)).plan(ofFrame: 20))
    }

    @Test(arguments: [
        ("rgb(255, 128, 0)", "#ff8000"), ("RGBA(0,0,255,0.5)", "#0000ff80"), ("rgb(100% 0% 0% / 25%)", "#ff000040"),
        ("hsl(120, 100%, 25%)", "#008000"), ("hsla(-150deg 50% 40% / 1)", "#336699"), ("rgb(300, -4, 0)", "#ff0000"),
        ("rgb(1, 2)", nil), ("rgb(1 2 3 4)", nil), ("hsl(a, 1%, 1%)", nil), ("lab(1, 2, 3)", nil),
    ])
    func coloursAreReadAsInCSS(text: String, hex: String?) {
        let layer = try? staged(#"{"type": "color", "color": "\#(text)", "size": [1, 1]}"#).layers(at: 0).first
        #expect(layer.map { String($0.prefix { $0 != " " }) } == hex)
    }

    @Test func weightsHaveNames() throws {
        let plan = { try staged(#"{"type": "text", "text": "a", "weight": \#($0 as String)}"#).plan(ofFrame: 0) }
        #expect(try [#""bold""#, #""Semi Bold""#, #""extra-light""#].map(plan) == ["700", "600", "200"].map(plan))
    }

    @Test(arguments: [("Yes", true), ("x", true), ("X", true), ("1", true), ("NO", false), ("0", false), ("", false)])
    func aVariableForASwitchIsTakenAsPeopleTypeIt(value: String, flag: Bool) throws {
        let text =
            #"{"variables": {"v": true}, "layers": [{"enabled": "{{v}}", "mask": {"invert": "{{v}}"}, "text": "{{v}}"}]}"#
        let layer = try JSON(parsing: text).fillingVariables(["v": .string(value)]).project["layers"]?.elements?[0]
        #expect(
            layer?["enabled"] == .bool(flag) && layer?["mask"]?["invert"] == .bool(flag)
                && layer?["text"] == .string(value))
    }
}
