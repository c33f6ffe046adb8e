import BipackProject
import Testing

/// What the studio's inspector is told of the keys.
struct KeyDescriptionTests {
    private let layers = Project.keyDescriptions["layers"]

    @Test func aKeyHasItsDefaultAndItsChoices() {
        #expect(layers?["video"]?["opacity"] == ["default": JSON(1), "animatable": .bool(true)])
        #expect(layers?["video"]?["matte.channel"] == ["default": "luma", "choices": ["luma", "red", "alpha"]])
        #expect(layers?["video"]?["src"] == ["default": .null])
        #expect(layers?["text"]?["fontSize"] == ["default": "5%"])
        #expect(layers?["text"]?["background"] == ["default": "transparent"])
        #expect(layers?["text"]?["stroke.width"] == ["default": "auto"])
        #expect(Project.keyDescriptions["project"]?["background"] == ["default": "#000000"])
    }

    @Test func eachTypeHasItsOwnKeysAndDefaults() {
        #expect(layers?["audio"]?["opacity"] == nil)
        #expect(layers?["video"]?["loop"]?["default"] == .bool(false))
        #expect(layers?["image"]?["loop"]?["default"] == .bool(true))
        #expect(layers?["text"]?["position"] == ["default": "center", "animatable": .bool(true)])
        #expect(layers?["subtitles"]?["position"]?["default"] == "bottom")
    }

    @Test(arguments: [
        #"{"type": "video", "src": "a.mp4"}"#, #"{"type": "text", "text": "a"}"#, #"{"type": "color", "color": "red"}"#,
    ])
    func writingADefaultOutChangesNothing(text: String) throws {
        let plain = try JSON(parsing: text)
        let keys = try #require(layers?[plain["type"]?.string ?? ""]?.members)
        var spelled = plain
        for key in keys where !key.key.contains(".") && ![.null, "auto"].contains(key.value["default"]) {
            spelled[key.key] = key.value["default"]
        }
        #expect(spelled.members?.count ?? 0 > 15)
        #expect(try staged(spelled.description).layers(at: 10) == staged(text).layers(at: 10))
    }
}
