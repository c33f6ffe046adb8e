import BipackProject

/// Names the Swift type of each key, and collects the declarations of those that the library does not have by hand.
struct SwiftTypes {
    /// By a key's name, or by its owner and its name. Any other gets its name from the key's.
    private static let names = [
        "fit": "FitMode", "flip": "FlipAxis", "blendMode": "Blending", "channel": "MatteChannel",
        "align": "LineAlignment", "LayoutSettings.align": "LayoutAlignment", "direction": "LayoutDirection",
        "by": "RevealUnit", "colorSpace": "WorkingSpace", "cap": "StrokeCap", "arrow": "StrokeArrow",
        "fadeIn": "FadeSettings", "fadeOut": "FadeSettings", "chapters": "ProjectChapter",
        "metadata": "ProjectMetadata",
        "stroke": "TextStroke", "VectorShape.stroke": "ShapeStroke", "mask": "MaskArea", "text": "TitleSpan",
        "from": "RevealPose", "cues": "Subtitles.Cue", "color": "LayerPaint", "fill": "LayerPaint",
        "background": "LayerPaint", "stops": "LayerPaint.Stop", "corrections": "WordCorrection",
    ]
    /// These have initializers of their own, and get only their properties here.
    private static let typesByHand: Set = [
        "MaskArea", "TitleSpan", "RevealPose", "Subtitles.Cue", "LayerPaint", "LayerPaint.Stop",
    ]

    private(set) var declarations: [String] = []
    private var declared = Set<String>()

    /// A choice that a later version adds must not break a client's `switch`, so this is no enum.
    static func choiceType(_ name: String, of key: String, choices: [String], indent: String = "") -> String {
        let cases = choices.flatMap { choice in
            // A case named `none` could not be told from nil.
            [
                "", "    /// `\"\(choice)\"` in a project file.",
                "    public static let \(choice == "none" ? "off" : choice) = Self(projectValue: \"\(choice)\")",
            ]
        }
        let opening = ["/// The choices for `\(key)`.", "public struct \(name): ProjectValueReadable, Hashable {"]
        let lines =
            opening + storage + [
                "", readingComment, "    public init(projectValue: ProjectValue) { self.projectValue = projectValue }",
            ] + cases + ["}"]
        return lines.map { $0.isEmpty ? "" : indent + $0 }.joined(separator: "\n")
    }

    static let storage = [
        "    /// How the project file writes it.", "    public private(set) var projectValue: ProjectValue",
    ]
    static let readingComment = "    /// From what a project file has."
    static let lineLength = 120

    static func comment(_ text: String, indent: String) -> String {
        indent + "/// " + wrapped(text, indent: indent + "/// ", width: lineLength)
    }

    mutating func name(of key: KeyFacts, in owner: String) -> String { name(of: key.type, key: key.name, in: owner) }

    mutating func properties(of owner: String, keys: [KeyFacts], shorthand: String?) -> String {
        let properties = keys.map { $0.property(name(of: $0, in: owner), in: "projectValue", shorthand: shorthand) }
        return "extension \(owner) {\n\(properties.joined(separator: "\n\n"))\n}"
    }

    private mutating func name(of type: ValueType, key: String, in owner: String) -> String {
        let given = Self.names["\(owner).\(key)"] ?? Self.names[key]
        switch type {
        case .any, .effect: return "ProjectValue"
        case .flag: return "Bool"
        case .text: return "String"
        case .number: return "Double"
        case .whole: return "Int"
        case .time: return "MediaTime"
        case .length: return "Distance"
        case .pair: return "Coordinates"
        case .color: return "CSSColor"
        case .easing: return "EasingCurve"
        case .position: return "LayerPosition"
        case .audioTrack: return "AudioTrackChoice"
        case .layer: return "AnyLayer"
        case .transition: return "AnyTransition"
        case .soundEffect: return "AudioEffect"
        case .animated(let inner): return "Animated<\(name(of: inner, key: key, in: owner))>"
        case .list(let inner): return "[\(name(of: inner, key: key, in: owner))]"
        case .choice(let choices):
            let name = given ?? key.capitalised + "Choice"
            if declared.insert(name).inserted { declarations.append(Self.choiceType(name, of: key, choices: choices)) }
            return name
        case .object(let keys, let shorthand):
            let name = given ?? key.capitalised + "Settings"
            if declared.insert(name).inserted { declare(name, of: key, keys: keys, shorthand: shorthand) }
            return name
        }
    }

    private mutating func declare(_ type: String, of key: String, keys: [KeyFacts], shorthand: String?) {
        let properties = properties(of: type, keys: keys, shorthand: shorthand)
        guard !Self.typesByHand.contains(type) else { return declarations.append(properties) }
        let arguments = keys.map { "        \($0.name): \(name(of: $0, in: type))\($0.isRequired ? "" : "? = nil")" }
        let lines =
            ["/// The value of `\(key)`.", "public struct \(type): ProjectValueReadable, Hashable {"] + Self.storage
            + [
                "", "    /// What is nil has its default.", "    public init(", arguments.joined(separator: ",\n"),
                "    ) {",
            ]
            + ["        projectValue = [:]"] + keys.map { "        self.\($0.name) = \($0.name)" } + ["    }", ""]
            + [Self.readingComment + " Nil for `false`.", "    public init?(projectValue: ProjectValue) {"]
            + [
                "        guard projectValue.flag != false else { return nil }",
                "        self.projectValue = projectValue", "    }", "}",
            ]
        declarations += [lines.joined(separator: "\n"), properties]
    }
}

extension String {
    var capitalised: String { prefix(1).uppercased() + dropFirst() }
}
