import BipackCore
import BipackProject

/// The library's property and modifier for each key of a project, so that a key table is the only place to add one.
struct SwiftKeys {
    /// The library's protocols and types, each with the kinds of layer that it stands for. A key goes to the first ones
    /// whose kinds all have it.
    private static let owners: KeyValuePairs<String, Set<Layer.Kind>> = [
        "ProjectLayer": Set(Layer.Kind.allCases), "EffectLayer": Set(Layer.Kind.allCases).subtracting([.audio]),
        "PictureLayer": Set(Layer.Kind.allCases).subtracting([.audio, .adjustment]),
        "FittedLayer": [.video, .image, .color, .shape, .group, .sequence, .custom],
        "SoundLayer": [.video, .audio, .group, .sequence], "ClipLayer": [.video, .audio],
        "TextLayer": [.text, .subtitles], "ContainerLayer": [.group, .sequence], "Video": [.video], "Sticker": [.image],
        "Audio": [.audio], "Solid": [.color], "VectorShape": [.shape], "Title": [.text], "Subtitles": [.subtitles],
        "Adjustment": [.adjustment], "LayerGroup": [.group], "LayerSequence": [.sequence], "CustomOverlay": [.custom],
    ]
    /// Release 1 has these properties with other types.
    private static let propertiesByHand: Set = ["effects", "layers"]
    /// A wider protocol would have these by now, but a release has them where they are.
    private static let keysKeptFromOwners = ["EffectLayer": ["mask"]]
    /// These modifiers do more than set their key.
    private static let modifiersByHand: Set = ["duration", "end", "motionBlur", "layers", "transition"]

    private var types = SwiftTypes()

    static var source: String {
        var generator = SwiftKeys()
        let header =
            "// Made by `make docs` from the key tables in Sources/Model/BipackProject/Format.\n// swift-format-ignore-file"
        let extensions = generator.projectAndLayers() + generator.effects()
        return ([header] + extensions + generator.types.declarations).joined(separator: "\n\n")
    }

    private mutating func projectAndLayers() -> [String] {
        var covered: [String: Set<Layer.Kind>] = [:]
        var sections = [members(of: "Project", keys: BipackProject.Project.keyFacts)]
        for (owner, kinds) in Self.owners {
            let ordered = Layer.Kind.allCases.filter(kinds.contains)
            let keys = ordered[0].keyFacts.filter { key in
                covered[key.name, default: []].isDisjoint(with: kinds) && ordered.allSatisfy { $0.hasKey(like: key) }
                    && Self.keysKeptFromOwners[owner]?.contains(key.name) != true
            }
            for key in keys {
                covered[key.name, default: []].formUnion(kinds)
            }
            sections += keys.isEmpty ? [] : [members(of: owner, keys: keys)]
        }
        return sections
    }

    private mutating func effects() -> [String] {
        let timing = { (owner: String, keys: [KeyFacts], types: inout SwiftTypes) in
            let properties = keys.map { key in
                "\(key.comment)\n    public var \(key.name): \(types.name(of: key, in: owner))? { projectValue[typed: \"\(key.name)\"] }"
            }
            return "extension \(owner) {\n\(properties.joined(separator: "\n\n"))\n}"
        }
        return [
            timing("LayerEffect", EffectUse.commonKeys, &types),
            timing("LayerTransition", TransitionUse.commonKeys, &types),
            types.properties(of: "AudioEffect", keys: SoundEffect.allKeys, shorthand: nil),
        ]
    }

    private mutating func members(of owner: String, keys: [KeyFacts]) -> String {
        let members = keys.flatMap { key in
            let type = types.name(of: key, in: owner)
            let property = Self.propertiesByHand.contains(key.name) ? [] : [key.property(type, in: "keys")]
            return property + (Self.modifiersByHand.contains(key.name) ? [] : modifiers(of: key, type: type, in: owner))
        }
        return "extension \(owner) {\n\(members.joined(separator: "\n\n"))\n}"
    }

    /// The first takes the key's own type. A second takes a plain number, or the shorthand of an object.
    private mutating func modifiers(of key: KeyFacts, type: String, in owner: String) -> [String] {
        switch key.type {
        case .flag:
            return [key.modifier("Bool = true")]
        case .animated(.number):
            return [key.modifier(type), key.modifier("Double", isDisfavored: true)]
        case .object(let members, let shorthand):
            let plain = members.filter { $0.name == shorthand }.map { key.modifier(types.name(of: $0, in: owner)) }
            return [key.modifier(type, isDisfavored: true)] + plain
        default:
            return [key.modifier(type)]
        }
    }
}

extension Layer.Kind {
    /// Two kinds may have keys of one name that hold different things, as a text's `stroke` and a shape's do.
    fileprivate func hasKey(like key: KeyFacts) -> Bool {
        var types = SwiftTypes()
        return keyFacts.contains { $0.name == key.name && types.name(of: $0, in: "") == types.name(of: key, in: "") }
    }
}

extension KeyFacts {
    var comment: String { SwiftTypes.comment(summary ?? "The key `\(name)`.", indent: "    ") }

    func property(_ type: String, in storage: String, shorthand: String? = nil) -> String {
        let place = "\(storage)[typed: \"\(name)\"\(shorthand.map { ", shorthand: \"\($0)\"" } ?? "")]"
        return
            "\(comment)\n    public var \(name): \(type)? {\n        get { \(place) }\n        set { \(place) = newValue }\n    }"
    }

    fileprivate func modifier(_ type: String, isDisfavored: Bool = false) -> String {
        "\(comment)\n\(isDisfavored ? "    @_disfavoredOverload\n" : "")"
            + "    public func \(name)(_ value: \(type)) -> Self { with([\"\(name)\": value]) }"
    }
}
