import BipackCore
import BipackPlan
import BipackProject
import Testing

/// What captions show in each tenth of a second, with no font and no media.
struct CaptionTests {
    private static let words = #"""
        [{"text": "One", "start": 0.2, "end": 0.5}, {"text": "two", "start": 0.5, "end": 1},
         {"text": "six", "start": 1, "end": 1.5}, {"text": "ten", "start": 1.5, "end": 1.9}]
        """#
    private static let lit = ["2 [One] two", "5 One [two]", "10 "]

    private let files = ImaginaryFiles()

    private func timeline(_ text: String, _ keys: String, under layers: String = "") throws -> Timeline {
        var files = files
        files.moreTexts["c"] = text
        let captions = #"{"type": "subtitles", "src": "c", "fontSize": 9, \#(keys)}"#
        return try prepared(
            #"{"width": 160, "height": 90, "fps": 10, "duration": 6, "layers": [\#(layers) \#(captions)]}"#,
            files: files)
    }

    /// Each frame at which the text changes, with its lit words in brackets.
    private func changes(_ text: String, _ keys: String = #""highlight": true"#, under layers: String = "") throws
        -> [String]
    {
        let timeline = try timeline(text, keys, under: layers)
        let shown = (0..<timeline.frameCount).map {
            blocks(of: timeline, at: $0).map(Self.marked).joined(separator: "|")
        }
        return shown.indices.filter { shown[$0] != ($0 == 0 ? "" : shown[$0 - 1]) }.map { "\($0) \(shown[$0])" }
    }

    private func blocks(of timeline: Timeline, at frame: Int) -> [TextBlock] {
        timeline.plan(ofFrame: frame).root.layers.flatMap(\.sourceFrames).compactMap {
            if case .text(let block) = $0.source { block } else { nil }
        }
    }

    private static func marked(_ block: TextBlock) -> String {
        guard let lit = block.accents.tint?.range else { return block.text }
        let parts = [0..<lit.lowerBound, lit, lit.upperBound..<block.text.utf8.count].map { block.text[bytes: $0] }
        return "\(parts[0])[\(parts[1])]\(parts[2])"
    }

    private func following(_ clips: String, _ keys: String = #""highlight": true"#) throws -> [String] {
        let sequence = #"{"type": "sequence", "defaults": {"type": "video", "src": "a.mp4"}, "layers": [\#(clips)]},"#
        return try changes(Self.words, keys + #", "follow": "a.mp4""#, under: sequence)
    }

    @Test(arguments: [
        """
        {"segments": [
            {"start": 0.2, "end": 1, "text": " One two", "words": [
            {"word": " One", "start": 0.2, "end": 0.5},
            {"word": " two", "start": 0.5, "end": 1}]}]}
        """,
        """
        {"transcription": [
            {"offsets": {"from": 200, "to": 1000}, "text": " One two", "tokens": [
            {"text": "[_BEG_]"},
            {"text": " O", "offsets": {"from": 200, "to": 300}},
            {"text": "ne", "offsets": {"from": 300, "to": 500}},
            {"text": " two", "offsets": {"from": 500, "to": 1000}}]}]}
        """,
        #"{"chunks": [{"text": " One", "timestamp": [0.2, 0.5]}, {"text": " two", "timestamp": [0.5, 1]}]}"#,
        """
        {"words": [
            {"word": "One", "start": 0.2, "end": 0.5},
            {"word": "two", "start": 0.5, "end": 1}],
            "segments": []}
        """,
        #"[{"text": "One", "start": "0.2", "end": 0.7}, {"text": "  "}, {"text": "two", "start": 0.5, "end": 1}]"#,
        "\u{FEFF} "
            + #"[{"text": "One", "startMs": 200, "endMs": 500}, {"text": " two", "startMs": 500, "endMs": 1000}]"#,
        "WEBVTT\n\n00:00.200 --> 00:01.000\nOne <00:00.500>two",
        """
        {"transcription": [
            {"text": " O", "offsets": {"from": 200, "to": 300}},
            {"text": "ne", "offsets": {"from": 300, "to": 500}},
            {"text": " two", "offsets": {"from": 500, "to": 1000}}]}
        """,
        #"[{"text": "One", "start": 0.2, "duration": 0.3}, {"text": "two", "start": 0.5, "duration": 0.5}]"#,
    ])
    func everyFormGivesTheSameWords(text: String) throws {
        #expect(try changes(text) == Self.lit && files.warnings.all.isEmpty)
    }

    @Test func aTranscribersHabitsAreMended() throws {
        let chunks = [
            (" “", "0, 0.1"), ("A", "0.1, 0.4"), (" well", "0.4, 0.6"), ("-known", "0.6, 1"), (" ,", "1, 1.2"),
            (" c", "1.2, 1.3"), ("'est", "1.3, 1.6"), (" no", "1.65, 1.65"), (" 85", "1.65, 2.5"), ("%", "2.1, 2.2"),
            (" end", "2.2, null"),
        ]
        let text =
            #"{"chunks": [\#(chunks.map { #"{"text": "\#($0)", "timestamp": [\#($1)]}"# }.joined(separator: ","))]}"#
        #expect(
            try changes(text, #""maxWords": 1"#) == [
                "0 “A", "4 well-known,", "12 c'est", "16 no", "17 85%", "22 end", "25 ",
            ])
    }

    @Test func aLetterThatWhisperCppHasCutKeepsItsSegment() throws {
        let parts = [
            #"{"transcription": [{"offsets": {"from": 0, "to": 900}, "text": "日", "tokens": [{"offsets": {"from": 0}, "text": ""#,
            #""}]}]}"#,
        ]
        let bytes = Array(parts[0].utf8) + [0xE6, 0x97] + parts[1].utf8
        let cues =
            if case .cues(let cues) = try CaptionFile(named: "a", bytes: bytes, warnings: files.warnings) { cues } else
            { [Cue]() }
        #expect(cues.map(\.text) == ["日"] && files.warnings.all.isEmpty)
    }

    @Test(arguments: [
        (#"{"results": {"channels": []}}"#, "the forms that are read are Whisper's"),
        (#"{"words": [{"text": "a", "start": 250}]}"#, "is no transcript"),
        (#"[{"text": "a", "from": 1}]"#, "has no times"),
        (#"[{"start": 1}]"#, "[0]: has no text"), (#"[{"text": "a", "start": "soon"}]"#, #""soon" is no time"#),
        (#"[{"text": "a", "start": 29}, {"text": "b", "start": 0}]"#, "[1]: its time goes back"),
        (
            #"[{"text": "a", "start": 0}, {"text": "b", "start": 250}, {"text": "c", "start": 600, "end": 900}]"#,
            "startMs"
        ),
    ])
    func anotherFormIsRefused(text: String, message: String) {
        #expect(problems { try changes(text) }.first?.contains(message) == true)
    }

    @Test func aPageEndsAtItsCountASentenceOrAPause() throws {
        let starts = [("Dr.", 0.0), ("No.", 0.2), ("a", 0.6), ("b", 0.8), ("c", 1), ("d", 1.2), ("e", 3)]
        let list = starts.map { #"{"text": "\#($0)", "start": \#($1), "end": \#($1 + 0.2)}"# }.joined(separator: ",")
        #expect(try changes("[\(list)]", #""maxWords": 3"#) == ["0 Dr. No.", "6 a b c", "12 d", "14 ", "30 e", "32 "])
        let many = (0..<9).map { #"{"text": "\#($0)", "start": 0.\#($0), "end": 0.9}"# }.joined(separator: ",")
        #expect(try changes("[\(many)]", #""burn": true"#) == ["0 0 1 2 3 4 5 6 7", "8 8", "9 "])
    }

    @Test(arguments: [
        ("a bbb\ncccccc", ["0 a", "1 bbb", "4 cccccc", "10 "]), ("- Oui !", ["0 - Oui !", "10 "]),
        ("東京で会議。", ["0 東京", "4 で", "5 会議。", "10 "]), ("สวัสดีครับ", ["0 สวัสดี", "6 ครับ", "10 "]),
    ])
    func withoutWordTimesWordsShareTheirCueByLength(text: String, pages: [String]) throws {
        #expect(try changes("00:00:00,000 --> 00:00:01,000\n" + text, #""maxWords": 1"#) == pages)
    }

    @Test func keptWordsStayLit() throws {
        let shown = try changes(Self.words, #""highlight": {"keep": true}, "maxWords": 3"#)
        #expect(shown == ["2 [One] two six", "5 [One two] six", "10 [One two six]", "15 [ten]", "19 "])
    }

    @Test func rollingCaptionsSayEachWordOnce() throws {
        let cues = [
            "00:00.200 --> 00:01.000\n \nOne<00:00.500><c> two</c>", "00:01.000 --> 00:01.010\nOne two\n ",
            "00:01.010 --> 00:02.000\nOne two\nsix<00:01.500><c> ten</c>",
        ]
        let shown = try changes("WEBVTT\n\n" + cues.joined(separator: "\n\n"))
        #expect(shown == Self.lit + ["11 [six] ten", "15 six [ten]", "20 "])
    }

    @Test func wordsThatAreCutAreNotShown() throws {
        let shown = try following(#"{"sourceEnd": 0.5}, {"sourceStart": 1}"#)
        #expect(shown == ["2 [One] six ten", "5 One [six] ten", "10 One six [ten]", "14 "])
    }

    @Test func aSplitOrASecondCopyChangesNothing() throws {
        let whole = try changes(Self.words)
        #expect(
            try following(#"{"sourceEnd": 0.75}, {"sourceStart": 0.75, "sourceEnd": 1.1}, {"sourceStart": 1.1}"#)
                == whole)
        let twice = String(repeating: #"{"type": "video", "src": "a.mp4"},"#, count: 2)
        #expect(try changes(Self.words, #""highlight": true, "follow": "a.mp4""#, under: twice) == whole)
    }

    @Test(arguments: [
        (#"{"sourceStart": 1.5}, {"sourceEnd": 0.5, "speed": 0.5}"#, ["0 ten", "4 ", "9 One", "15 "]),
        (#"{"sourceStart": 1, "reverse": true}"#, ["1 ten", "5 six", "10 "]),
        (#"{"sourceEnd": 0.5, "loop": true, "duration": 1}"#, ["2 One", "5 ", "7 One", "10 "]),
        (#"{"sourceStart": 0.6, "speed": 0, "duration": 1}, {"sourceStart": 1.5}"#, ["10 ten", "14 "]),
        (#"{"speed": {"from": 0, "to": 2, "duration": 1}}"#, ["5 One", "8 two", "10 six", "13 ten", "15 "]),
    ])
    func captionsFollowTheClipsTime(clips: String, pages: [String]) throws {
        #expect(try following(clips, #""maxWords": 1"#) == pages)
    }

    @Test func aPageEndsWhereThePlayingTurnsAround() throws {
        let shown = try following(#"{"sourceEnd": 1.5, "reverse": true}, {"sourceEnd": 1}"#, #""burn": true"#)
        #expect(shown == ["0 One two six", "13 ", "17 One two", "25 "])
    }

    @Test func aCutInsideAWordLeavesNoPause() throws {
        let words = #"[{"text": "long", "start": 0, "end": 3}, {"text": "next", "start": 3, "end": 3.5}]"#
        let clips = """
            {"type": "sequence", "defaults": {"type": "audio", "src": "m.wav"},
             "layers": [{"sourceEnd": 1}, {"sourceStart": 1.2}]},
            """
        #expect(try changes(words, #""follow": "m.wav""#, under: clips) == ["0 long next", "33 "])
    }

    @Test(arguments: 0..<20)
    func splitsAtRandomChangeNothing(seed: Int) throws {
        var random = Seeded(seed)
        let edges = ([0, 200] + Set((0..<4).map { _ in random.int(1...199) })).sorted()
        let clips = zip(edges, edges.dropFirst()).map { #"{"sourceStart": "\#($0)0ms", "sourceEnd": "\#($1)0ms"}"# }
        #expect(try following(clips.joined(separator: ",")) == changes(Self.words))
    }

    @Test func bareWordsAreSpelledAsInTheirText() throws {
        let words = ["Hi", "It's", "1", "200", "well", "known"].enumerated().map {
            #"{"word": "\#($1)", "start": 0.\#($0), "end": 0.9}"#
        }
        let text = #"{"text": "Hi. It's $1,200, well-known.", "words": [\#(words.joined(separator: ","))]}"#
        #expect(try changes(text, #""maxWords": 2"#) == ["0 Hi.", "1 It's $1,200,", "4 well-known.", "9 "])
    }

    @Test func captionsGoWithTheSoundAndNotWithAMutedPicture() throws {
        let layers =
            #"{"type": "video", "src": "a.mp4", "volume": 0}, {"type": "audio", "src": "a.mp4", "sourceStart": 1.5},"#
        #expect(try changes(Self.words, #""follow": "a.mp4""#, under: layers) == ["0 ten", "4 "])
    }

    @Test func aFileThatIsNotPlayedIsAWarningAndAnEndlessLoopIsRefused() throws {
        #expect(try changes(Self.words, #""follow": "m.wav""#).isEmpty)
        #expect(files.warnings.all.map(\.cause) == ["is played by no layer, so the captions that follow it never show"])
        let loop = #"{"sourceEnd": 0.001, "loop": true, "speed": 1000, "duration": 5}"#
        #expect(problems { try following(loop) }.first?.contains("past the limit") == true)
    }

    @Test func aTrackGetsThePages() throws {
        let track = try timeline(Self.words, #""maxWords": 3, "burn": false"#).annotations.subtitles[0]
        #expect(track.cues.map { "\($0.span.lowerBound) \($0.text)" } == ["1/5 One two six", "3/2 ten"])
    }

    @Test func tagsAreObeyedOnlyWhenAsked() throws {
        let text =
            "00:00:00,000 --> 00:00:01,000\n"
            + "{\\an7}{\\an3}{y:subtitle}<i>a <font color=00ff00>b</font></i> {\\b1\\c&H0000FF&}c{\\r} d"
        let obeyed = try timeline(text, #""tags": "obey", "margin": 4"#)
        let styles = blocks(of: obeyed, at: 0)[0].spans.map {
            "\($0.range) \($0.isItalic ?? false) \($0.weight ?? 0) \($0.color ?? .white)"
        }
        #expect(styles == ["0..<1 true 0 #ffffff", "2..<3 true 0 #00ff00", "4..<5 false 700 #ff0000"])
        #expect(obeyed.layers(at: 0) == [#""a b c d" → at 4,4 14×10"#])
        let ignored = try timeline(text, #""margin": 4"#)
        #expect(
            blocks(of: ignored, at: 0)[0].spans.isEmpty && ignored.layers(at: 0) == [#""a b c d" → at 73,76 14×10"#])
    }

    @Test(arguments: [
        ("line:0", "78,0"), ("line:50%,center align:right", "156,40"), ("position:25%,line-left line:100%", "40,80"),
        ("align:start line:-2", "0,68"), ("position:60%,end align:start size:35% line:0", "40,0"),
    ])
    func webVTTPlacesItsCuesBesideTheOthers(settings: String, corner: String) throws {
        let text = "WEBVTT\n\n00:00.000 --> 00:01.000 \(settings)\nab\n\n00:00.000 --> 00:01.000\nc"
        let layers = try timeline(text, #""tags": "obey", "margin": 0"#).layers(at: 0)
        #expect(layers == [#""ab" → at \#(corner) 4×10"#, #""c" → at 79,80 2×10"#])
    }

    @Test func cuesInTheProjectArePlainText() throws {
        let timeline = try staged(
            #"{"type": "subtitles", "tags": "obey", "cues": [{"text": "{\\an8}<i>a", "start": 0, "end": "15f"}]}"#)
        #expect([14, 15].map { blocks(of: timeline, at: $0).map(\.text) } == [["{\\an8}<i>a"], []])
        #expect(
            problems { try staged(#"{"type": "subtitles", "src": "a.srt", "cues": []}"#) }[0].contains("as well as src")
        )
    }

    @Test func litCaptionsAreLargeAndBoldUntilTheyAreGivenASize() throws {
        let looks = try ["", #", "fontSize": 9"#].map { keys in
            let block = blocks(
                of: try staged(#"{"type": "subtitles", "src": "a.srt", "highlight": {}\#(keys)}"#), at: 20)[0]
            return "\(block.fontSize.short) \(block.weight ?? 400)"
        }
        #expect(looks == ["6.3 700", "9 400"])
    }
}
