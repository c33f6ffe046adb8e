import BipackCore
import BipackProject
import Testing

/// Speed, insertion, several layers at once, and the main track. `a.mp4` has 60 frames at 30 a second.
struct TrackEditTests {
    private static let clip = #""type": "video", "src": "a.mp4""#

    private func project(_ layers: String) throws -> JSON { try JSON(parsing: #"{"layers": [\#(layers)]}"#) }

    private func track(_ clips: String...) throws -> JSON {
        try project(
            #"{"type": "sequence", "layers": [\#(clips.map { "{\(Self.clip), \($0)}" }.joined(separator: ","))]}"#)
    }

    private func shown(_ json: JSON) throws -> [Int] { try prepared(json.description).shownFrames }

    @Test(arguments: [#""sourceEnd": 1"#, #""duration": 1"#, #""duration": "30f", "sourceEnd": 2"#])
    func aFasterPiecePlaysTheSameFootageInLessTime(end: String) throws {
        let json = try track(end, #""sourceStart": 1.5"#).edited(.setSpeed(.places([0, 0]), JSON(2)))
        #expect(try shown(json) == Array(stride(from: 0, to: 30, by: 2)) + (45..<60))
        #expect(try shown(json.edited(.setSpeed(.places([0, 0]), nil))) == Array(0..<30) + (45..<60))
    }

    @Test func aRampOrAReversalBringsNoCutFootageBack() throws {
        let piece = try track(#""sourceStart": 0.5, "duration": 0.5"#)
        #expect(try shown(piece.edited(.setReversed(.places([0, 0]), true))) == (15..<30).reversed())
        let ramp = try JSON(parsing: #"{"keyframes": [{"time": 0, "value": 1}, {"time": 0.2, "value": 3}]}"#)
        let ramped = try shown(piece.edited(.setSpeed(.places([0, 0]), ramp)))
        #expect(ramped.count == 7 && ramped.allSatisfy((15..<30).contains))
        let backwards = try track(#""reverse": true, "sourceOffset": 0.5, "duration": 1"#)
        #expect(
            try shown(backwards.edited(.setSpeed(.places([0, 0]), JSON(0.5))))
                == (15..<45).reversed().flatMap { [$0, $0] })
    }

    @Test func keyframesStayOnTheirFootageAtAnotherSpeed() throws {
        let keys = #""opacity": {"keyframes": [{"time": "12f", "value": 1}, {"time": "end-0.4", "value": 0.5}]}"#
        let before = try track(keys + #", "effects": [{"type": "invert", "start": 1, "duration": 0.4}]"#)
            .edited(.split(.places([0, 0]), at: .frame(20)))
        let after = try before.edited(.setSpeed(.places([0, 1]), JSON(2)))
        let timelines = try [before, after].map { try prepared($0.description) }
        for step in 0..<20 {
            #expect(timelines[1].layers(at: 20 + step) == timelines[0].layers(at: 20 + 2 * step))
        }
    }

    @Test func aLoopOrAFreezeKeepsALength() throws {
        let loop = try track(#""loop": true, "duration": 4"#).edited(.setSpeed(.places([0, 0]), JSON(2)))
        #expect(try shown(loop).count == 60)
        let frozen = try track(#""sourceStart": 1"#).edited(.setSpeed(.places([0, 0]), JSON(0)))
        #expect(try shown(frozen) == Array(repeating: 30, count: 30))
    }

    @Test(arguments: [#""sourceStart": 1"#, #""duration": 1"#])
    func aFreezeThatPlaysAgainEndsWithItsStretch(keys: String) throws {
        let piece = try track(keys)
        let thawed = try piece.edited(.setSpeed(.places([0, 0]), JSON(0))).edited(.setSpeed(.places([0, 0]), JSON(2)))
        #expect(try shown(thawed) == shown(piece.edited(.setSpeed(.places([0, 0]), JSON(2)))))
    }

    @Test func aTransitionRipplesOnlyWithoutFootageToSpare() throws {
        let dissolve = Edit.fitTransition(.places([0, 1]), ["type": "dissolve", "duration": "10f"])
        #expect(
            try prepared(track(#""sourceEnd": 1"#, #""sourceStart": 1"#).edited(dissolve).description).frameCount == 60)
        #expect(try prepared(track(#""id": "a""#, #""id": "b""#).edited(dissolve).description).frameCount == 110)
    }

    @Test func fittingToTheCanvasUndoesInheritedPlacing() throws {
        let json = try project(
            #"{"type": "sequence", "defaults": {\#(Self.clip), "scale": 0.5}, "layers": [{"rotation": 9}, {}]}"#)
        #expect(CanvasFit.ofLayers(in: json).isEmpty)
        for fit in CanvasFit.allCases {
            let fitted = try json.edited(.fitToCanvas([.places([0, 0])], fit))
            #expect(CanvasFit.ofLayers(in: fitted).map { "\($0.layer) \($0.fit)" } == ["layers[0].layers[0] \(fit)"])
            #expect(fitted[at: JSONPath(parsing: "layers[0].layers[1].scale")] == JSON(0.5))
        }
    }

    @Test func chaptersFollowTheMainTrackUnderLongerMusic() throws {
        let json = try JSON(
            parsing: """
                {"chapters": [{"title": "One", "start": 0}, {"title": "Two", "start": 2}], "layers": [
                  {"type": "sequence", "layers": [{\(Self.clip)}, {\(Self.clip)}]},
                  {"type": "color", "color": "red", "duration": 9}]}
                """)
        let trimmed = try json.edited(.trimEnd(.places([0, 0]), to: JSON(1), ripples: true))
        #expect(trimmed[at: JSONPath(parsing: "chapters[1].start")] == JSON(1))
    }

    @Test func theFirstClipsGiveAnEmptyProjectItsSizeAndLength() throws {
        let film = try JSON(parsing: #"{"type": "video", "src": "film.mp4"}"#)
        let empty = try MainTrack.made(in: project(""))
        let one = try empty.edited(.insert([film], into: .places([0]), place: nil, start: JSON(0)))
        #expect(one == (try project(#"{"type": "sequence", "layers": [\#(film)]}"#)))
        let two = try one.edited(
            .insert([JSON(parsing: "{\(Self.clip)}")], into: .places([0]), place: 0, start: JSON(0)))
        let timeline = try prepared(two.description)
        #expect(timeline.size == PixelSize(320, 240) && timeline.frameCount == 72)
        let emptied = try one.edited(.delete(.places([0, 0]), ripples: true))
        #expect(emptied["layers"] == empty["layers"] && emptied["duration"] == nil, "\(emptied)")
        let again = try emptied.edited(.insert([film, film], into: .places([0]), place: nil, start: JSON(0)))
        #expect(try prepared(again.description).frameCount == 48)
    }

    @Test func pastedLayersKeepTheirDistanceAndNameEachOther() throws {
        let json = try project(
            """
            {\(Self.clip)}, {"type": "text", "id": "word", "text": "Hi", "start": 0.5, "end": "end-1"},
            {"type": "color", "color": "red", "start": "word.start+0.1", "duration": 0.2, "matte": {"layer": "word"}}
            """)
        let copies = try Edit.copies(of: [.places([2]), .places([1])], in: json, folder: "", media: ImaginaryFiles())
        let pasted = try json.edited(.insert(copies, into: .places([]), place: nil, start: JSON(1)))
        #expect(
            pasted["layers"]?.elements?.suffix(2).map(\.description) == [
                #"{"type": "text", "id": "word-2", "text": "Hi", "start": 1, "duration": 0.5}"#,
                #"{"type": "color", "color": "red", "start": 1.1, "duration": 0.2, "matte": {"layer": "word-2"}}"#,
            ])
    }

    @Test func severalLayersAreEditedByThePlacesThatTheyHad() throws {
        let json = try track(#""sourceEnd": 0.1"#, #""sourceStart": 1, "sourceEnd": 1.1"#, #""sourceStart": 1.9"#)
        let ends: [LayerLocator] = [.places([0, 0]), .places([0, 2])]
        #expect(try shown(json.edited(.together(ends.map { .delete($0, ripples: true) }))) == [30, 31, 32])
        let doubled = try Edit.together(ends.map(Edit.duplicate)).applied(to: json, folder: "", media: ImaginaryFiles())
        #expect(try shown(doubled.project) == [0, 1, 2, 0, 1, 2, 30, 31, 32, 57, 58, 59, 57, 58, 59])
        #expect(doubled.selection == [[0, 1], [0, 4]])

        let title = #"{"type": "text", "text": "Hi", "start": 0.5, "duration": 0.5}"#
        let moves = [1, 2].map { Edit.move(.places([$0]), parent: nil, place: nil, start: JSON($0)) }
        let moved = try project("{\(Self.clip)}, \(title), \(title)").edited(.together(moves))
        #expect(moved["layers"]?.elements?.map { $0["start"] } == [nil, JSON(1), JSON(2)])
    }

    @Test func aLoneClipShowsAndPlaysTheSameAsAMainTrack() throws {
        let json = try project(
            #"{\#(Self.clip), "id": "a", "fadeOut": 1, "scale": 0.5}, {"type": "text", "text": "Hi", "start": "a.end-1"}"#
        )
        let made = try MainTrack.made(in: json)
        #expect(MainTrack(of: json)?.isSequence == false && MainTrack(of: made)?.isSequence == true)
        let timelines = try [json, made].map { try prepared($0.description) }
        for frame in [0, 31, 59] {
            #expect(try timelines[0].drawn(at: frame).allSamples == timelines[1].drawn(at: frame).allSamples)
            #expect(timelines[0].sounds(inFrame: frame) == timelines[1].sounds(inFrame: frame))
        }
        #expect(MainTrack(of: try project(#"{\#(Self.clip), "start": 1}"#)) == nil)
    }

    @Test func aLayerTakesItsCommentsIntoAGroupAndOut() throws {
        let layer = "// The street.\n    {\"type\": \"video\", /* 4K */ \"src\": \"a.mp4\"}"
        let text = try JSONText("{\n  \"layers\": [\n    \(layer)\n  ]\n}")
        let nested = try text.rewritten(as: MainTrack.made(in: text.value))
        #expect(
            nested.text.contains(layer.replacing("\n", with: "\n    ")) && nested.text.ranges(of: "street").count == 1)
        #expect(try nested.rewritten(as: text.value).text.contains("/* 4K */"))
        #expect(try !nested.rewritten(as: text.value).lacksAComment(of: text))
    }
}
