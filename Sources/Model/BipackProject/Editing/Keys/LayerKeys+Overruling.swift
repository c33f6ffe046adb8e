import BipackEffects

/// The keys that go when another is set, since the project would refuse both, or the new one would do nothing.
extension LayerKeys {
    mutating func dropKeys(overruledBy path: JSONPath) {
        let steps = Array(path.stepsInLayer)
        guard let name = steps.first?.key, keys[name] != nil else { return }
        switch name {
        case "duration" where node.parent != nil: keys["end"] = nil
        case "end": keys["duration"] = nil
        // A box with an auto side has the picture's own shape, so nothing could be fitted into it.
        case "fit" where keys["size"]?.elements?.contains("auto") == true: keys["size"] = nil
        case "effects" where steps.count == 3: dropIdleParameters(of: JSONPath(Array(steps.prefix(2))), after: steps[2])
        default: break
        }
    }

    /// An empty list stays only to keep out that of the group's `defaults`.
    mutating func dropIfEmpty(_ name: String) {
        if keys[name] == [], name != "layers", node.inherited(name) == nil { keys[name] = nil }
    }

    private mutating func dropIdleParameters(of place: JSONPath, after changed: JSONPath.Step) {
        guard var use = keys[at: place], let effect = effectCatalogue.first(where: { $0.name == use["type"]?.string })
        else { return }
        for parameter in effect.parameters {
            let isForOtherFile = if case .uniforms = parameter.kind { changed.key == "src" } else { false }
            if isForOtherFile || !effect.uses(parameter, in: use) { use[parameter.name] = nil }
        }
        keys = (try? keys.setting(use, at: place)) ?? keys
    }
}

extension CatalogueEntry {
    fileprivate func uses(_ parameter: Parameter, in written: JSON) -> Bool {
        guard let (name, choice) = parameter.condition else { return true }
        let chosen = written[name] ?? parameters.first { $0.name == name }?.defaultValue?.json
        return chosen == .string(choice)
    }
}
