import BipackCore

extension Project {
    /// The JSON Schema of a project file, made of the same tables that read one.
    package static var schema: JSON {
        let head: JSON = ["$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Bipack project"]
        let definitions: JSON = [
            "layer": Layer.schema(isChild: false), "child": Layer.schema(isChild: true),
            "effect": EffectUse.schema, "color": Shape.colorSchema, "easing": Shape.easingSchema,
        ]
        return .object(
            (head.members ?? []) + (Key.schema(of: keys).members ?? []) + [JSON.Member("$defs", definitions)])
    }
}

/// The pieces that schemas are made of.
extension JSON {
    static let decimalPattern = #"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"#

    static func anyOf(_ schemas: JSON...) -> JSON { ["anyOf": .array(schemas)] }
    static func oneOf(_ names: [String]) -> JSON { ["enum": .array(names.map(JSON.string))] }
    static func defined(_ name: String) -> JSON { ["$ref": "#/$defs/\(name)"] }
    static func text(matching pattern: String) -> JSON { ["type": "string", "pattern": "^(\(pattern))$"] }

    static func number(in range: ClosedRange<Double>) -> JSON {
        ["type": "number", "minimum": JSON(range.lowerBound), "maximum": JSON(range.upperBound)]
    }

    static func list(of count: Int, _ item: JSON) -> JSON {
        ["type": "array", "items": item, "minItems": JSON(count), "maxItems": JSON(count)]
    }

    /// An object whose `type` chooses among several schemas. Editors complete this form better than `oneOf`.
    static func typed(_ cases: [(name: String, schema: JSON)], isTypeRequired: Bool = true) -> JSON {
        let rules = cases.map { name, schema -> JSON in
            ["if": ["properties": ["type": ["const": .string(name)]], "required": ["type"]], "then": schema]
        }
        return [
            "type": "object", "properties": ["type": .oneOf(cases.map(\.name))],
            "required": isTypeRequired ? ["type"] : [], "allOf": .array(rules),
        ]
    }
}
