import BipackProject
import Foundation
import Testing

struct BatchTests {
    private let work: Workspace

    init() throws {
        work = try Workspace()
        try work.write(
            "p.json",
            """
            {"width": 64, "height": 48, "duration": 0.1, "variables": {"tint": "white", "name": "x"},
             "layers": [{"type": "color", "color": "{{tint}}"}]}
            """)
    }

    private func batch(_ rows: String, _ words: String = "-o 'out/{{name}}.mp4'") throws -> Workspace.Outcome {
        try work.write("rows.csv", rows)
        return try work.shell("bipack batch p.json rows.csv \(words)")
    }

    private var outputs: [String] { work.files.filter { $0.hasPrefix("out/") }.map { String($0.dropFirst(4)) } }
    private func color(_ name: String) throws -> [Int] { try work.frames("out/" + name)[0][9, 9] }

    @Test func aRowOverridesSetAndAnEmptyCellDoesNot() throws {
        let outcome = try batch(
            "Name,Tint,id\n../a:b,red,7\n$(c) 100%d,,8", "--set tint=blue -o 'out/{{row}}-{{id}}{{name}}.png' --to 1f")
        #expect(outcome.status == 0 && outputs == ["1-7.._a_b.png", "2-8$(c) 100_d.png"], "\(outcome.errors)")
        expectNear(try outputs.flatMap(color), [255, 0, 0, 0, 0, 255])
    }

    @Test func aBadRowFailsAloneAndTheBatchResumes() throws {
        let outcome = try batch("name,tint\na,red\n\nb,rde\nc,blue")
        #expect(outcome.status == 1 && outputs == ["a.mp4", "c.mp4"])
        #expect(outcome.errorLines[0].hasPrefix("bipack: rows.csv: row 2 (line 4): p.json: layers[0].color: \"rde\""))
        let again = try batch(
            "name,tint\na,lime\nb,lime\nc,blue", "-o 'out/{{name}}.mp4' --skip-existing --progress json")
        #expect(
            again.status == 0
                && again.errorLines.dropLast().last?.hasPrefix(#"{"row": 1, "rows": 1, "fraction": 1"#) == true)
        #expect(
            [outcome.errorLines[1], again.errorLines.last] == [
                "bipack: 2 made, 0 skipped, 1 failed", "bipack: 1 made, 2 skipped, 0 failed",
            ])
        expectNear(try color("a.mp4") + color("b.mp4"), [255, 0, 0, 0, 255, 0], within: 3)
    }

    @Test(arguments: [
        ("name\na/b\na_b", "-o 'out/{{name}}.mp4'", "both row 1 and row 2"),
        ("name\na\nb", "-o out/all.mp4", "put {{row}}"),
        ("name\na", "-o 'out/{{nmae}}.mp4'", "did you mean \"name\""),
        ("name\na", "-o 'out/{{name}}.mp4' --set tnit=red", "tnit"),
        ("name\na", "-o 'out/{{name}}.mp4' --set tint=rde", "layers[0].color"), ("name\na", "-o -", "several"),
    ])
    func whatIsWrongWithAllStopsItAtOnce(rows: String, words: String, message: String) throws {
        let outcome = try batch(rows, words)
        #expect(outcome.status == 2 && outcome.errors.contains(message) && outputs.isEmpty, "\(outcome.errors)")
    }

    @Test(arguments: ["out/{{team}}/{{row}}.mp4", "out/{{row}}/{{team}}.mp4", "out/a{{team}}.mp4"])
    func anEmptyCellCannotMoveOrHideTheOutput(name: String) throws {
        let outcome = try batch("name,team\na,", "-o '\(name)'")
        #expect(outcome.status == 1 && outcome.errors.contains("team: is empty") && outputs.isEmpty)
    }

    @Test func aPercentSignInAVideosNameIsPlain() throws {
        for tint in ["red", "blue"] {
            _ = try batch("name,tint\n50%d,\(tint)", "-o 'out/{{name}}.mp4' --skip-existing")
        }
        expectNear(try color("50%d.mp4"), [255, 0, 0], within: 3)
    }

    @Test func aDecimalCommaIsReadWhereItCanBeNothingElse() throws {
        try work.write(
            "p.json",
            #"{"variables": {"a": 1}, "layers": [{"type": "color", "color": "white", "opacity": "{{a}}"}]}"#)
        let outcome = try batch("a;b\n0,2\n0,400\n1,000", "-o 'out/{{row}}.png' --scale 0.1")
        #expect(outcome.errors.contains(#""1,000" is not valid"#))
        expectNear(try outputs.map { try color($0)[0] }, [51, 102])
    }

    @Test func aDryRunFindsTheBadRowsAndWritesNothing() throws {
        let outcome = try batch("name,tint\na,red\nb,rde", "-o 'out/{{name}}.mp4' --dry-run")
        #expect(outcome.status == 1 && outcome.errors.contains("row 2"))
        #expect(outcome.text == "out/a.mp4\n" && outputs.isEmpty)
    }

    @Test func aVariableThatNoColumnSetsIsAWarningUnlessItIsMeant() throws {
        #expect(try batch("name,Shade\na,red").errors.contains("no column for tint, so every row gets the default"))
        #expect(try batch("name\na").errors == "bipack: 1 made, 0 skipped, 0 failed\n")
        #expect(
            try batch("name,Shade\na,red", "-o 'out/{{name}}.mp4' --set tint=red").errors
                == "bipack: 1 made, 0 skipped, 0 failed\n")
    }

    @Test func aProgramIsToldOfEveryRow() throws {
        let words = "-o 'out/{{name}}.png' --at end --skip-existing --messages json --progress json"
        _ = try batch("name\na", words)
        let lines = try batch("name,tint\na,red\nb,rde\nc,blue", words).errorLines.map(JSON.init(parsing:))
        let rows = lines.filter { $0["output"] != nil }.map {
            "\($0["row"] ?? .null) \($0["code"] ?? .null) \($0["path"] ?? .null)"
        }
        #expect(
            rows.sorted() == [#"1 "row-skipped" null"#, #"2 "row-failed" "layers[0].color""#, #"3 "row-made" null"#])
        let summary = try #require(lines.first { $0["code"] == "summary" })
        #expect(["made", "skipped", "failed"].map { summary[$0]?.double } == [1, 1, 1])
    }

    @Test func aRowMayHoldListsAndObjects() throws {
        try work.write(
            "p.json",
            """
            {"width": 64, "height": 48, "variables": {"shop": {"name": "x", "seconds": 1}, "tints": []}, "layers": [
              {"type": "sequence", "layers": [
                {"type": "color", "each": "tints", "color": "{{item}}", "duration": "{{shop.seconds}}"}]}]}
            """)
        let rows = #"{"shop": {"name": "a"}, "tints": ["red", "blue", "lime"]}"# + "\n" + #"{"tints": "red"}"#
        let outcome = try batch(rows, "-o 'out/{{shop.name}}.png' --at 50%")
        #expect(outputs == ["a.png"] && outcome.errors.contains(#"tints: "red" is not valid; allowed: a list"#))
        expectNear(try color("a.png"), [0, 0, 255])
    }

    @Test func aFileThatTheTemplateLacksIsToldOnce() throws {
        try work.write("p.json", #"{"variables": {"name": ""}, "layers": [{"type": "video", "src": "gone.mp4"}]}"#)
        let outcome = try batch("name\na\nb")
        #expect(
            outcome.status == 2 && outcome.errorLines.count == 1 && outcome.errors.contains("p.json: layers[0].src"))
    }

    @Test func theCacheIsCutDownAtTheEnd() throws {
        #expect(try batch("name\na\nb", "-o 'out/{{name}}.mp4' --cache c --cache-limit 0").status == 0)
        #expect(!work.files.contains { $0.hasSuffix(".piece") })
    }

    @Test func shardsShareOutTheRows() throws {
        for (shard, count) in [(1, 2), (0, 3)] {
            _ = try batch("name\na\nb\nc", "-o 'out/{{name}}.mp4' --shard \(shard)/2")
            #expect(outputs == ["a.mp4", "b.mp4", "c.mp4"].suffix(count))
        }
    }

    @Test func aCellThatIsAPathIsRelativeToTheRows() throws {
        try work.run("mkdir lists")
        try work.ffmpeg("-f lavfi -i color=red:s=64x48 -frames:v 1 lists/a.png")
        try work.write("lists/rows.csv", "photo\na.png")
        try work.write("p.json", #"{"variables": {"photo": ""}, "layers": [{"type": "image", "src": "{{photo}}"}]}"#)
        try work.run("bipack batch p.json lists/rows.csv -o 'out/{{row}}.png'")
        try work.write("s.glsl", "uniform sampler2D a;\nvec4 effect(vec2 uv) { return texture2D(a, uv); }")
        try work.write(
            "p.json",
            """
            {"width": 64, "height": 48, "variables": {"photo": "a.png"}, "layers": [{"type": "color", "color": "blue",
             "effects": [{"type": "shader", "src": "s.glsl", "uniforms": {"a": "{{photo}}"}}]}]}
            """)
        try work.run("bipack batch p.json lists/rows.csv -o 'out/shaded{{row}}.png'")
        expectNear(try color("1.png") + color("shaded1.png"), [255, 0, 0, 255, 0, 0], within: 3)
    }
}
