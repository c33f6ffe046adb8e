/// How one kind of layer is read, and what the schema says of it. Both come from one list of keys.
struct LayerFormat: Sendable {
    /// A layer while its keys are read, with its content still of its own type.
    private struct PartialLayer<Payload: Sendable>: Sendable {
        var layer: Layer
        var payload: Payload
    }

    let keyNames: [String]
    let schema: JSON
    let keyFacts: [KeyFacts]
    /// Nil after reporting why. `what` names the layer in messages, and `inherited` gives a key that the layer lacks.
    let read: @Sendable (_ node: JSONNode, _ what: String, _ inherited: (String) -> JSONNode?) -> Layer?

    /// - Parameter keys: The kind's own, in groups. Those that every layer has come before them.
    init<Payload: Sendable>(
        _ content: @escaping @Sendable (Payload) -> Layer.Content, defaults: Payload,
        duration: ValueFormat<Extent> = ValueFormat.time.map(Extent.time), keys: [[Key<Payload>]]
    ) {
        let common = Layer.keys(duration: duration).inside(\PartialLayer<Payload>.layer)
        let all = common + keys.flatMap { $0.inside(\PartialLayer<Payload>.payload) }
        let blank = PartialLayer(layer: Layer(path: "", content: content(defaults)), payload: defaults)
        keyNames = all.map(\.name)
        keyFacts = all.facts(defaults: blank)
        schema = Key.schema(of: all)
        read = { node, what, inherited in
            guard var partial = node.object(what, keys: all, into: blank, inherited: inherited) else { return nil }
            partial.layer.path = node.path
            partial.layer.content = content(partial.payload)
            return partial.layer
        }
    }
}
