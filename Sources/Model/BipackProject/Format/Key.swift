/// One key of an object: its name, the format of its value, and the property of `Owner` that the value goes to.
struct Key<Owner>: Sendable {
    let name: String
    let allowed: String
    var schema: JSON
    var isRequired = false
    let traits: ValueTraits
    private var isRead = true
    /// What it is in an owner that has not been read into. Nil if it is then worked out from other things.
    var defaultValue: @Sendable (Owner) -> JSON? = { _ in nil }
    /// False if the value could not be read.
    let read: @Sendable (JSONNode, inout Owner) -> Bool

    init<Value>(_ name: String, _ format: ValueFormat<Value>, set: @escaping @Sendable (inout Owner, Value) -> Void) {
        self.name = name
        allowed = format.allowed
        schema = format.schema
        traits = format.traits
        read = { node, owner in format.read(node).map { set(&owner, $0) } != nil }
    }

    init<Value>(_ name: String, _ format: ValueFormat<Value>, _ property: WritableKeyPath<Owner, Value> & Sendable) {
        self.init(name, format) { $0[keyPath: property] = $1 }
        defaultValue = { ($0[keyPath: property] as? any DefaultValue)?.defaultJSON }
    }

    init<Value>(_ name: String, _ format: ValueFormat<Value>, _ property: WritableKeyPath<Owner, Value?> & Sendable) {
        self.init(name, format) { $0[keyPath: property] = $1 }
    }

    /// A key that is accepted here, and read elsewhere or not at all.
    init(_ name: String, schema: JSON, allowed: String = "anything") {
        self.init(name, ValueFormat(allowed: allowed, schema: schema) { _ in () }) { _, _ in }
        isRead = false
    }

    /// A key of one part of the owner.
    init<Part>(_ key: Key<Part>, inside part: WritableKeyPath<Owner, Part> & Sendable) {
        name = key.name
        allowed = key.allowed
        schema = key.schema
        isRequired = key.isRequired
        traits = key.traits
        isRead = key.isRead
        defaultValue = { [defaultValue = key.defaultValue] in defaultValue($0[keyPath: part]) }
        read = { [read = key.read] node, owner in read(node, &owner[keyPath: part]) }
    }

    var required: Key {
        var key = self
        key.isRequired = true
        return key
    }

    /// With a sentence that says what it means, for the schema and the Swift library.
    func about(_ summary: String) -> Key {
        var key = self
        key.schema["description"] = .string(summary)
        return key
    }

    /// Nil for a key that is only accepted here.
    var facts: KeyFacts? {
        guard isRead else { return nil }
        var facts = KeyFacts(
            name: name, type: traits.type, summary: schema["description"]?.string, isRequired: isRequired)
        facts.isFileName = traits.isFileName
        facts.isAnimatable = traits.isAnimatable
        facts.schema = schema
        return facts
    }

    /// For an optional property: the value that leaving the key out usually amounts to, which an editor shows.
    func whenAbsent(_ value: JSON) -> Key {
        var key = self
        key.defaultValue = { _ in value }
        return key
    }

    static func schema(of keys: [Key]) -> JSON {
        var schema: JSON = [
            "type": "object", "properties": .object(keys.map { JSON.Member($0.name, $0.schema) }),
            "additionalProperties": .bool(false),
        ]
        let required = keys.filter(\.isRequired).map { JSON.string($0.name) }
        schema["required"] = required.isEmpty ? nil : .array(required)
        return schema
    }
}

extension Array {
    /// - Parameter defaults: An owner that has not been read into.
    func facts<Owner: Sendable>(defaults: Owner) -> [KeyFacts] where Element == Key<Owner> {
        compactMap { key in
            var facts = key.facts
            facts?.findDefault = { key.defaultValue(defaults) ?? "auto" }
            return facts
        }
    }

    /// The same keys, for an owner that has their owner as one of its parts.
    func inside<Part, Owner>(_ part: WritableKeyPath<Owner, Part> & Sendable) -> [Key<Owner>]
    where Element == Key<Part> {
        map { Key($0, inside: part) }
    }
}
