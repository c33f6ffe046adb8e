import BipackProject
import Testing

/// `layout`, `sheet`, `check --json`, `--data` and `--messages`.
struct InspectingTests {
    private let work: Workspace

    init() throws {
        work = try Workspace()
        try write(
            """
            {"type": "sequence", "layers": [{"type": "color", "each": "tints", "id": "a", "color": "{{item}}", "duration": 1}]},
            {"type": "text", "text": "{{name}}", "fontSize": 12, "start": 1}
            """)
    }

    private func write(_ layers: String) throws {
        let keys = #""width": 160, "height": 90, "fps": 10, "variables": {"tints": ["red", "blue"], "name": "."}"#
        try work.write("p.json", #"{\#(keys), "layers": [\#(layers)]}"#)
    }

    private func found(_ layers: String) throws -> [String] {
        try write(#"{"type": "color", "color": "red", "duration": 2}, \#(layers)"#)
        let outcome = try work.shell("bipack check p.json --json")
        let problems = try JSON(parsing: outcome.text)["problems"]?.elements ?? []
        #expect(outcome.errors == "" && outcome.status == (problems.contains { $0["severity"] == "error" } ? 2 : 0))
        return problems.map { "\($0["code"]?.string ?? "") \($0["path"]?.string ?? "null")" }
    }

    @Test func layoutListsEveryLayer() throws {
        let layout = try JSON(parsing: work.run("bipack layout p.json --json --at 25%").text)
        let layers = layout["layers"]?.elements?.map {
            ($0.members ?? []).map(\.value.description).joined(separator: " ")
        }
        #expect(
            layers == [
                #""layers[0]" null "sequence" 0 2 [0, 0, 160, 90] null"#,
                #""layers[0].layers[0]" "a-0" "color" 0 1 [0, 0, 160, 90] null"#,
                #""layers[0].layers[0]" "a-1" "color" 1 2 null null"#, #""layers[1]" null "text" 1 2 null 12"#,
            ])
        #expect(["width", "height", "fps", "duration"].map { layout[$0]?.double } == [160, 90, 10, 2])
        #expect(try work.run("bipack layout p.json").text.contains("layers[0].layers[0]  a-1  color     1      2    -"))
    }

    @Test func aSheetShowsTheFramesThatAreAskedFor() throws {
        try work.run("bipack sheet p.json --at end --at 0 -o two.png && bipack sheet p.json --count 400 -o all.jpg")
        let sheet = try work.frames("two.png")[0]
        #expect([sheet.width, sheet.height] + sheet[10, 10] + sheet[180, 10] == [344, 130, 0, 0, 255, 255, 0, 0])
        #expect(try work.facts("all.jpg", "width,height") == ["848", "496"])
        try write(#"{"type": "image", "src": "two.png"}"#)
        #expect(try work.shell("bipack sheet p.json -o two.png").errors.contains("is one of the inputs"))
    }

    @Test(arguments: [
        (
            #"{"type": "color", "color": "red", "opacity": 2, "sclae": 1}"#,
            ["unknown-key layers[1].sclae", "invalid-value layers[1].opacity"]
        ),
        (
            #"{"type": "image", "src": "{{item}}.png", "each": "tints"}"#,
            ["missing-file layers[1].src", "missing-file layers[1].src"]
        ),
        (#"{"type": "text", "text": "a", "scale": 0}"#, ["never-shows layers[1]"]),
        (#"{"type": "text", "text": "a b", "reveal": {"stagger": 2}}"#, ["warning layers[1]"]),
        (
            #"{"type": "group", "canvas": [40, 10], "layers": [{"type": "text", "text": "a", "fontSize": 20}]}"#,
            ["leaves-canvas layers[1].layers[0]"]
        ),
        ("{", ["syntax null"]), (#"{"type": "text", "text": "a", "font": "No Such"}"#, ["missing-font null"]),
        (#"{"type": "group", "start": 5, "layers": [{"type": "text", "text": "a"}]}"#, ["never-shows layers[1]"]),
        (#"{"type": "text", "text": "a", "opacity": 0}"#, ["never-shows layers[1]"]),
        (#"{"type": "text", "text": "a"}, {"type": "color", "color": "blue"}"#, ["never-shows layers[1]"]),
        (
            #"{"type": "group", "offset": [80, 0], "layers": [{"type": "text", "text": "abc"}]}"#,
            ["leaves-canvas layers[1].layers[0]"]
        ),
        (#"{"type": "text", "text": "abc", "position": {"from": [-50, 9], "to": [300, 9]}}"#, []),
        (#"{"type": "text", "text": "a\nb\nc", "fontSize": 50, "offset": {"from": [0, 200], "to": [0, -200]}}"#, []),
    ])
    func checkTellsAScriptWhatIsWrong(layers: String, problems: [String]) throws {
        #expect(try found(layers) == problems)
    }

    @Test func dataGivesListsAndSetOverridesIt() throws {
        try work.write("d.json", #"{"Tints": ["lime"], "name": "WWWW", "nmae2": 1}"#)
        try work.run("bipack frame p.json --data d.json --set 'tints=[\"blue\", \"white\"]' -o set.png")
        try work.run("bipack frame p.json --data - -o data.png < d.json")
        #expect(try ["set.png", "data.png"].map { try work.frames($0)[0][1, 1] } == [[0, 0, 255], [0, 255, 0]])
        try work.write("d.json", #"{"tint": [], "name": "a"}"#)
        #expect(try work.run("bipack check p.json --data d.json").errors.contains(#"did you mean "tints"?"#))
    }

    @Test(arguments: ["render p.json --bad", "probe gone.mp4", "check p.json --set a=1 --set b=1", "nothing"])
    func everyMessageCanBeJSON(words: String) throws {
        let outcome = try work.shell("bipack \(words) --messages json")
        let lines = try outcome.errorLines.map(JSON.init(parsing:))
        #expect(
            outcome.status == 2 && !lines.isEmpty && lines.allSatisfy { $0["severity"] == "error" && $0["code"] != nil }
        )
    }
}
