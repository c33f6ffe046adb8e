import BipackCore

/// The ids of a project's layers.
struct LayerIDs {
    /// With those of the layers that are not enabled.
    private let all: Set<String>
    /// Those that any layer names as its matte. One stays hidden while the layer that it serves is not enabled.
    let mattes: Set<String>
    /// The path of the enabled layer that has each id.
    private(set) var paths: [String: String] = [:]

    init(of layers: [Layer] = []) {
        all = Set(layers.ids)
        mattes = Set(Self.mattes(in: layers))
    }

    /// It throws if another enabled layer has the id.
    mutating func register(_ layer: Layer) throws {
        guard let id = layer.id, let owner = paths.updateValue(layer.path, forKey: id) else { return }
        throw Problem.invalid(layer.path + ".id", "\"\(id)\" is the id of \(owner) already", advice: "choose another")
    }

    /// Nil if any layer has the id, enabled or not.
    func problem(ifUnknown id: String, at path: String) -> Problem? {
        all.contains(id) ? nil : .unknownLayer(id, at: path, among: all.sorted())
    }

    /// Nil if an enabled layer has the id.
    func problem(naming id: String, at path: String) -> Problem? {
        guard paths[id] == nil else { return nil }
        return problem(ifUnknown: id, at: path)
            ?? .invalid(path, "the layer \"\(id)\" is not enabled", advice: "enable it, or name another")
    }

    private static func mattes(in layers: [Layer]) -> [String] {
        layers.flatMap { [$0.appearance?.layerMatte?.id].compactMap { $0 } + mattes(in: $0.children) }
    }
}
