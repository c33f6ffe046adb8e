import Bipack
import Testing

struct TextAndLayoutTests {
    @Test func theModifiersWriteTheFormatsKeys() async throws {
        let project = Project {
            LayerGroup {
                Title(spans: [
                    "a",
                    TitleSpan(
                        "b", color: "red", font: "serif", fontSize: 9, weight: 700, italic: true, underline: true),
                ])
                .letterSpacing(.animate(from: 0, to: 2)).maxLines(1).minFontSize(4)
                .reveal(
                    by: .letter, stagger: 0.1,
                    from: RevealPose(opacity: 0, offset: [0, 5], scale: 2, rotation: 9, blur: 1))
                Solid("red").size([40, 10]).id("bar")
            }
            .layout(.row, gap: 4, align: .end, padding: [2, 3]).background("blue").position(.bottomRight)
            Subtitles(cues: [Subtitles.Cue("a b", from: 0, to: 1)]).maxWords(1).obeyTags()
                .highlight(color: "red", background: "blue", scale: 1.1, keep: true)
        }
        .canvas(width: 160, height: 90).duration(1)
        let layout = try await project.layout(at: .percent(50))
        let bar = try #require(layout.layers.first { $0.id == "bar" }?.box)
        #expect([bar.left, bar.top, bar.width, bar.height] == [118, 77, 40, 10] && layout.info.duration == 1)
        #expect(layout.layers.map(\.type) == ["group", "text", "color", "subtitles"])
        #expect(Subtitles("a.json").follow("a.mp4").keys["follow"] == "a.mp4")
    }

    @Test func aTemplateTakesListsAndMakesASheet() async throws {
        let template = """
            {"width": 160, "height": 90, "variables": {"tints": []}, "layers": [{"type": "sequence", "layers": [
              {"type": "color", "each": "tints", "id": "slide", "color": "{{item}}", "duration": 1}]}]}
            """
        let project = try Project(json: template, data: ["tints": ["red", "blue"]])
        #expect(try project["slide-1"]?.keys["color"] == "blue" && Project(json: project.json) == project)
        let sheet = try await project.contactSheet(.evenly(2))
        #expect([sheet[20, 20].red, sheet[200, 20].blue] == [255, 255])
    }
}
