import BipackCore
import Testing

@testable import BipackProject

/// No damage to a text file can trap or hang: each is read, or refused with a problem. A trap ends the whole run.
@Suite struct MutationTests {
    private static let project = ##"""
        {"width": 64, "height": 36, "fps": "30000/1001", "duration": {"of": "a"}, "background": "#102030", // note
         "layers": [
          {"type": "video", "id": "a", "src": "a.mp4", "sourceStart": "0:00.5", "speed": 1.5, "fadeOut": "6f",
           "effects": [{"type": "lut", "src": "invert.cube"}, {"type": "blur", "radius": "2%", "start": "end-0.5"}]},
          {"type": "sequence", "defaults": {"duration": 0.4}, "layers": [
            {"type": "color", "color": {"from": "red", "to": "#0000ff88", "easing": [0.1, 2, 0.5, 1]}},
            {"type": "image", "src": "a.gif", "transition": {"type": "wipe", "duration": 0.2}, "size": [20, "auto"],
             "rotation": {"keyframes": [{"time": 0, "value": 0}, {"time": "50%", "value": 90}], "repeat": "loop"}}]},
          {"type": "text", "text": "a\u00e9\n", "position": ["50%", 3], "maxLines": 2},
          {"type": "audio", "src": "m.wav", "loop": true, "sourceEnd": 1, "duck": 0.3, "end": "end"}]}
        """##
    private static let subtitles =
        "WEBVTT\n\n1\n00:00:01,500 --> 01:00:02.000 line:0\n<i>a</i> &amp; &#233; {\\an8}b\n\n00:03.0 --> 00:04.0\nc\n"
    private static let cube =
        "TITLE \"a\"\nLUT_1D_SIZE 2\nLUT_3D_SIZE 2\nDOMAIN_MAX 1 2 1\n" + String(repeating: "0.5 1e-1 1\n", count: 10)
    private static let extremes = [
        "0", "-0", "-1", "1e308", "-1e308", "1e-320", "1e999999999999", "9223372036854775807", "9223372036854775808",
        "0.000000000000000000000001", "99999999999999999999999", "86400", "16384", "1000000", "nan", "inf", "0x1p9",
        "٣",
    ]

    /// With numbers replaced by extreme ones, or with bytes changed, dropped or repeated.
    private func mutants(of text: String, count: Int) -> [[UInt8]] {
        var random = Seeded(text.utf8.count)
        let numbers = text.ranges(of: /[0-9]+(\.[0-9]+)?/)
        return (0..<count).map { trial in
            guard trial.isMultiple(of: 2) || numbers.isEmpty else {
                return Array(text.replacingCharacters(random.pick(numbers), with: random.pick(Self.extremes)).utf8)
            }
            var bytes = Array(text.utf8)
            for _ in 0..<random.int(1...3) where !bytes.isEmpty {
                let start = random.int(0...bytes.count - 1)
                let part = start..<min(bytes.count, start + random.int(1...6))
                let stray = random.pick(Array("\"\\{}[],:.-+e%f#/ \n\0<>&;".utf8) + [0xFF, 0xC3, 0xFE])
                bytes.replaceSubrange(part, with: random.pick([[], [stray], Array(bytes[part] + bytes[part])]))
            }
            return bytes
        }
    }

    private func expectReadOrRefused(_ mutants: [[UInt8]], _ read: ([UInt8]) throws -> Any) {
        let refusals = mutants.compactMap { bytes in problems { try read(bytes) }.first }
        #expect((1..<mutants.count).contains(refusals.count), "the mutants should fall on both sides")
        #expect(refusals.allSatisfy { !$0.isEmpty && !$0.contains("\n") })
    }

    @Test func projects() {
        expectReadOrRefused(mutants(of: Self.project, count: 1500)) { bytes in
            let timeline = try prepared(String(decoding: bytes, as: UTF8.self))
            return [0, timeline.frameCount / 3, timeline.frameCount - 1].map(timeline.plan)
        }
    }

    @Test func subtitles() {
        expectReadOrRefused(mutants(of: Self.subtitles, count: 2000) + [Array("words".utf8)]) {
            try CaptionFile(named: "a", bytes: $0, warnings: Warnings())
        }
    }

    @Test(arguments: [
        #"{"segments": [{"start": 0, "end": 1, "text": "a", "words": [{"word": " «Hi", "start": 0.5, "end": 0.5}, {"word": "!"}]}, {"start": 0.9, "end": 0.2, "text": "今日は - b. c"}]}"#,
        #"[{"text": " a", "startMs": 100, "endMs": 900}, {"text": "b.", "startMs": 50, "endMs": null}, {"text": "( c", "startMs": 1500}]"#,
        "WEBVTT\n\n00:00.100 --> 00:01.000 line:-2 position:10%\n<c.red>a<00:00.500> b</c> {\\an8\\pos(1,2)}c\n\n00:01.000 --> 00:01.900\nc\n<i>d</i> e",
    ])
    func captions(text: String) {
        let layers = """
            {"type": "video", "src": "a.mp4", "reverse": true, "loop": true, "speed": 3, "duration": 2},
            {"type": "subtitles", "src": "c", "follow": "a.mp4", "maxWords": 2, "tags": "obey", "highlight": {"scale": 2}}
            """
        expectReadOrRefused(mutants(of: text, count: 600)) { bytes in
            var files = ImaginaryFiles()
            files.moreTexts["c"] = String(decoding: bytes, as: UTF8.self)
            return try [0, 9, 33].map(prepared(#"{"layers": [\#(layers)]}"#, files: files).plan)
        }
    }

    @Test func cubes() {
        expectReadOrRefused(mutants(of: Self.cube, count: 2000)) { try CubeFile.table(named: "a", bytes: $0) }
    }

    @Test(arguments: ["01:02:03.456", "48f", "1.5e1"])
    func times(text: String) {
        expectReadOrRefused(mutants(of: text, count: 600)) {
            try ValueFormat.time.value(of: JSON(typed: String(decoding: $0, as: UTF8.self)), named: "--at").seconds(
                at: .ntsc[1])
        }
    }

    @Test(arguments: ["#12ab56", "#12ab5678", "RebeccaPurple"])
    func colors(text: String) {
        expectReadOrRefused(mutants(of: text, count: 600) + [Array(text.utf8)]) {
            try ValueFormat.color.value(of: .string(String(decoding: $0, as: UTF8.self)), named: "--color")
        }
    }
}

extension String {
    fileprivate func replacingCharacters(_ range: Range<Index>, with text: String) -> String {
        self[..<range.lowerBound] + text + self[range.upperBound...]
    }
}
