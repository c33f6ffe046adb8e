import BipackProject
import Testing

/// What the studio's inspector is told of the keys.
struct KeyFactsTests {
    private func key(_ path: String, of kind: Layer.Kind) -> KeyFacts? {
        let names = path.split(separator: ".")
        let outer = kind.keyFacts.first { $0.name == names[0] }
        return names.count == 1 ? outer : outer?.type.keys.first { $0.name == names[1] }
    }

    @Test func aKeyHasItsDefault() {
        #expect(key("opacity", of: .video)?.defaultValue == JSON(1))
        #expect(key("opacity", of: .video)?.isAnimatable == true)
        #expect(key("matte.channel", of: .video)?.defaultValue == "luma")
        #expect(key("src", of: .video)?.isRequired == true)
        #expect(key("src", of: .video)?.defaultValue == nil)
        #expect(key("fontSize", of: .text)?.defaultValue == "5%")
        #expect(key("background", of: .text)?.defaultValue == "transparent")
        #expect(key("stroke.width", of: .text)?.defaultValue == "auto")
        #expect(Project.keyFacts.first { $0.name == "background" }?.defaultValue == "#000000")
    }

    @Test func eachTypeHasItsOwnKeysAndDefaults() {
        #expect(key("opacity", of: .audio) == nil)
        #expect(key("loop", of: .video)?.defaultValue == .bool(false))
        #expect(key("loop", of: .image)?.defaultValue == .bool(true))
        #expect(key("position", of: .text)?.defaultValue == "center")
        #expect(key("position", of: .subtitles)?.defaultValue == "bottom")
    }

    @Test(arguments: [
        #"{"type": "video", "src": "a.mp4"}"#, #"{"type": "text", "text": "a"}"#, #"{"type": "color", "color": "red"}"#,
    ])
    func writingADefaultOutChangesNothing(text: String) throws {
        let plain = try JSON(parsing: text)
        let kind = try #require(Layer.Kind(rawValue: plain["type"]?.string ?? ""))
        var spelled = plain
        for key in kind.keyFacts where ![nil, "auto"].contains(key.defaultValue) {
            spelled[key.name] = key.defaultValue
        }
        #expect(spelled.members?.count ?? 0 > 15)
        #expect(try staged(spelled.description).layers(at: 10) == staged(text).layers(at: 10))
    }
}
