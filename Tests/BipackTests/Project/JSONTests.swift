import BipackCore
import BipackProject
import Testing

@Suite struct JSONTests {
    @Test func commentsAndTrailingCommasAreFine() throws {
        let json = try JSON(
            parsing: "// a\r\n{\"a\": [1.50, /* b */ true,],\u{A0}\"c\": \"//\\u00e9\\ud83d\\ude00\\n\",}")
        #expect(json == ["a": [.number("1.50"), .bool(true)], "c": "//é😀\n"])
    }

    @Test func whatIsPrintedReadsBack() throws {
        let json: JSON = [
            "a\"\\": ["\u{1}\n\t", .null, [:], []], "long": .array(Array(repeating: JSON(0.25), count: 60)),
        ]
        #expect(try JSON(parsing: json.description) == json)
        #expect(try JSON(parsing: json.formatted()) == json)
    }

    @Test(arguments: [
        ("{\n  \"a\": 1\n  \"b\": 2}", "line 3, column 3: expected a comma or }, but found \""),
        ("{\"a\": 1, \"a\": 2}", "line 1, column 10: the key \"a\" is there twice; remove one"),
        ("{“a”: 1}", "line 1, column 2: expected a key in double quotes, but found “; use straight double quotes"),
        (
            #"["C:\clips"]"#,
            #"line 1, column 6: this backslash starts no escape; write \\ for a backslash, or use / in a path"#
        ),
        ("", "line 1, column 1: expected a value, but found the end of the file"),
        ("[1.]", "line 1, column 2: expected a value, but found 1"),
        ("{} {}", "line 1, column 4: expected the end of the file, but found {"),
    ])
    func aMistakeIsPlaced(text: String, message: String) {
        #expect(problems { try JSON(parsing: text) } == [message])
    }

    @Test func deepNestingIsRefusedBeforeTheStackEnds() {
        #expect(problems { try JSON(parsing: String(repeating: "[", count: 100_000)) }.first?.contains("64") == true)
    }

}
