import BipackCore
import Testing

struct DecodedTextTests {
    private static let texts = [
        "{é}", "{}", "1\r\n00:00:01,000 --> 00:00:02,000\r\nこんにちは 👋\r\n", "\r\n\r\nname\tcity\r\n", "\tname\n",
        "// ──────────────\n{}", "\tИмяФамилияОтчество\tname", "name\nZoë\nAl\n\0", "\n", "n,Имя,Город,Страна,Улица\n",
        "#" + String(repeating: "漢", count: 300),
        String(repeating: "a", count: 255) + "é",
    ]

    @Test(arguments: texts) func everyUnicodeFormGivesTheSameText(text: String) {
        for marked in [text, "\u{FEFF}" + text] {
            let little = marked.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
            let big = marked.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }
            for decoded in [Array(marked.utf8), little, big].map(DecodedText.init) {
                #expect(Array(decoded.text.utf8) == Array(text.utf8) && decoded.isUnicode)
            }
        }
    }

    @Test func anEmptyFileIsEmptyText() {
        for bytes: [UInt8] in [[], [0xEF, 0xBB, 0xBF], [0xFF, 0xFE], [0xFE, 0xFF]] {
            #expect(DecodedText(bytes).text.isEmpty && DecodedText(bytes).isUnicode)
        }
    }

    @Test func whatIsNotUnicodeIsWindows1252() {
        let decoded = DecodedText([0x7B, 0xE9, 0x80, 0x81, 0x93, 0x9D, 0x9F, 0xFF, 0x1A, 0x7F, 0x7D])
        #expect(decoded.text == "{é€\u{81}“\u{9D}Ÿÿ\u{1A}\u{7F}}" && !decoded.isUnicode)
        #expect(throws: Problem.self) { try decoded.projectText(named: "a.json") }
    }

    @Test func aByteThatIsNotUTF8IsFoundAnywhere() {
        let decoded = DecodedText(Array(repeating: 0x61, count: 100_000) + [0xE9])
        #expect(decoded.text.last == "é" && !decoded.isUnicode)
    }

    @Test func brokenUTF16IsNotUnicode() {
        #expect(!DecodedText([0xFF, 0xFE, 0x61, 0x00, 0x62]).isUnicode)
        #expect(!DecodedText([0xFF, 0xFE, 0x61, 0x00, 0x00, 0xD8, 0x62, 0x00]).isUnicode)
    }
}
