import BipackProject

/// Sorts the keys of a layer or of the project into the inspector's sections. A key that is listed nowhere comes last,
/// under "More".
enum InspectorLayout {
    struct Section {
        let title: String
        let keys: [String]
        /// The kinds that have it. Nil is all that have any of its keys.
        var kinds: [Layer.Kind]?
        var isFolded = false
        /// Whether it stands above the layer's effects.
        var isContent = false
        /// What a user should know before using its controls.
        var note: String?
    }

    /// The page shows these elsewhere: as effects, on a cut, and as the canvas's size.
    static let keysShownElsewhere = ["effects", "transition", "width", "height", "layers"]

    /// A key goes to the first section that lists it.
    static let ofLayers = [
        Section(title: "Captions", keys: ["highlight", "maxWords", "follow"], isContent: true),
        Section(
            title: "Text",
            keys: ["text", "font", "fontSize", "weight", "color", "align", "stroke", "background", "reveal"],
            kinds: [.text, .subtitles], isContent: true),
        Section(
            title: "Shape", keys: ["shape", "size", "d", "cornerRadius", "fill", "stroke", "trim"], kinds: [.shape],
            isContent: true),
        Section(title: "Fill", keys: ["color"], kinds: [.color], isContent: true),
        Section(
            title: "Group", keys: ["layout", "background", "canvas"], kinds: [.group, .sequence], isContent: true),
        Section(title: "Region", keys: ["mask", "matte", "opacity"], kinds: [.adjustment], isContent: true),
        Section(title: "Transform", keys: ["position", "offset", "scale", "rotation", "opacity", "blendMode"]),
        Section(
            title: "Pan and zoom", keys: ["zoom", "focus"], kinds: [.video, .image, .group, .sequence],
            note: "Arrows and blurred regions above do not move with this. Elements → Zoom in takes them along."),
        Section(title: "Time", keys: ["start", "duration", "fadeIn", "fadeOut", "speed", "reverse", "loop"]),
        Section(title: "Sound", keys: ["volume", "pan", "duck", "loudness", "audioEffects", "audioTrack"]),
        Section(
            title: "Type",
            keys: ["italic", "padding", "letterSpacing", "lineHeight", "maxWidth", "maxLines", "minFontSize"],
            isFolded: true),
        Section(title: "Framing", keys: ["fit", "backdrop", "size", "flip", "cornerRadius", "crop"], isFolded: true),
        Section(title: "Mask and matte", keys: ["mask", "matte", "lightWrap"], isFolded: true),
        Section(title: "Placing", keys: ["margin", "anchor", "motionBlur", "corners"], isFolded: true),
    ]

    static let ofProject = [
        Section(title: "Film", keys: ["fps", "duration", "background", "colorSpace", "motionBlur"]),
        Section(title: "Tags and chapters", keys: ["metadata", "chapters"], isFolded: true),
    ]

    /// - Parameter kind: Nil is the project.
    static func sections(of kind: Layer.Kind?) -> JSON {
        var keys = (kind?.keyFacts ?? Project.keyFacts).filter { !keysShownElsewhere.contains($0.name) }
        let listed = kind.map { kind in ofLayers.filter { $0.kinds?.contains(kind) ?? true } } ?? ofProject
        let more = Section(title: "More", keys: keys.map(\.name), isFolded: true)
        let sections = (listed + [more]).compactMap { section -> JSON? in
            let own = section.keys.compactMap { name in keys.firstIndex { $0.name == name }.map { keys.remove(at: $0) }
            }
            let controls = own.map { Control.of($0, owner: kind?.rawValue ?? "project") }
            guard !controls.isEmpty else { return nil }
            return [
                "title": .string(section.title), "isFolded": .bool(section.isFolded),
                "isContent": .bool(section.isContent), "controls": .array(controls),
                "note": .string(section.note ?? ""),
            ]
        }
        return .array(sections)
    }
}
