import BipackCore
import BipackEffects
import BipackProject

extension Option {
    fileprivate static let markdown = Option("--markdown", help: "Prints the reference page.")
    fileprivate static let swift = Option("--swift", help: "Prints the Swift library's types for them all.")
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
                call.has(.json) ? json.formatted() : call.has(.markdown) ? referencePage : listing)
        }
        let all: [any Recipe] = effectCatalogue + transitionCatalogue
        guard let recipe = all.first(where: { $0.name == name }) else {
            throw Problem.invalid(name, "is not an effect", advice: name.advice(choosingFrom: all.map { $0.name }))
        }
        try Terminal.output(
            call.has(.json) ? recipe.json.formatted() : call.has(.markdown) ? recipe.markdown : recipe.explanation)
    }

    static let schema = Command(
        name: "schema", operands: [], summary: "Prints the JSON Schema of a project file.",
        details:
            "Prints the JSON Schema of a project file. Name it in a project's $schema, and editors complete and check it.",
        options: [], examples: ["> bipack.schema.json"]
    ) { _ in
        try Terminal.output(Project.schema.formatted())
    }

    private static var listing: String {
        """
        Effects:
        \(table(effectCatalogue.map { ($0.name, $0.summary) }, column: 15))

        Transitions:
        \(table(transitionCatalogue.map { ($0.name, $0.summary) }, column: 15))

        "bipack effects NAME" gives the parameters of one.
        """
    }

    private static var referencePage: String {
        """
        # Effects and transitions

        <!-- Made by `make docs` from the parameter tables in Sources/BipackEffects. -->

        An effect is `{"type": …}` and its parameters, in the `effects` of a layer. On an `adjustment` layer it acts on all
        that lies below. Every effect also takes `start` and `duration`, counted from the layer's start, and every number,
        length, point and colour can be [animated](project-file.md#animation).

        Lengths are pixels of the fitted picture, so a proxy and its original look the same. A percentage is of that
        picture: of its width and height in a point, and of its shorter side in a length.

        The looks follow the character of Core Image's photo effects of the same names. They are Bipack's own, and no
        pixel match. [Keying](keying.md) has a page of its own.

        ## Effects

        \(effectCatalogue.map { $0.markdown }.joined(separator: "\n\n"))

        ## Transitions

        A layer of a `sequence` may have `"transition": {"type": …}`, with a `duration` (0.5 s) and an `easing` (`linear`).

        \(transitionCatalogue.map { $0.markdown }.joined(separator: "\n\n"))
        """
    }
}

extension Recipe {
    fileprivate var explanation: String {
        let rows = parameters.map {
            (
                $0.name,
                "\($0.summary) Allowed: \($0.shape.allowed). \($0.defaultValue.map { "Default: \($0)." } ?? "Required.")"
            )
        }
        return ["\(name): \(summary)", table(rows, column: 15)].filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    fileprivate var markdown: String {
        let rows = parameters.map {
            "| `\($0.name)` | \($0.values) | \($0.defaultValue.map { "`\($0)`" } ?? "required") | \($0.summary) |"
        }
        let table = rows.isEmpty ? [] : ["", "| parameter | values | default | |", "|---|---|---|---|"] + rows
        return (["### \(name)", "", summary] + table).joined(separator: "\n")
    }
}

extension Parameter {
    fileprivate var values: String {
        switch kind {
        case .number(let range): "\(range.lowerBound.short) to \(range.upperBound.short)"
        case .choice(let names): names.map { "`\($0)`" }.joined(separator: ", ")
        case .color: "colour"
        case .uniforms: "names and values"
        default: typeName
        }
    }
}
