import Bipack
import BipackCore
import BipackEffects
import BipackProject

extension Option {
    fileprivate static let look = Option("--look", "NAME", choices: Look().style.choices, help: Look().style.summary)
    fileprivate static let effect = Option(
        "--effect", "TYPE[:KEY=VALUE,…]",
        help: "Any effect; see bipack effects. Repeat it for several, which act in order, after the look.")
}

extension Command {
    static let filter = Command(
        name: "filter", operands: ["INPUT"], summary: "Applies a look or effects to a video or picture.",
        details: "Applies a look or effects to a video or picture, and keeps its sound.",
        options: [OptionGroup(title: "Effects", options: [.look, .effect, .printProject])] + OptionGroup.export,
        examples: [
            "clip.mp4 --look noir -o noir.mp4",
            "photo.jpg --effect blur:radius=4 --effect 'vortex:center=[400,300],angle=180' -o out.png",
        ]
    ) { call in
        let look = try call.json(.look, Look().style.format).map { name -> JSON in
            ["type": .string(Look().name), Look().style.name: name]
        }
        let effects = try [look].compactMap { $0 } + call.texts(.effect).map(effect)
        guard !effects.isEmpty else {
            throw Problem.invalid("filter", "has nothing to apply", advice: "give --look NAME or --effect TYPE")
        }
        try call.renderOrPrint {
            guard try call.session.facts(of: call.operands[0]).picture != nil else {
                throw Problem.invalid(call.operands[0], "has no picture")
            }
            var layer = try call.session.layer(showing: call.operands[0])
            layer["effects"] = .array(effects)
            return ["version": JSON(BipackProject.Project.formatVersion), "layers": [layer]]
        }
    }

    /// `blur:radius=2` as an effect of a project, once it is known to be right.
    static func effect(_ text: String) throws -> JSON {
        let parts = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        let parameters = effectCatalogue.first { $0.name == parts[0] }?.parameters ?? []
        var effect: JSON = ["type": .string(String(parts[0]))]
        for (key, value) in try settings(in: parts.count == 2 ? parts[1] : "") {
            let isFile = parameters.contains { if case .file = $0.kind { $0.name == key } else { false } }
            effect[key] = isFile ? .string(value) : JSON(typed: value)
        }
        _ = try ValueFormat.effect.value(of: effect, named: "\(Option.effect.name) \(parts[0])")
        return effect
    }

    /// A comma starts a new setting only before `KEY=`, so that points, animations and file names may hold commas.
    private static func settings(in text: Substring) throws -> [(key: String, value: String)] {
        var settings: [(key: String, value: String)] = []
        for piece in text.split(separator: ",") {
            let key = piece.trimmed.prefix(while: \.isLetter)
            if !key.isEmpty, piece.trimmed.dropFirst(key.count).first == "=" {
                settings.append((String(key), String(piece.trimmed.dropFirst(key.count + 1))))
            } else if settings.isEmpty {
                throw Problem.invalid(
                    Option.effect.name, "\"\(piece)\" is not KEY=VALUE", advice: "write it as in blur:radius=4")
            } else {
                settings[settings.count - 1].value += "," + piece
            }
        }
        return settings
    }
}
