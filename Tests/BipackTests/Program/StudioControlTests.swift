import BipackProject
import Testing

@testable import BipackStudio

/// The studio's controls come from the key tables.
struct StudioControlTests {
    private func controls(of kind: Layer.Kind?) -> [JSON] {
        (InspectorLayout.sections(of: kind).elements ?? []).flatMap { $0["controls"]?.elements ?? [] }
    }

    private func paths(of controls: [JSON], under outer: String = "") -> [String] {
        controls.flatMap { control -> [String] in
            let path = outer + (control["name"]?.string ?? "")
            return [path]
                + paths(of: (control["members"] ?? control["item"]?["members"])?.elements ?? [], under: path + ".")
        }
    }

    @Test(arguments: Layer.Kind.allCases) func everyKeyHasOneControl(kind: Layer.Kind) {
        let wanted = kind.keyFacts.map(\.name).filter { !InspectorLayout.keysShownElsewhere.contains($0) }
        #expect(controls(of: kind).compactMap { $0["name"]?.string }.sorted() == wanted.sorted())
    }

    @Test func onlyWhatIsFreeFormIsTypedAsJSON() {
        let typed = Layer.Kind.allCases.flatMap(controls).filter { $0["type"] == "json" }
        #expect(Set(typed.compactMap { $0["name"]?.string }) == ["corrections", "defaults", "parameters"])
    }

    @Test func everyHintAndSectionNamesAKey() {
        let catalogue = ["effects", "transitions", "soundEffects"].flatMap { StudioCatalogue.json[$0]?.elements ?? [] }
        let all =
            Layer.Kind.allCases.flatMap(controls) + controls(of: nil)
            + catalogue.flatMap { $0["controls"]?.elements ?? [] }
        let hinted = (ControlHints.hints.members ?? []).compactMap {
            $0.key.split(separator: ":").last.map(String.init)
        }
        let listed = (InspectorLayout.ofLayers + InspectorLayout.ofProject).flatMap(\.keys)
        #expect(Set(hinted + listed).subtracting(paths(of: all)) == [])
    }

    @Test func everyElementAndEveryFormIsARightLayer() throws {
        for element in try #require(StudioCatalogue.json["elements"]?.elements) {
            let layer = try #require(element["layer"])
            _ = try staged(layer.description)
            for control in try controls(of: Layer.Kind(rawValue: #require(layer["type"]?.string))) {
                for form in control["forms"]?.elements ?? [] where form["value"] != nil && form["asks"] == nil {
                    let changed = layer.setting(try #require(control["name"]?.string), form["value"])
                    #expect(problems { try staged(changed.description) } == [])
                }
            }
        }
    }
}
