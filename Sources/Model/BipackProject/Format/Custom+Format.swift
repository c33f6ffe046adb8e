import BipackPlan

/// What a `custom` layer or effect says of the code that draws it.
package struct CustomUse: Hashable, Sendable {
    static let type = "custom"

    var name = ""
    var parameters: JSON = [:]

    static func keys<Owner>(_ use: WritableKeyPath<Owner, CustomUse> & Sendable) -> [Key<Owner>] {
        let object = Shape<JSON>("your own keys in { }", schema: ["type": "object"]) { $0.members == nil ? nil : $0 }
        return [
            Key("name", .text) { $0[keyPath: use].name = $1 }.required,
            Key("parameters", object) { $0[keyPath: use].parameters = $1 },
        ]
    }
}

extension Preparation {
    /// Notes it, so that its name can be checked against the code that is at hand.
    func external(_ use: CustomUse, at path: String, isOverlay: Bool) -> ExternalUse {
        let external = ExternalUse(
            name: use.name, parameters: use.parameters.description, path: path, isOverlay: isOverlay)
        externals.append(external)
        return external
    }
}
