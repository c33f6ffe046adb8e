/// How one kind of layer is read, and what the schema says of it. Both come from one list of keys.
struct LayerFormat: Sendable {
    /// A layer while its keys are read, with its content still of its own type.
    private struct Draft<Payload: Sendable>: Sendable {
        var layer: Layer
        var payload: Payload
    }

    let keyNames: [String]
    let schema: JSON
    let descriptions: @Sendable () -> [JSON.Member]
    /// Nil after reporting why. `what` names the layer in messages, and `inherited` gives a key that the layer lacks.
    let read: @Sendable (_ node: Node, _ what: String, _ inherited: (String) -> Node?) -> Layer?

    /// - Parameter keys: The kind's own, in groups. Those that every layer has come before them.
    init<Payload: Sendable>(
        _ content: @escaping @Sendable (Payload) -> Layer.Content, defaults: Payload,
        duration: Shape<Extent> = Shape.time.map(Extent.time), keys: [[Key<Payload>]]
    ) {
        let common = Layer.keys(duration: duration).inside(\Draft<Payload>.layer)
        let all = common + keys.flatMap { $0.inside(\Draft<Payload>.payload) }
        let blank = Draft(layer: Layer(path: "", content: content(defaults)), payload: defaults)
        keyNames = all.map(\.name)
        schema = Key.schema(of: all)
        descriptions = { Key.descriptions(of: all, defaults: blank) }
        read = { node, what, inherited in
            guard var draft = node.object(what, keys: all, into: blank, inherited: inherited) else { return nil }
            draft.layer.path = node.path
            draft.layer.content = content(draft.payload)
            return draft.layer
        }
    }
}
