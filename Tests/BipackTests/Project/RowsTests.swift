import BipackCore
import BipackProject
import Testing

struct RowsTests {
    private func rows(_ bytes: [UInt8], warnings: Warnings = Warnings()) throws -> [String] {
        try RowsFile(named: "r.csv", bytes: bytes, names: ["firstName", "tint"], warnings: warnings).rows.map { row in
            switch row.values {
            case .success(let values): "\(text(values["firstName"]))|\(text(values["tint"]))"
            case .failure(let problem): "\(row.line): \(problem.cause)"
            }
        }
    }

    private func text(_ value: JSON?) -> String { value.map { $0.string ?? $0.description } ?? "–" }
    private func rows(_ text: String) throws -> [String] { try rows(Array(text.utf8)) }

    @Test func aCommentInJSONLinesIsSkipped() throws {
        #expect(try rows("# guests\n{\"tint\": 7}\n// the end") == ["–|7"])
    }

    @Test func aRowOfSumsIsNamed() throws {
        let warnings = Warnings()
        #expect(try rows(Array("firstName,tint\nAl,1\nTotal:,1".utf8), warnings: warnings) == ["Al|1", "Total:|1"])
        #expect(warnings.all.map(\.advice) == ["delete it if it is a sum"])
    }

    @Test(arguments: [
        "firstName,tint\n\"Zoë, Jr; \"\"Z\"\"\",red\nAl,\n",
        "\u{FEFF}First Name;TINT;notes\r\n\"Zoë, Jr; \"\"Z\"\"\";red;\"a\r\nb\"\r\n;;\r\n\r\nAl",
        "```csv\nfirstName,tint\n\"Zoë, Jr; \"\"Z\"\"\",red\nAl,\n```\n",
        "sep=\t\rnotes\tfirst_name\ttint\t\r1,5\tZoë, Jr; \"Z\"\tred\t\r\tAl\u{A0}\t",
        "Tint\n\"Guests, May\",,\n\n,tint , firstname\n,red, \"Zoë, Jr; \"\"Z\"\"\"\n,,Al",
        #"{"FirstName": "Zoë, Jr; \"Z\"", "tint": "red", "more": [1]}"# + "\r\n\r\n"
            + #"{"firstName": "Al", "tint": null}"#,
    ])
    func everyWayOfSavingGivesTheSameRows(text: String) throws {
        #expect(try rows(text) == ["Zoë, Jr; \"Z\"|red", "Al|–"])
        #expect(
            try rows(
                [0xFF, 0xFE] + text.trimmingPrefix("\u{FEFF}").utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] })
                == rows(text))
    }

    @Test func aSingleColumnKeepsItsCommasAndQuotes() throws {
        #expect(
            try rows("firstName\nSmith, Jo\n\"Big\" Al\n\"Two\nlines\"") == [
                "Smith, Jo|–", "\"Big\" Al|–", "Two\nlines|–",
            ])
    }

    @Test(arguments: ["#;tint\n1;red", ";tint\n;red", "tint;\nred;", "tint,\nred,a note", "tint\t\nred\ta; note"])
    func aColumnWithoutAHeadingIsIgnored(text: String) throws {
        #expect(try rows(text) == ["–|red"])
    }

    @Test func aBadRowIsBadAlone() throws {
        #expect(
            try rows("firstName,tint\n\"a\nb\",red\nSmith, Jo,red\nc,blue") == [
                "a\nb|red", "4: has 3 cells, and the header has 2", "c|blue",
            ])
        #expect(
            try rows("{\"tint\": 7}\n[1]\n{\"tint\": []}") == ["–|7", "2: is not an object in { }", "–|[]"])
    }

    @Test(arguments: [
        ("a,b\n1,2", "has no column that is named as a variable; allowed: firstName, tint"), ("", "has no column"),
        ("[{\"tint\": 1}]", "an object on each line"), ("tint\n", "has no rows"),
        ("tint,Tint\n1,2", "two columns for \"tint\""), ("PK\u{3}\u{4}", "save it as CSV"),
        ("firstName,tint\na,red\n\"b,red\nc,red", "line 3: a quote is never closed"),
    ])
    func aFileThatCannotBeReadSaysWhy(text: String, message: String) {
        #expect(problems { try rows(text) }.first?.contains(message) == true)
    }

    @Test func aGuessedEncodingIsAWarning() throws {
        let warnings = Warnings()
        #expect(try rows(Array("firstName,tnit\nZo".utf8) + [0xEB, 0x2C, 0x78], warnings: warnings) == ["Zoë|–"])
        #expect(
            warnings.all.map(\.advice) == ["if letters look wrong, save it as CSV UTF-8"])
    }
}
