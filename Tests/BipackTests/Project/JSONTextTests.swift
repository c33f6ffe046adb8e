import BipackProject
import Testing

struct JSONTextTests {
    private func rewritten(_ text: String, as new: String) throws -> String {
        try JSONText(text).rewritten(as: JSON(parsing: new)).text
    }

    @Test func whatStaysIsKeptAsItWasTyped() throws {
        let text = "// Top.\n{\n\t\"b\":   1.50, // Why.\n\t\"a\": [1e0,\"\\u0041\",],\n}\n"
        #expect(try rewritten(text, as: text) == text)
        #expect(try rewritten(text, as: #"{"b": 2, "a": [1e0, "A"]}"#) == text.replacing("1.50", with: "2"))
    }

    @Test func aCommentTravelsWithItsItem() throws {
        let text = "[\n  // One.\n  1,\n  // Two.\n  2\n]"
        #expect(try rewritten(text, as: "[2, 1]") == "[\n  // Two.\n  2,\n  // One.\n  1\n]")
        #expect(try JSONText(rewritten(text, as: "[2]")).lacksAComment(of: JSONText(text)))
        #expect(try !JSONText(rewritten(text, as: "[2, 3, 1]")).lacksAComment(of: JSONText(text)))
    }

    @Test func newLinesEndAsTheOthersDo() throws {
        #expect(
            try rewritten("{\r\n  \"a\": 1\r\n}", as: #"{"a": 1, "b": 2}"#) == "{\r\n  \"a\": 1,\r\n  \"b\": 2\r\n}")
    }

    @Test(arguments: 0..<200) func anyTextTakesAnyValue(seed: Int) throws {
        var random = Seeded(seed)
        func blank() -> String { random.pick(["", " ", "\n  ", "\r\n", " // a, ]\n", "/* } */"]) }
        func text(depth: Int) -> String {
            guard depth > 0, random.int(0...3) > 0 else { return random.pick(["1", "2.5", "null", #""é//""#]) }
            let keys = ["a", "b", "c", "d"].shuffled(using: &random).prefix(random.int(0...4))
            let isList = random.int(0...1) == 0
            let items = keys.map { blank() + (isList ? "" : "\"\($0)\"\(blank()):") + text(depth: depth - 1) + blank() }
            let inside = items.joined(separator: ",") + (items.isEmpty ? "" : random.pick(["", ","])) + blank()
            return isList ? "[\(inside)]" : "{\(inside)}"
        }
        let old = try JSONText(text(depth: 3))
        let new = try JSON(parsing: text(depth: 3))
        #expect(try old.rewritten(as: new).value == new)
    }
}
