import BipackCore
import BipackEffects
import BipackPlan
import BipackProject

/// Describes a key to the page, which has one control for each type. `Page/core/types.js` lists what a description holds.
enum Control {
    /// From a key's own table. Its hint may add to that, or overrule it.
    ///
    /// - Parameters:
    ///   - path: Such as `stroke.width`. Hints are found by it.
    ///   - owner: A kind of layer, or `project`. A hint for one owner comes before one for all.
    static func of(_ key: KeyFacts, path: String? = nil, owner: String) -> JSON {
        let path = path ?? key.name
        var control: JSON = ["name": .string(key.name), "summary": .string(key.summary ?? "")]
        control["default"] = key.defaultValue
        control["isRequired"] = key.isRequired ? .bool(true) : nil
        control["animatable"] = key.isAnimatable ? .bool(true) : nil
        control["range"] = key.range.map { [JSON($0.lowerBound), JSON($0.upperBound)] }
        control = control.merging(of(key.type, path: path, owner: owner))
        if key.isFileName { control["type"] = "file" }
        if case .object(let members, _) = key.type, members.contains(where: { $0.name == "gradient" }) {
            control = control.merging(["type": "paint", "forms": ControlHints.paint])
        }
        if key.name == "stops" { control["newItem"] = "#ffffff" }
        return control.merging(ControlHints.hint(for: path, of: owner))
    }

    /// An effect or a transition, with the keys that all of its kind have.
    static func of(_ entry: any CatalogueEntry, commonKeys: [KeyFacts], owner: String) -> JSON {
        let own = zip(entry.parameters, entry.json["parameters"]?.elements ?? []).map {
            of($0, listed: $1, owner: owner)
        }
        let common = commonKeys.map { of($0, owner: owner) }
        return ["name": .string(entry.name), "summary": .string(entry.summary), "controls": .array(own + common)]
    }

    /// The controls of each shader's uniforms, by the name of its file.
    static func uniforms(of shaders: [Shader], in folder: Folder) -> JSON {
        shaders.reduce([:]) { $0.setting(folder.name(of: $1.name), .array($1.uniforms.map(of))) }
    }

    private static func of(_ type: ValueType, path: String, owner: String) -> JSON {
        switch type {
        case .animated(let inner):
            return of(inner, path: path, owner: owner)
        case .choice(let names):
            return ["type": "choice", "choices": .array(names.map(JSON.string))]
        case .list(let item):
            return ["type": "list", "item": of(item, path: path, owner: owner)]
        case .object(let keys, let shorthand):
            let members = keys.map { of($0, path: "\(path).\($0.name)", owner: owner) }
            let object: JSON = ["type": "object", "members": .array(members)]
            return object.setting("shorthand", shorthand.map(JSON.string))
        case .flag, .text, .number, .whole, .time, .length, .color, .easing, .position, .pair, .soundEffect:
            return ["type": .string("\(type)")]
        case .audioTrack:
            return ["type": "whole"]
        case .any, .layer, .effect, .transition:
            return ["type": "json"]
        }
    }

    /// - Parameter listed: What `bipack effects --json` says of it.
    private static func of(_ parameter: Parameter, listed: JSON, owner: String) -> JSON {
        var control = listed.setting("minimum", nil).setting("maximum", nil).setting("when", nil)
        control["isRequired"] = parameter.defaultValue == nil ? .bool(true) : nil
        control["default"] = parameter.defaultValue?.json
        control["unit"] = parameter.isInDegrees ? "°" : nil
        control["when"] = parameter.condition.map { ["key": .string($0.parameter), "isOneOf": [.string($0.choice)]] }
        switch parameter.kind {
        case .number(let range): control["range"] = [JSON(range.lowerBound), JSON(range.upperBound)]
        case .point: control["type"] = "pair"
        case .mask: control = mask.merging(["name": .string(parameter.name), "summary": .string(parameter.summary)])
        case .length, .signedLength, .color, .choice, .file, .curve, .uniforms: break
        }
        return control.merging(ControlHints.hint(for: parameter.name, of: owner, isParameter: true))
    }

    private static var mask: JSON {
        let key = Layer.Kind.video.keyFacts.first { $0.name == "mask" }
        return key.map { of($0, owner: "video") } ?? [:]
    }

    private static func of(_ uniform: Shader.Uniform) -> JSON {
        let numbers = (0..<uniform.count).map { JSON(uniform.value[$0]) }
        let control: JSON = ["name": .string(uniform.name), "summary": "A uniform of the shader."]
        guard uniform.kind != .picture else { return control.merging(["type": "file", "kinds": ["image"]]) }
        guard uniform.count == 1 else {
            let type: JSON = uniform.count > 2 && uniform.name.lowercased().contains("colo") ? "color" : "vector"
            return control.merging(["type": type, "default": .array(numbers), "animatable": .bool(true)])
        }
        guard uniform.kind != .bool else {
            return control.merging(["type": "flag", "default": .bool(uniform.value.x != 0)])
        }
        let usual: JSON = [JSON(min(0, 2 * uniform.value.x)), JSON(max(1, 2 * uniform.value.x))]
        let type: JSON = uniform.kind == .float ? "number" : "whole"
        return control.merging(["type": type, "default": numbers[0], "usual": usual, "animatable": .bool(true)])
    }
}
