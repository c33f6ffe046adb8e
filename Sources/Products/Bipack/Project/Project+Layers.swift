import BipackCore

extension Project {
    /// Adds a layer on top, or at a place in `layers`, and returns its id. It gets a new one if it has none, or one that is taken.
    /// The layers inside it keep theirs, since they may refer to one another.
    @discardableResult
    public mutating func insert(_ layer: some ProjectLayer, at index: Int? = nil) -> String {
        let id = layer.id.flatMap { self[$0] == nil ? $0 : nil } ?? unusedID(for: AnyLayer(layer))
        let place = (index ?? .max).clamped(to: 0...layers.count)
        layers.insert(AnyLayer(layer.id(id)), at: place)
        return id
    }

    /// Takes out the layer with an id, from any depth, and returns it.
    @discardableResult
    public mutating func remove(id: String) -> AnyLayer? {
        defer { self[id] = nil }
        return self[id]
    }

    /// The layer with an id, at any depth. Setting it replaces that layer, which keeps the id unless the new one has its
    /// own, and nil removes it. Where there is no such layer, setting does nothing.
    public subscript(id: String) -> AnyLayer? {
        get { keys.everyLayer.first { $0.id == id } }
        set { keys.replaceLayer(id, by: newValue.map { $0.id($0.id ?? id) }) }
    }

    private func unusedID(for layer: AnyLayer) -> String {
        let used = Set((keys.everyLayer + layer.keys.everyLayer).compactMap(\.id))
        let type = layer.keys["type"]?.text
        var number = 1
        while used.contains("\(type ?? "layer")-\(number)") {
            number += 1
        }
        return "\(type ?? "layer")-\(number)"
    }
}

extension ProjectValue {
    /// Depth first.
    fileprivate var everyLayer: [AnyLayer] { layers.flatMap { [$0] + $0.keys.everyLayer } }

    @discardableResult
    fileprivate mutating func replaceLayer(_ id: String, by replacement: AnyLayer?) -> Bool {
        var inside = layers
        for index in inside.indices {
            if inside[index].id == id {
                inside.replaceSubrange(index...index, with: replacement.map { [$0] } ?? [])
            } else if !inside[index].keys.replaceLayer(id, by: replacement) {
                continue
            }
            layers = inside
            return true
        }
        return false
    }
}
