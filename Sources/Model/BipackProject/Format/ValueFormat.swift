import BipackCore

/// The format of a value in a project file: what it may look like, and how it is read. Error messages and the JSON
/// Schema come from it too.
package struct ValueFormat<Value>: Sendable {
    /// In words that follow "allowed:".
    package let allowed: String
    let schema: JSON
    /// Gives nil only after reporting why.
    let read: @Sendable (JSONNode) -> Value?
    var traits: ValueTraits

    init(
        allowed: String, schema: JSON, traits: ValueTraits = ValueTraits(),
        read: @escaping @Sendable (JSONNode) -> Value?
    ) {
        self.allowed = allowed
        self.schema = schema
        self.traits = traits
        self.read = read
        if case .any = traits.type { self.traits.type = ValueType(of: Value.self) ?? .any }
    }

    /// A value that is taken or refused as a whole.
    ///
    /// - Parameter names: The words that it accepts, to suggest the nearest.
    init(_ allowed: String, schema: JSON, names: [String] = [], convert: @escaping @Sendable (JSON) -> Value?) {
        self.init(allowed: allowed, schema: schema) { convert($0.json) ?? $0.refuse(allowed: allowed, names: names) }
    }

    /// An object with these keys.
    ///
    /// - Parameter what: What it is, for messages: "a matte".
    init(_ what: String, keys: [Key<Value>], start: Value) where Value: Sendable {
        self.init(allowed: "\(what) in { }", schema: Key.schema(of: keys)) { $0.object(what, keys: keys, into: start) }
        traits.type = .object(keys.facts(defaults: start), shorthand: nil)
    }

    /// Reads a value that stands alone, such as an option's.
    package func value(of json: JSON, named name: String) throws -> Value {
        let log = JSONNode.Log()
        let value = read(JSONNode(json, path: name, log: log))
        guard let value, log.problems.all.isEmpty else { throw log.problems }
        return value
    }

    package func map<Other>(_ transform: @escaping @Sendable (Value) -> Other) -> ValueFormat<Other> {
        ValueFormat<Other>(allowed: allowed, schema: schema, traits: traits) { read($0).map(transform) }
    }

    /// The same, with a rule that may turn the value down after reporting why.
    func checked<Other>(_ check: @escaping @Sendable (Value, JSONNode) -> Other?) -> ValueFormat<Other> {
        ValueFormat<Other>(allowed: allowed, schema: schema, traits: traits) { node in
            read(node).flatMap { check($0, node) }
        }
    }

    /// The same, for a value whose Swift type does not tell what it holds.
    func holding(_ type: ValueType) -> ValueFormat {
        var format = self
        format.traits.type = type
        return format
    }

    /// This for a value that is no object, and `other` for one that is.
    func or(object other: ValueFormat) -> ValueFormat {
        ValueFormat(allowed: allowed, schema: .anyOf(schema, other.schema), traits: other.traits) {
            $0.json.members == nil ? read($0) : other.read($0)
        }.holding(ValueType(of: Value.self) ?? other.traits.type.shortened(to: traits.type))
    }

    /// `other` for an object that has one of some keys, and this for any other value.
    func or(_ other: ValueFormat, givenAnyOf keys: [String]) -> ValueFormat {
        ValueFormat(allowed: allowed, schema: .anyOf(schema, other.schema), traits: traits) { node in
            keys.contains { node.json[$0] != nil } ? other.read(node) : read(node)
        }
    }

    /// A list of these. An element that cannot be read is left out.
    func list(of what: String, count: ClosedRange<Int> = 0...Limits.layers) -> ValueFormat<[Value]> {
        let allowed = "a list of \(count.lowerBound > 0 ? "\(count.lowerBound)" : "up") to \(count.upperBound) \(what)"
        let schema: JSON = [
            "type": "array", "items": schema, "minItems": JSON(count.lowerBound), "maxItems": JSON(count.upperBound),
        ]
        return ValueFormat<[Value]>(allowed: allowed, schema: schema) { node in
            guard let elements = node.elements, count.contains(elements.count) else {
                return node.refuse(allowed: allowed)
            }
            return elements.compactMap(read)
        }.holding(.list(traits.type))
    }
}

/// What an editor needs to know of a value, beside its schema.
struct ValueTraits: Sendable {
    var type = ValueType.any
    var isAnimatable = false
    var isFileName = false
}
