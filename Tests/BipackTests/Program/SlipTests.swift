import Foundation
import Testing

/// What a newcomer writes, and what templates are filled with.
struct SlipTests {
    private let work: Workspace

    init() throws { work = try Workspace() }

    private func run(_ words: String, _ layer: String) throws -> Workspace.Outcome {
        try work.write(
            "p.json", #"{"width": 320, "height": 90, "duration": 2, "variables": {"a": ""}, "layers": [\#(layer)]}"#)
        return try work.shell("bipack \(words) p.json")
    }

    private func drawn(_ text: String, a: String = "", keys: String = "") throws -> Data {
        let layer = #"{"type": "text", "text": "\#(text)", "fontSize": 20, \#(keys)}"#
        #expect(try run("frame -o out.png --set 'a=\(a)'", layer).errors == "")
        return try work.read("out.png")
    }

    @Test(arguments: [
        (#""position": [0.5, 1]"#, "position: is in pixels"), (#""fontSize": 0.05"#, "fontSize: is in pixels"),
        (#""crop": {"left": 0.2}"#, "crop: is in pixels"), (#""fadeIn": 500"#, "fadeIn: is in seconds"),
        (#""bold": true"#, #"did you mean "weight""#), (#""effects": ["blur"]"#, #"{"type": …}"#),
        (#""position": [0.5, "80%"], "crop": {"left": 1}, "fadeIn": 3"#, ""),
    ])
    func aLikelySlipIsNamed(keys: String, message: String) throws {
        let errors = try run("check", #"{"type": "text", "text": "a", \#(keys)}"#).errors
        #expect(message.isEmpty ? errors.isEmpty : errors.contains(message), "\(errors)")
    }

    @Test func subtitlesThatNeverShowAreAWarning() throws {
        try work.write("s.srt", "1\n01:00:00,000 --> 01:00:01,000\nLate\n")
        #expect(try run("check", #"{"type": "subtitles", "src": "s.srt"}"#).errors.contains("the first is at 3600 s"))
    }

    @Test func anEmptyTextHasNoBox() throws {
        #expect(try drawn("{{a}}", keys: #""background": "red", "padding": 9"#) == drawn(""))
    }

    @Test func lineBreaksGiveWayToMaxLines() throws {
        #expect(try drawn(#"a\nb\nc"#, keys: #""maxLines": 2"#) == drawn(#"a\nb c"#))
    }

    @Test(arguments: [("{{a}}, welcome!", "שרה", "left"), ("{{a}}, שלום!", "Sara", "right")])
    func aNameDoesNotTurnItsSentenceAround(sentence: String, name: String, side: String) throws {
        // At the sentence's start, the name shows just as it does alone.
        let start = { (text: String) -> [Int] in
            _ = try drawn(text, a: name, keys: #""position": "\#(side)""#)
            let frame = try work.frames("out.png")[0]
            return (0..<20).map { x in (0..<90).reduce(0) { $0 + frame[side == "left" ? x : 319 - x, $1][0] } / 90 }
        }
        let inSentence = try start(sentence)
        let alone = try start("{{a}}")
        expectNear([inSentence.reduce(0, +) / 20], [alone.reduce(0, +) / 20])
        #expect(try drawn(sentence, a: name) != drawn(sentence.replacing("{{a}}", with: name)))
    }
}
