import BipackCore
import BipackProject
import Testing

/// What each edit writes. `a.mp4` has 60 frames at 30 a second, and `m.wav` lasts 10 s.
struct EditTests {
    private static func cuts(_ more: String = "") -> String {
        """
        {"type": "sequence", "defaults": {"type": "video", "src": "a.mp4"}, "layers": [
          {"id": "a", "sourceEnd": 1}, {"id": "b", "sourceStart": 0.5, "sourceEnd": 1.5}, {"id": "c", "sourceStart": 1}]}
        \(more)
        """
    }

    private func edited(_ layers: String, keys: String = "", _ edits: Edit...) throws -> JSON {
        try edits.reduce(JSON(parsing: #"{\#(keys) "layers": [\#(layers)]}"#)) { try $0.edited($1) }
    }

    private func layers(_ json: JSON?) -> [String] { json?["layers"]?.elements?.map(\.description) ?? [] }
    private func clips(_ json: JSON) -> [String] { layers(json["layers"]?.elements?.first) }
    private func shown(_ json: JSON) throws -> [Int] { try prepared(json.description).shownFrames }

    @Test func aPlainClipIsSplitByItsSourceKeysAndTheRestStaysAsWritten() throws {
        let title = #"{"type": "text", "text": "Hi", "start": "b.end-500ms", "duration": "0:01.0"}"#
        let json = try edited(Self.cuts("," + title), .split(.id("b"), at: JSON(1.2)))
        #expect(
            clips(json) == [
                #"{"id": "a", "sourceEnd": 1}"#, #"{"id": "b", "sourceStart": 0.5, "sourceEnd": 0.7}"#,
                #"{"id": "b-2", "sourceStart": 0.7, "sourceEnd": 1.5}"#, #"{"id": "c", "sourceStart": 1}"#,
            ])
        #expect(layers(json)[1] == title.replacing("b.end", with: "b-2.end"))
    }

    @Test func anAnimatedLayerIsSplitIntoParts() throws {
        let keys = #""type": "color", "color": {"from": "red", "to": "blue"}"#
        let json = try edited(#"{\#(keys), "duration": 2, "fadeIn": 1}"#, .split(.places([0]), at: "10f"))
        #expect(
            layers(json) == [
                #"{\#(keys), "duration": "1/3", "fadeIn": 1, "part": {"of": 2}}"#,
                #"{\#(keys), "duration": "5/3", "fadeIn": {"duration": 1, "skip": "1/3"}, "start": "1/3", "part": {"after": "1/3"}}"#,
            ])
    }

    @Test func aTrimLeavesAGapAndARippleTrimClosesIt() throws {
        let trimmed = try edited(Self.cuts(), .trimStart(.id("b"), to: JSON(1.5), ripples: false))
        #expect(try shown(trimmed) == Array(0..<30) + Array(repeating: -1, count: 15) + (30..<45) + (30..<60))
        let rippled = try edited(Self.cuts(), .trimStart(.id("b"), to: JSON(1.5), ripples: true))
        #expect(try shown(rippled) == Array(0..<30) + (30..<45) + (30..<60))
        let longer = try edited(Self.cuts(), .trimEnd(.id("b"), to: JSON(2.5), ripples: true))
        #expect(try shown(longer) == Array(0..<30) + (15..<60) + (30..<60))
    }

    @Test func whatIsTimedByALayerFollowsOnlyWithRipple() throws {
        let title = #",{"type": "text", "text": "Hi", "start": "b.end", "duration": 0.5}"#
        let starts = try [false, true].map {
            try edited(Self.cuts(title), .trimEnd(.id("b"), to: JSON(1.5), ripples: $0))["layers"]?.elements?[1][
                "start"]
        }
        #expect(starts == ["b.end+0.5", "b.end"])
    }

    @Test func rippleInAGroupMovesTheLaterLayers() throws {
        let color = { (times: String) in #"{"type": "color", "color": "red", \#(times)}"# }
        let three = [#""duration": 1"#, #""start": 0.5, "end": 3"#, #""start": 1, "end": 2"#].map(color)
        let json = try edited(three.joined(separator: ","), .delete(.places([0]), ripples: true))
        #expect(layers(json) == [three[1], color(#""end": 1"#)])
    }

    @Test(arguments: [
        "", #", "reverse": true"#, #", "loop": true, "duration": 0.6"#, #", "opacity": {"from": 0, "to": 1}"#,
        #", "speed": {"from": 0.5, "to": 1.5, "duration": 1}"#, #", "effects": [{"type": "invert"}]"#,
    ])
    func lengtheningALayerKeepsTheFramesThatItHad(keys: String) throws {
        let clip = #"{"type": "video", "src": "a.mp4", "start": 1, "sourceStart": 0.5, "sourceEnd": 1.5\#(keys)}"#
        let old = try prepared(edited(clip).description)
        let json = try edited(
            clip, .trimStart(.places([0]), to: JSON(0.7), ripples: false),
            .trimEnd(.places([0]), to: .frame(old.frameCount + 5), ripples: false))
        let new = try prepared(json.description)
        #expect(old.firstChange(in: 30..<old.frameCount, of: new) == nil)
        #expect(new.frameCount == old.frameCount + 5 && new.sounds(inFrame: 21).count == 1)
    }

    @Test func aRollMovesOnlyTheCutAndASlipOnlyTheFootage() throws {
        #expect(try shown(edited(Self.cuts(), .roll(.id("b"), by: "-5f"))) == Array(0..<25) + (10..<45) + (30..<60))
        #expect(try shown(edited(Self.cuts(), .slip(.id("b"), by: JSON(0.5)))) == Array(0..<30) + (30..<60) + (30..<60))
        #expect(try shown(edited(Self.cuts(), .slip(.id("c"), by: JSON(-1)))) == Array(0..<30) + (15..<45) + (0..<30))
    }

    @Test func aLayerIsReorderedAndTakesItsDefaultsOutOfItsSequence() throws {
        let reordered = try edited(Self.cuts(), .move(.id("c"), parent: nil, place: 0, start: nil))
        #expect(try shown(reordered) == Array(30..<60) + (0..<30) + (15..<45))
        let lifted = try edited(Self.cuts(), .move(.id("b"), parent: .places([]), place: nil, start: nil))
        #expect(
            layers(lifted)[1]
                == #"{"type": "video", "src": "a.mp4", "id": "b", "sourceStart": 0.5, "sourceEnd": 1.5, "start": 1}"#)
        #expect(try prepared(lifted.description).frameCount == 60)
        let back = try lifted.edited(.move(.id("b"), parent: .places([0]), place: 1, start: nil))
        #expect(try shown(back) == shown(edited(Self.cuts())))
    }

    @Test func deletingALayerMendsWhatNamedIt() throws {
        let others = """
            ,{"type": "text", "text": "Hi", "start": "b.end", "duration": 0.5},
            {"type": "audio", "src": "m.wav", "duck": {"gain": 0.2, "under": ["a", "b"]}}
            """
        let json = try edited(
            Self.cuts(others), keys: #""chapters": [{"title": "C", "start": "b.end"}],"#,
            .delete(.id("b"), ripples: true))
        #expect(json["layers"]?.elements?[1]["start"] == JSON(1) && json["chapters"]?.elements?[0]["start"] == JSON(1))
        #expect(json["layers"]?.elements?[2]["duck"]?["under"] == ["a"])
    }

    @Test func theCanvasOutlastsTheVideoThatGaveIt() throws {
        let two = #"{"type": "video", "src": "film.mp4"}, {"type": "video", "src": "a.mp4"}"#
        let json = try edited(two, .delete(.places([0]), ripples: false))
        #expect([json["width"], json["height"], json["fps"]] == [JSON(320), JSON(240), JSON(24)])
    }

    @Test func aRemovedRangeCutsClipsAndOnlyShortensWhatStandsStill() throws {
        let logo = #"{"type": "image", "src": "s.png"}"#
        let chapters =
            #""chapters": [{"title": "A", "start": 0}, {"title": "B", "start": 1}, {"title": "C", "start": 2.5}],"#
        let range = Edit.Span(from: JSON(0.5), to: JSON(2.25))
        let json = try edited(Self.cuts("," + logo), keys: chapters, .remove([range], within: .places([])))
        #expect(clips(json) == [#"{"id": "a", "sourceEnd": 0.5}"#, #"{"id": "c", "sourceStart": "19/15"}"#])
        #expect(layers(json)[1] == logo)
        #expect(json["chapters"]?.elements?.map { $0["start"] } == [JSON(0), JSON(0.5), "11/15"])
    }

    @Test(arguments: [
        (Edit.trimEnd(.id("a"), to: JSON(0.6), ripples: true), "A 0, B 0.6, M 1.1, C 1.6"),
        (.trimStart(.id("b"), to: JSON(1.2), ripples: true), "A 0, B 1, M 1.3, C 1.8"),
        (.trimEnd(.id("b"), to: JSON(1.2), ripples: true), "A 0, B 1, C 1.2"),
        (.trimEnd(.id("b"), to: JSON(1.2), ripples: false), "A 0, B 1, M 1.5, C 2"),
        (.delete(.id("b"), ripples: true), "A 0, C 1"), (.delete(.id("c"), ripples: true), "A 0, B 1, M 1.5"),
        (.move(.id("c"), parent: nil, place: 0, start: nil), "C 0, A 1, B 2, M 2.5"),
        (.duplicate(.id("a")), "A 0, B 2, M 2.5, C 3"),
        (.remove([Edit.Span(from: JSON(0.5), to: JSON(1.2))], within: .places([0])), "A 0, B 0.5, M 0.8, C 1.3"),
    ])
    func chaptersGoWithTheClipsOfTheMainSequence(edit: Edit, wanted: String) throws {
        for (second, third) in [("1", "2"), (#""b.start""#, #""c.start""#)] {
            let chapters = zip(["A", "B", "M", "C"], ["0", second, "1.5", third]).map {
                #"{"title": "\#($0)", "start": \#($1)}"#
            }
            let json = try edited(Self.cuts(), keys: #""chapters": [\#(chapters.joined(separator: ","))],"#, edit)
            let found = try prepared(json.description).annotations.chapters
            #expect(found.map { "\($0.text) \($0.span.lowerBound.double.short)" }.joined(separator: ", ") == wanted)
        }
    }

    @Test func aRangeWithinASequenceLeavesTheMusicWhole() throws {
        let music = #"{"type": "audio", "src": "m.wav", "fadeOut": 1}"#
        let json = try edited(
            Self.cuts("," + music), .remove([Edit.Span(from: JSON(1), to: JSON(2))], within: .places([0])))
        #expect(try shown(json) == Array(0..<60) && layers(json)[1] == music)
    }

    @Test func aDuplicateHasNewIDsThatNameEachOther() throws {
        let pair = """
            {"type": "group", "id": "g", "layers": [{"type": "color", "color": "red", "id": "x", "duration": 1},
              {"type": "color", "color": "blue", "start": "x.end-0.5", "duration": 1, "matte": {"layer": "x"}}]}
            """
        let copy = try edited(pair, .duplicate(.id("g")))["layers"]?.elements?[1]
        #expect(copy?["id"] == "g-2")
        #expect(
            layers(copy)[1]
                == #"{"type": "color", "color": "blue", "start": "x-2.end-0.5", "duration": 1, "matte": {"layer": "x-2"}}"#
        )
    }

    @Test func aTransitionIsCentredOnItsCutOrRipples() throws {
        let dissolve: JSON = ["type": "dissolve", "duration": JSON(0.4)]
        let centred = try edited(Self.cuts(), .setTransition([.id("b")], dissolve, ripples: false))
        #expect(
            clips(centred)[...1] == [
                #"{"id": "a", "sourceEnd": 1.2}"#,
                #"{"id": "b", "sourceStart": 0.3, "sourceEnd": 1.5, "transition": {"type": "dissolve", "duration": 0.4}}"#,
            ])
        #expect(try centred.edited(.setTransition([.id("b")], nil, ripples: false)) == edited(Self.cuts()))
        #expect(
            try shown(edited(Self.cuts(), .setTransition([.id("b"), .id("c")], dissolve, ripples: true))).count == 66)
    }

    @Test func aTemplateKeepsItsVariables() throws {
        let template = try JSON(
            parsing: #"""
                {"variables": {"clip": "a.mp4", "show": false}, "layers": [
                  {"type": "text", "text": "Hi", "if": "{{show}}"}, {"type": "video", "src": "{{clip}}"}]}
                """#)
        let outcome = try Edit.split(.places([1]), at: JSON(1)).applied(
            to: template, isTemplate: true, folder: "", media: ImaginaryFiles())
        #expect(layers(outcome.project)[2] == #"{"type": "video", "src": "{{clip}}", "start": 1, "sourceStart": 1}"#)
        #expect(outcome.selection == [[2]])
    }

    @Test(arguments: [
        (Edit.split(.id("b"), at: JSON(2)), "layers[0].layers[1]: cannot be split at 2 s; it plays from 1 s to 2 s"),
        (.split(.id("d"), at: JSON(1)), #"no layer has the id "d""#),
        (.split(.places([0, 7]), at: JSON(1)), "layers[0].layers[7]: there is no such layer"),
        (.split(.id("b"), at: "soon"), #"time: "soon" is not valid"#),
        (.trimEnd(.id("b"), to: JSON(2.2), ripples: false), "would overlap layers[0].layers[1] by 0.2 s"),
        (
            .trimEnd(.id("b"), to: JSON(2.6), ripples: true),
            "its file has nothing to play until 2.6 s; allowed: until 2.5 s"
        ),
        (.trimStart(.id("b"), to: JSON(0.2), ripples: true), "allowed: from 0.5 s"),
        (.trimStart(.id("b"), to: JSON(2), ripples: true), "would be trimmed to nothing"),
        (.roll(.id("a"), by: JSON(0.1)), "there is no cut"),
        (.slip(.id("b"), by: JSON(0.6)), "allowed: -0.5 s to 0.5 s"),
        (.slip(.places([0]), by: JSON(1)), "plays no file"),
        (.move(.places([0]), parent: .places([0]), place: nil, start: nil), "cannot be moved into itself"),
        (.move(.id("a"), parent: nil, place: 3, start: nil), "allowed: 0 to 2"),
        (.group([.id("a"), .id("c")], id: nil), "does not come right after the others"),
        (.group([.id("a")], id: "b"), "is the id of layers[0].layers[1] already"),
        (.ungroup(.id("a")), "has no layers of its own"),
        (.remove([Edit.Span(from: JSON(0), to: "end")], within: .places([])), "nothing would be left"),
        (
            .setTransition([.id("b")], ["type": "iris", "duration": JSON(1.8)], ripples: false),
            "have only 1.5 s to spare"
        ),
        (.setTransition([.places([0])], ["type": "iris"], ripples: false), "is in no sequence"),
    ])
    func anEditThatCannotBeDoneSaysWhy(edit: Edit, reason: String) {
        let found = problems { try edited(Self.cuts(), edit) }
        #expect(found.count == 1 && found[0].contains(reason), "\(found)")
    }
}
