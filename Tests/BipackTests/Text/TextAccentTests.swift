import BipackCore
import BipackEngine
import Testing

/// Spans, spacing, reveals and highlights, as they are drawn.
struct TextAccentTests {
    private static let scripts = ["office AVA", "مرحبا بكم لا", "नमस्ते क्षत्रिय", "สวัสดีครับ", "今日は、東京で", "a👨‍👩‍👧 🇫🇷b"]

    private func text(_ text: String, _ keys: String = "", renderer: Renderer.Kind = .cpu) throws -> Drawn {
        let written = text.hasPrefix("[") ? text : "\"\(text)\""
        return try Drawn(#"{"type": "text", "text": \#(written), "fontSize": 30, \#(keys)}"#, renderer: renderer)
    }

    @Test func wordsAndLettersAreFoundInEveryScript() {
        let text = "e\u{301}\u{200E} 👨‍👩‍👧 well-known 「東京」で。"
        #expect(text.wordRanges.map { text[bytes: $0] } == ["e\u{301}", "👨‍👩‍👧", "well-known", "「東京」", "で。"])
        #expect(text.letterRanges.count == 18)
    }

    @Test(arguments: scripts)
    func aColourInsideAWordKeepsItsShaping(words: String) throws {
        let spans = #"["\#(words.prefix(2))", {"text": "\#(words.dropFirst(2))", "color": "red"}]"#
        let plain = try text(words)[0]
        let colored = try text(spans)[0]
        expectNear(colored.samples(plane: 0), plain.samples(plane: 0), within: 64)
        #expect(colored.samples(plane: 2).reduce(0, +) < plain.samples(plane: 2).reduce(0, +))
    }

    @Test func spansShareABaselineAndMayBeUnderlined() throws {
        let mixed = try text(#"[{"text": "H", "color": "blue"}, {"text": "H", "fontSize": 60}]"#)[0]
        let small = mixed.samples(plane: 2).indices.last { mixed[$0 % 320, $0 / 320].prefix(3) == [0, 0, 255] }
        #expect(
            abs(try #require(small) / 320 + 1 - mixed.brightBox[3]) <= 1 && mixed.brightBox[3] - mixed.brightBox[1] > 40
        )
        #expect(try text(#"[{"text": "H", "underline": true}]"#)[0].brightBox[3] > text("H")[0].brightBox[3] + 2)
    }

    @Test func aSpanCanHaveAFontFileOfItsOwn() throws {
        let file = try Workspace().run("fc-match -f '%{file}' 'DejaVu Sans Mono'").text
        let widths = try [file, "DejaVu Sans Mono", "sans-serif"].map { font in
            try text(#"["a", {"text": "iiii", "font": "\#(font)"}]"#).boxes()[0].size.x
        }
        #expect(widths[0] == widths[1] && widths[1] > widths[2] + 30)
    }

    @Test func spacingMovesLettersByFractionsOfAPixel() throws {
        let drawn = try text("HH", #""letterSpacing": {"from": 0, "to": 8}"#)
        let rightEdges = try (0..<6).map { frame in
            let row = try drawn[frame].row(drawn[frame].brightBox[1] + 2)
            let last = try #require(row.lastIndex { $0 > 0 })
            return Double(last) + Double(row[last]) / 255
        }
        expectNear(rightEdges.map { $0 - rightEdges[0] }, [0, 0.1, 0.2, 0.3, 0.4, 0.5], within: 0.09)
    }

    @Test func aTextThatCannotShrinkFurtherIsShortened() throws {
        let drawn = try text("A name\\nthat is far too long for its one line", #""maxLines": 1, "minFontSize": 24"#)
        #expect(drawn.composition.timeline.placements(inFrame: 0)[0].fontSize == 24)
        #expect((250...290).contains(drawn.boxes()[0].size.x) && drawn.warnings.all.map(\.code) == [.textShortened])
        #expect(try text("A name that is a bit long", #""maxLines": 1, "minFontSize": 20"#).warnings.all.isEmpty)
    }

    @Test(
        arguments: scripts,
        [#""stroke": {"color": "blue"}"#, #""color": {"gradient": "linear", "stops": ["red", "white"]}"#])
    func noLetterJumpsWhenARevealEnds(words: String, style: String) throws {
        let keys = style + #", "effects": [{"type": "shadow", "color": "lime"}]"#
        let reveal =
            #""reveal": {"by": "letter", "stagger": 0, "duration": 3.001, "from": {"offset": [9, 90], "opacity": 0}}"#
        let revealed = try text(words, "\(keys), \(reveal)")
        let plain = try text(words, keys)
        #expect(revealed.composition.timeline.plan(ofFrame: 31) == plain.composition.timeline.plan(ofFrame: 31))
        #expect(revealed.composition.timeline.plan(ofFrame: 30) != plain.composition.timeline.plan(ofFrame: 30))
        // Where two letters overlap, their soft edges are added up in another order.
        let differences = zip(try revealed[30].allSamples, try plain[30].allSamples).map { abs($0 - $1) }
        #expect(differences.count { $0 > 8 } < 120 && differences.max() ?? 0 < 90)
        #expect(try revealed[0].mass.area == 0)
    }

    @Test(arguments: [("letter", 4.0), ("word", 3), ("line", 2)])
    func unitsComeOneAfterAnother(unit: String, count: Double) throws {
        let drawn = try text("H H\\nHH", #""reveal": {"by": "\#(unit)", "start": 0.5, "stagger": 1, "duration": 0}"#)
        let letters = try [4, 5, 15, 25, 35].map { try 4 * drawn[$0].mass.area / drawn[39].mass.area }
        let wanted: [Double] = count == 4 ? [0, 1, 2, 3, 4] : count == 3 ? [0, 1, 2, 4, 4] : [0, 2, 4, 4, 4]
        expectNear(letters, wanted, within: 0.01)
    }

    @Test func fromChangesOnlyWhatItNames() throws {
        let waiting = { (from: String) in try text("H", #""reveal": {"start": 1, "from": {\#(from)}}"#)[0] }
        let plain = try waiting("")
        #expect(try plain.distance(to: text("H")[0]) == 0)
        #expect(try zip(waiting(#""offset": [-70, 35]"#).brightBox, plain.brightBox).map(-) == [-70, 35, -70, 35])
        let areas = try [#""scale": 2"#, #""scale": 0.5"#, #""blur": 4"#, #""rotation": 45"#, #""opacity": 0.5"#].map {
            try waiting($0).mass.area / plain.mass.area
        }
        expectNear(areas, [4, 0.25, 1, 1, 0.5], within: 0.12)
        #expect(try waiting(#""blur": 4"#).brightBox.isEmpty)
    }

    @Test(arguments: scripts)
    func aLitWordMovesNoOther(words: String) throws {
        let captions = { (highlight: String) in
            let cues = #"[{"text": "\#(words)", "start": 0, "end": 4}]"#
            return try Drawn(#"{"type": "subtitles", "cues": \#(cues), "fontSize": 30, "highlight": \#(highlight)}"#)[0]
        }
        let plain = try captions("false")
        let grown = try captions(#"{"scale": 1.3, "color": "red", "background": "blue"}"#)
        let changed = (0..<320).filter { x in (0..<120).contains { plain[x, $0] != grown[x, $0] } }
        let box = plain.brightBox
        #expect(changed.count > 20 && changed.count == changed[changed.count - 1] - changed[0] + 1)
        #expect(!changed.contains(box[0]) || !changed.contains(box[2] - 1))
    }

    @Test func bothRenderersDrawIt() throws {
        let keys = #"""
            "color": {"gradient": "linear", "stops": ["red", "white"]}, "stroke": {}, "background": "navy", "rotation": 5,
            "reveal": {"duration": 1, "stagger": 0.5, "from": {"offset": [0, 40], "scale": 2, "blur": 3}}
            """#
        #expect(try text("one two 😀", keys)[7].distance(to: text("one two 😀", keys, renderer: .gl)[7]) <= 4)
    }

    @Test(arguments: [
        #""reveal": {"from": {"offset": [1000000, "900000%"], "scale": 20, "blur": 1000000, "rotation": 1e9}}"#,
        #""reveal": {"by": "line", "easing": [0, 100, 1, -100], "duration": 3, "from": {"scale": 20}}, "scale": 50"#,
        #""letterSpacing": {"from": -1000000, "to": 1000000}"#, #""letterSpacing": -17, "reveal": {"by": "letter"}"#,
        #""reveal": {"easing": "spring", "duration": 0.4}"#, #""reveal": {"from": {"blur": 1000000}}, "stroke": {}"#,
        #""maxLines": 1, "maxWidth": 2.01, "minFontSize": 0.00001, "scale": 0.001"#,
        #""maxLines": 1, "minFontSize": 1000000, "maxWidth": 3, "reveal": {}"#,
    ])
    func extremeValuesStillGiveAFrame(keys: String) throws {
        #expect(try text("one two\\nمرحبا 😀", keys)[1].size == PixelSize(320, 120))
    }
}
