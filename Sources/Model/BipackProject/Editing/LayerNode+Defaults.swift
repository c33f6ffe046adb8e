import BipackCore

/// The keys that a layer takes from its group's `defaults`.
extension LayerNode {
    /// Its own, or inherited.
    func value(_ key: String) -> JSON? { keys[key] ?? inherited(key) }

    func inherited(_ key: String) -> JSON? {
        guard let defaults = parent?.value("defaults"), let value = defaults[key] else { return nil }
        let type = (keys["type"] ?? defaults["type"])?.string
        guard let kind = original?.kind ?? type.flatMap(Layer.Kind.init) else { return value }
        let isMeant =
            kind.format.keyNames.contains(key) && !Layer.withheldKeys(of: defaults, from: keys, kind).contains(key)
        return isMeant ? value : nil
    }

    /// Those that it has only by inheritance.
    var inheritedKeys: [String] {
        parent?.value("defaults")?.members?.map(\.key).filter { keys[$0] == nil && inherited($0) != nil } ?? []
    }

    /// Call it before the layer leaves its group.
    func takeInheritedKeys() {
        keys = .object(
            inheritedKeys.compactMap { key in inherited(key).map { JSON.Member(key, $0) } } + (keys.members ?? []))
    }

    /// Gives a key of its `defaults` to each of its layers that inherits it, so that a new layer does not.
    func spreadDefault(_ key: String, except new: [LayerNode] = []) {
        guard var defaults = value("defaults"), defaults[key] != nil else { return }
        for child in children where !new.contains(where: { $0 === child }) {
            child.keys[key] = child.value(key)
        }
        defaults[key] = nil
        keys["defaults"] = defaults == [:] && inherited("defaults") == nil ? nil : defaults
    }

    /// Keeps its `defaults` from changing how some new layers of it look. Their times are written later.
    func withholdDefaults(from new: [LayerNode]) {
        for key in Set(new.flatMap(\.inheritedKeys)).subtracting(["start", "transition"]).sorted() {
            spreadDefault(key, except: new)
        }
    }

    /// What to write for a key that is to have no effect: nothing, unless that would let a default in.
    func absent(_ key: String, or neutral: JSON) -> JSON? { inherited(key) == nil ? nil : neutral }
}
