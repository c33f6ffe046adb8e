import BipackCore
import BipackEffects
import BipackProject

/// The library's type for each effect and transition, so that a parameter table is the only place to add one.
var swiftCatalogue: String {
    let types =
        effectCatalogue.map { $0.swiftType(isEffect: true) } + transitionCatalogue.map { $0.swiftType(isEffect: false) }
    let header =
        "// Made by `make docs` from the parameter tables in Sources/Model/BipackEffects.\n// swift-format-ignore-file"
    return ([header] + types).joined(separator: "\n\n")
}

extension CatalogueEntry {
    fileprivate func swiftType(isEffect: Bool) -> String {
        let keys = parameters.map { "            \"\($0.name)\": \($0.swiftValue)," }
        let notes = parameters.map {
            let text = "\($0.name): \($0.summary)" + ($0.defaultValue.map { " Default: \($0)." } ?? "")
            return "    ///   - " + wrapped(text, indent: "    ///     ", width: SwiftTypes.lineLength)
        }
        let isBoth = effectCatalogue.contains { $0.name == name } && transitionCatalogue.contains { $0.name == name }
        // An effect keeps its released name when a transition of that name is added.
        let type = name.capitalised + (isEffect ? (name == "shader" ? "Effect" : "") : isBoth ? "Transition" : "")
        let lines =
            [
                SwiftTypes.comment(summary, indent: ""),
                "public struct \(type): \(isEffect ? "LayerEffect" : "LayerTransition"), ProjectValueReadable, Hashable {",
            ]
            + parameters.flatMap(\.swiftChoices) + SwiftTypes.storage + [""]
            + (notes.isEmpty ? ["    /// It has no parameters."] : ["    /// - Parameters:"] + notes)
            + [parameters.swiftInitializer(animates: isEffect)]
            + ["        projectValue = ProjectValue(keys: [", "            \"type\": ProjectValue(\"\(name)\"),"] + keys
            + ["        ])", "    }"] + releasedInitializer(animates: isEffect) + readingInitializer
            + parameters.flatMap { ["", $0.swiftProperty(animates: isEffect)] } + ["}"]
        return lines.joined(separator: "\n")
    }

    private var readingInitializer: [String] {
        [
            "", SwiftTypes.readingComment + " Nil for another type.", "    public init?(projectValue: ProjectValue) {",
            "        guard projectValue[\"type\"] == \"\(name)\" else { return nil }",
            "        self.projectValue = projectValue", "    }",
        ]
    }

    /// The one that a release has, if parameters have been added since.
    private func releasedInitializer(animates: Bool) -> [String] {
        guard parameters.contains(where: \.wasAddedLater) else { return [] }
        let released = parameters.filter { !$0.wasAddedLater }
        let passed = parameters.map { "            \($0.name): \($0.wasAddedLater ? "nil" : $0.name)" }
        return [
            "", "    /// The same with fewer parameters.", released.swiftInitializer(animates: animates),
            "        self.init(", passed.joined(separator: ",\n"), "        )", "    }",
        ]
    }
}

extension [Parameter] {
    fileprivate func swiftInitializer(animates: Bool) -> String {
        let arguments = map {
            "\n        \($0.name): \($0.swiftType(animates: animates))\($0.defaultValue == nil ? "" : "? = nil")"
        }
        return "    public init(\(arguments.joined(separator: ","))\(isEmpty ? "" : "\n    ")) {"
    }
}

extension Parameter {
    fileprivate var swiftChoices: [String] {
        guard case .choice(let names) = kind else { return [] }
        return [SwiftTypes.choiceType(name.capitalised, of: name, choices: names, indent: "    "), ""]
    }

    fileprivate func swiftProperty(animates: Bool) -> String {
        KeyFacts(name: name, summary: summary).property(swiftType(animates: animates), in: "projectValue")
    }

    fileprivate var swiftValue: String {
        guard case .file = kind else { return name }
        return defaultValue == nil ? "ProjectValue(\(name))" : "\(name).map { ProjectValue($0) }"
    }

    fileprivate func swiftType(animates: Bool) -> String {
        let plain =
            switch kind {
            case .number: "Double"
            case .length, .signedLength: "Distance"
            case .point: "Coordinates"
            case .color: "CSSColor"
            case .choice: name.capitalised
            case .file: "String"
            case .mask: "MaskArea"
            case .curve, .uniforms: "ProjectValue"
            }
        return animates && canBeAnimated ? "Animated<\(plain)>" : plain
    }
}
