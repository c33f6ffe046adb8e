import BipackCore
import BipackProject
import Testing

/// Corrections of captions, and the words that an editor is shown.
struct CorrectionTests {
    private static let words = ["Büy", "pack", "um", "works."].enumerated().map {
        #"{"text": "\#($1)", "start": \#(Double($0) / 2), "end": \#(Double($0 + 1) / 2)}"#
    }

    private func timeline(_ keys: String, clip: String = "", files: ImaginaryFiles = ImaginaryFiles()) throws
        -> Timeline
    {
        var files = files
        files.moreTexts["a.json"] = "[\(Self.words.joined(separator: ","))]"
        let layers = #"{"type": "video", "src": "a.mp4", \#(clip)}, {"type": "subtitles", "src": "a.json", \#(keys)}"#
        return try prepared(#"{"layers": [\#(layers)]}"#, files: files)
    }

    private func text(of timeline: Timeline, at frame: Int) -> String? {
        timeline.plan(ofFrame: frame).sourceFrames.compactMap {
            if case .text(let block) = $0.source { block.text } else { nil }
        }.first
    }

    @Test(arguments: ["", #", "highlight": true"#, #", "follow": "a.mp4""#])
    func aWordIsReplacedOrLeftOut(more: String) throws {
        let corrections = #"[{"time": 1.2, "word": "um", "text": ""}, {"time": 0, "word": "Büy", "text": "By the"}]"#
        let shown = try text(of: timeline(#""corrections": \#(corrections)"# + more), at: 20)
        #expect(shown == "By the pack works.")
    }

    @Test func aCorrectionThatFitsNoWordIsAWarning() throws {
        let files = ImaginaryFiles()
        let timeline = try timeline(#""corrections": [{"time": 0.2, "word": "pack", "text": "x"}]"#, files: files)
        #expect(text(of: timeline, at: 20) == "Büy pack um works.")
        #expect(files.warnings.all.map(\.cause) == [#"has no word "pack" at 0.2 s to correct"#])
    }

    @Test func wordsAreListedWhereTheProjectPlaysThem() throws {
        let keys = #""follow": "a.mp4", "corrections": [{"time": 0.6, "word": "pack", "text": "Pack"}]"#
        let words = try timeline(keys, clip: #""sourceStart": 0.5, "speed": 2"#).overview.captions[0].words()
        #expect(words.map { $0.correction ?? $0.word } == ["Pack", "um", "works."])
        #expect(words.map(\.span.lowerBound.double) == [0, 0.25, 0.5])
        #expect(words.map(\.time.double) == [0.6, 1.25, 1.75])
    }
}
