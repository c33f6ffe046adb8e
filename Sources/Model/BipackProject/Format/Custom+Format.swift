import BipackPlan

/// What a `custom` layer or effect says of the code that draws it.
package struct CustomUse: Hashable, Sendable {
    static let type = "custom"

    var name = ""
    var parameters: JSON = [:]

    private static let object = ValueFormat<JSON>("your own keys in { }", schema: ["type": "object"]) {
        $0.members == nil ? nil : $0
    }

    static let keys: [Key<CustomUse>] = [
        Key("name", .text, \.name)
            .about("The name that its code is registered under.").required,
        Key("parameters", object, \.parameters)
            .about("An object of your own keys, for that code."),
    ]
}

extension Preparation {
    /// Records the reference, so that its name can be checked against the code that is registered.
    func reference(_ use: CustomUse, at path: String, isOverlay: Bool) -> CustomReference {
        let reference = CustomReference(
            name: use.name, parameters: use.parameters.description, path: path, isOverlay: isOverlay)
        customReferences.append(reference)
        return reference
    }
}
