import BipackCore

extension Project {
    /// The JSON Schema of a project file, made of the same tables that read one.
    package static var schema: JSON {
        let head: JSON = ["$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Bipack project"]
        let definitions: JSON = [
            "layer": Layer.schema(isChild: false), "child": Layer.schema(isChild: true),
            "effect": EffectUse.schema, "color": ValueFormat.colorSchema, "easing": ValueFormat.easingSchema,
        ]
        let members = (head.members ?? []) + (Key.schema(of: keys).members ?? []) + [JSON.Member("$defs", definitions)]
        var shared: [JSON.Member] = []
        var schema = JSON.object(members).allowingVariables.sharingProperties(in: &shared)
        schema["$defs"] = .object((schema["$defs"]?.members ?? []) + shared)
        schema["$defs"]?["variable"] = ["type": "string", "pattern": #"\{\{.*\}\}"#]
        return schema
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

    /// The same schema, where text with a variable in it may stand for any value.
    fileprivate var allowingVariables: JSON {
        guard let members else { return elements.map { .array($0.map(\.allowingVariables)) } ?? self }
        func orVariable(_ schema: JSON) -> JSON {
            var either = ["if": .defined("variable")] as JSON
            var inner = schema.allowingVariables
            either["description"] = inner["description"]
            inner["description"] = nil
            either["else"] = inner
            return either
        }
        return .object(
            members.map { member in
                switch member.key {
                case "if": member
                case "items": Member(member.key, orVariable(member.value))
                case "properties":
                    Member(
                        member.key, .object((member.value.members ?? []).map { Member($0.key, orVariable($0.value)) }))
                default: Member(member.key, member.value.allowingVariables)
                }
            })
    }

    /// The same schema with each long property defined once, since every type of layer repeats most of them.
    fileprivate func sharingProperties(in shared: inout [Member]) -> JSON {
        guard let members else { return elements.map { .array($0.map { $0.sharingProperties(in: &shared) }) } ?? self }
        func reference(to property: Member) -> Member {
            let schema = property.value.sharingProperties(in: &shared)
            guard schema.description.utf8.count > 160 else { return Member(property.key, schema) }
            if let known = shared.first(where: { $0.value == schema }) {
                return Member(property.key, .defined(known.key))
            }
            shared.append(Member("\(property.key)-\(shared.count)", schema))
            return Member(property.key, .defined(shared[shared.count - 1].key))
        }
        return .object(
            members.map { member in
                let properties = member.key == "properties" ? member.value.members?.map(reference) : nil
                return Member(member.key, properties.map(JSON.object) ?? member.value.sharingProperties(in: &shared))
            })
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
