import BipackCore
import BipackEffects
import BipackProject

extension Option {
    static let markdown = Option("--markdown", help: "Prints the reference page.")
    fileprivate static let swift = Option("--swift", help: "Prints the Swift library's types for them all.")
    fileprivate static let swiftKeys = Option(
        "--swift", help: "Prints the Swift library's properties and modifiers for the keys.")
}

extension Command {
    static let effects = Command(
        name: "effects", operands: ["[NAME]"], summary: "Lists the effects and transitions, or explains one.",
        details: "Lists the effects and transitions, or the parameters of one. The JSON list has the effects alone.",
        options: [OptionGroup(title: "Options", options: [.json, .markdown, .swift])],
        examples: ["", "vortex", "--json"]
    ) { call in
        guard !call.has(.swift) else { return try Terminal.output(swiftCatalogue) }
        guard let name = call.operands.first else {
            let json = JSON.array(effectCatalogue.map { $0.json })
            return try Terminal.output(
                call.has(.json)
                    ? json.formatted() : call.has(.markdown) ? EffectReference.page : EffectReference.listing)
        }
        let all: [any CatalogueEntry] = effectCatalogue + transitionCatalogue
        guard let entry = all.first(where: { $0.name == name }) else {
            throw Problem.invalid(name, "is not an effect", advice: name.advice(choosingFrom: all.map { $0.name }))
        }
        try Terminal.output(
            call.has(.json) ? entry.json.formatted() : call.has(.markdown) ? entry.markdown() : entry.explanation)
    }

    static let schema = Command(
        name: "schema", operands: [], summary: "Prints the JSON Schema of a project file.",
        details:
            "Prints the JSON Schema of a project file. Name it in a project's $schema, and editors complete and check it.",
        options: [OptionGroup(title: "Options", options: [.swiftKeys])], examples: ["> bipack.schema.json"]
    ) { call in
        try Terminal.output(call.has(.swiftKeys) ? SwiftKeys.source : Project.schema.formatted())
    }
}
