import BipackCore
import BipackProject
import Testing

/// What each edit of a key writes, on a canvas of 160×90 at 30 frames a second.
struct KeyEditTests {
    private static let sticker = #""type": "image", "src": "s.png", "start": 1, "duration": 2"#
    private static let fading =
        #"{"keyframes": [{"time": 0, "value": 1, "easing": "easeIn"}, {"time": "50%", "value": 0}]}"#

    private func path(_ steps: JSON...) throws -> JSONPath { try JSONPath(.array(["layers", JSON(0)] + steps)) }

    private func project(_ layers: String) throws -> JSON {
        try JSON(parsing: #"{"width": 160, "height": 90, "fps": 30, "layers": [\#(layers)]}"#)
    }

    /// The result must be a right project too.
    private func applying(_ edits: [KeyEdit], to json: JSON) throws -> JSON {
        let edited = try edits.reduce(json) { try $1.applied(to: $0, timeline: prepared($0.description)) }
        _ = try prepared(edited.description)
        return edited
    }

    private func key(_ name: String, of keys: String, after edits: KeyEdit...) throws -> String? {
        try applying(edits, to: project("{\(Self.sticker), \(keys)}"))[at: path(.string(name))]?.description
    }

    @Test(arguments: ["1.50", #""45f""#])
    func aCorrectionReplacesTheEarlierOneHoweverItIsWritten(time: String) throws {
        let json = try project(
            """
            {"type": "subtitles", "cues": [{"text": "teh", "start": 1, "end": 2}], "duration": 2,
             "corrections": [{"word": "teh", "text": "ten", "time": \(time)}]}
            """)
        let corrected = { (text: String) in
            try applying([.correct(in: path(), word: "teh", time: JSON(1.5), text: text)], to: json)[
                at: path("corrections")]
        }
        #expect(try corrected("the") == [["time": JSON(1.5), "word": "teh", "text": "the"]])
        #expect(try corrected("teh") == nil)
    }

    @Test func anAnimatedValueGetsAKeyframeInItsLayersTime() throws {
        let set = try key(
            "opacity", of: #""opacity": \#(Self.fading)"#, after: .set(path("opacity"), JSON(0.8), frame: 40))
        #expect(set == Self.fading.replacing(#"}, {"#, with: #"}, {"time": "1/3", "value": 0.8}, {"#))
        let changed = try key(
            "opacity", of: #""opacity": \#(Self.fading)"#, after: .set(path("opacity"), JSON(0.5), frame: 60))
        #expect(changed == Self.fading.replacing(#""value": 0}"#, with: #""value": 0.5}"#))
    }

    @Test(arguments: [29, 90, 200]) func aKeyframeOutsideItsLayerIsRefused(frame: Int) throws {
        let edits: [KeyEdit] = [
            .set(try path("opacity"), JSON(1), frame: frame), .addKeyframe(try path("scale"), JSON(1), frame: frame),
            .changeKeyframes(under: try path(), frame: 30, .move(to: frame)),
        ]
        for edit in edits {
            let found = problems { try key("opacity", of: #""opacity": \#(Self.fading)"#, after: edit) as Any }
            #expect(found.count == 1 && found[0].contains("choose a time from 1 s to before 3 s"))
        }
    }

    @Test func fromAndToBecomeKeyframesThatShowTheSame() throws {
        let before = try project(#"{\#(Self.sticker), "rotation": {"from": 0, "to": 90, "start": 0.5}}"#)
        let after = try applying([.addKeyframe(path("rotation"), JSON(30), frame: 60)], to: before)
        #expect(
            try after[at: path("rotation", "keyframes")]?.elements?.map { $0["time"] } == [JSON(0.5), JSON(1), "end"])
        let turns = try [before, after].map { json in
            try prepared(json.description).overview.animations.map { $0.value(Rational(5, 2)) }
        }
        #expect(turns == [[JSON(60)], [JSON(60)]])
    }

    @Test func theKeyframesOfOneFrameAreMovedEasedAndRemovedTogether() throws {
        let keys = #""opacity": \#(Self.fading), "scale": {"keyframes": [{"time": 0, "value": 2}]}"#
        let moved = KeyEdit.changeKeyframes(under: try path(), frame: 30, .move(to: 75))
        #expect(
            try key("opacity", of: keys, after: moved, .changeKeyframes(under: path(), frame: 60, .ease("hold")))
                == #"{"keyframes": [{"time": "50%", "value": 0, "easing": "hold"}, {"time": 1.5, "value": 1, "easing": "easeIn"}]}"#
        )
        #expect(try key("scale", of: keys, after: moved) == #"{"keyframes": [{"time": 1.5, "value": 2}]}"#)
        #expect(try key("scale", of: keys, after: .changeKeyframes(under: path("scale"), frame: 30, .remove)) == "2")
        let onto = KeyEdit.changeKeyframes(under: try path(), frame: 30, .move(to: 60))
        #expect(problems { try key("scale", of: keys, after: onto) as Any } == ["there is a keyframe at 2 s already"])
    }

    @Test(arguments: [0, 45, 500]) func oneAxisOfANamedPositionKeepsTheOther(frame: Int) throws {
        let edit = KeyEdit.set(try path("position", JSON(0)), "25%", frame: frame)
        #expect(try key("position", of: #""position": "bottom", "margin": 8"#, after: edit) == #"["25%", "80%"]"#)
    }

    @Test func aPartOfAWholeAnimationGetsAKeyframeWithTheRest() throws {
        let crop = #""crop": {"from": {"left": 0}, "to": {"left": 10, "top": 4}}"#
        let edited = try key("crop", of: crop, after: .set(path("crop", "right"), JSON(3), frame: 60))
        #expect(edited?.contains(#"{"time": 1, "value": {"left": 5, "top": 2, "right": 3}}"#) == true)
    }

    @Test func aShortFormIsSpelledOutOnlyWhereItMustBe() throws {
        let amount = KeyEdit.set(try path("lightWrap", "amount"), JSON(0.2), frame: 0)
        #expect(try key("lightWrap", of: #""lightWrap": true"#, after: amount) == #"{"amount": 0.2}"#)
        #expect(
            try key("fadeIn", of: #""fadeIn": 1"#, after: .set(path("fadeIn", "duration"), JSON(2), frame: 0)) == "2")
        let skip = KeyEdit.set(try path("fadeIn", "skip"), JSON(0.5), frame: 0)
        #expect(try key("fadeIn", of: #""fadeIn": 1"#, after: skip) == #"{"duration": 1, "skip": 0.5}"#)
    }

    @Test func aKeyTakesAwayThoseThatItOverrules() throws {
        #expect(try key("size", of: #""size": ["40%", "auto"]"#, after: .set(path("fit"), "cover", frame: 0)) == nil)
        #expect(try key("size", of: #""size": [40, 40]"#, after: .set(path("fit"), "cover", frame: 0)) == "[40, 40]")
        #expect(try key("duration", of: #""scale": 1"#, after: .set(path("end"), JSON(2), frame: 0)) == nil)
        let keyed = ##""effects": [{"type": "chromaKey", "color": "#00ff00", "despill": 0.5}]"##
        #expect(
            try key("effects", of: keyed, after: .set(path("effects", JSON(0), "method"), "distance", frame: 0))
                == ##"[{"type": "chromaKey", "color": "#00ff00", "method": "distance"}]"##)
    }

    @Test func anInheritedKeyBecomesTheLayersOwn() throws {
        let json = try project(
            #"{"type": "group", "defaults": {"effects": [{"type": "invert"}]}, "layers": [{\#(Self.sticker)}]}"#)
        let effects = try path("layers", JSON(0), "effects")
        let added = try applying([.insert(["type": "blur"], into: effects, place: nil)], to: json)
        #expect(added[at: effects] == [["type": "invert"], ["type": "blur"]])
        #expect(try applying([.set(effects.appending(.place(0)), nil, frame: 0)], to: json)[at: effects] == [])
    }
}
