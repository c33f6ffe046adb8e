import BipackCore
import Testing

@testable import BipackProject

@Suite struct TextFileTests {
    private let warnings = Warnings()

    private func cues(_ text: String) throws -> [String] {
        try SubtitleFile(named: "a", text: text, warnings: warnings).cues.map {
            "\($0.span.lowerBound.double.short)–\($0.span.upperBound.double.short) \($0.text)"
        }
    }

    @Test(arguments: [
        "1\n00:00:01,500 --> 00:00:02,000\nOne\ntwo\n\n2\n00:01:00,000 --> 01:00:00,250\n42\n",
        "\u{FEFF}\r\n1 \r\n0:00:01.5-->0:00:02  X1:0\r\n One \r\n\r\ntwo\r\n2\r\n00:01:00,000 --> 01:00:00:250\r\n42",
        "WEBVTT x\r\rSTYLE\r::cue {}\r\r00:01.500 --> 00:02.000 line:0\r<v A>One</v>\r{\\an8}two\r\rNOTE no\r\rname\r01:00.000 --> 01:00:00.250\r<00:01.000>42\r",
    ])
    func subtitlesAsTheyAreSaved(text: String) throws {
        #expect(try cues(text) == ["1.5–2 One\ntwo", "60–3600.25 42"])
        #expect(warnings.all.isEmpty)
    }

    @Test func signsThatAreNoTagsStay() throws {
        #expect(
            try cues("00:00:01,000 --> 00:00:02,000\n<i>2<3</i> --> a < b &amp;lt; {x}") == [
                "1–2 2<3 --> a < b &lt; {x}"
            ])
    }

    @Test(arguments: [
        ("it&#x27;s caf&eacute;&#8230; &nosuch; R&D", "it's café… &nosuch; R&D"), ("<c.a>one</c><br>two", "one\ntwo"),
        ("one\n \ntwo\n00:00.000 --> 00:00.000", "one\ntwo"), ("one\r\r\ntwo", "one\ntwo"), ("a<b>\u{301}</b>", "á"),
        ("<ruby>漢<rt>kan</rt></ruby>", "漢(kan)"), ("one\n \ntwo\n\nNOTE three", "one\ntwo"),
    ])
    func whatWebVTTCuesHold(written: String, meant: String) throws {
        #expect(try cues("WEBVTT\n\n00:01.000 --> 00:02.000\n\(written)") == ["1–2 \(meant)"])
    }

    @Test(arguments: [
        ("00:00:01,000 –> 00:00:02,000\n<laughs> {y:i}a\\Nb", "1–2 <laughs> a\nb"),
        ("00:00:01,000 00:00:02,000\nif a<b and c>d<br />e", "1–2 if a<b and c>d\ne"),
        ("-00:00:00,500 --> 00:00:01,000\n10:30 -> 11:00", "-0.5–1 10:30 -> 11:00"),
    ])
    func whatSubRipCuesHold(written: String, meant: String) throws { #expect(try cues("1\n" + written) == [meant]) }

    @Test func aLegacyFileIsReadWithAWarning() throws {
        let file = try CaptionFile(
            named: "a", bytes: Array("00:00:01,000 --> 00:00:02,000\n".utf8) + [0x80, 0xC9], warnings: warnings)
        let cues = if case .cues(let cues) = file { cues } else { [Cue]() }
        #expect(cues.map(\.text) == ["€É"] && warnings.all.count == 1)
    }

    @Test func anEmptyFileIsAWarning() throws {
        #expect(try cues("").isEmpty && warnings.all.count == 1)
    }

    @Test func wrongSubtitlesSayWhere() {
        #expect(problems { try cues("1\n00:00:01,000 --> soon\nx") }.first?.hasPrefix("a: line 2: these times") == true)
        #expect(problems { try cues("Dear diary") }.first?.hasPrefix("a: has no cue") == true)
    }

    @Test func aCubeWithAShaperIsBoth() throws {
        let text =
            "# c\r\ntitle \"é\"\r\nLUT_1D_SIZE 2\r\nLUT_1D_INPUT_RANGE 0 2\r\nlut_3d_size\t2\r\n\r\n0 0 0\r\n1 1 1\r\n"
            + String(repeating: " .5 1e-1 1 \r\n", count: 8)
        let table = try CubeFile.table(named: "a", bytes: Array(text.utf8))
        #expect(
            table.curves?.high == [2, 2, 2] && table.cube?.high == .one && table.cube?.entries[7] == [0.5, 0.1, 1, 0])
    }

    @Test(arguments: [
        ("LUT_3D_SIZE 2\n0 0 0", "a: has 1 entries, and its size asks for 8"), ("0 0 0", "a: has no LUT_3D_SIZE"),
        ("LUT_1D_SIZE 2\n0,5 0 0", "a: line 2: expected 3 numbers"), ("LUT_3D_SIZE 1e9", "a: line 1: a size of"),
        ("LUT_1D_SIZE 2\nDOMAIN_MAX 0 1 1\n0 0 0\n1 1 1", "a: its input range"),
        ("LUT_1D_SIZE 2\n0 nan 0", "a: line 2: "),
    ])
    func aWrongCubeSaysWhy(text: String, beginning: String) {
        #expect(
            problems { try CubeFile.table(named: "a", bytes: Array(text.utf8)) }.first?.hasPrefix(beginning) == true)
    }
}
