import BipackCore
import BipackEffects

extension ValueFormat<[String: Animated<Argument>]> {
    private static let value = ValueFormat<Argument>.uniform.animated.checked { animated, node -> Animated<Argument>? in
        let forms = Set(animated.values.map(\.form))
        guard animated.values.count == 1 || (forms.count == 1 && forms != [nil]) else {
            node.report("cannot be animated so", advice: "give only numbers, only colours, or only lists of one length")
            return nil
        }
        return animated
    }

    /// A shader's own, which are checked against it once it has been read.
    static let uniforms = ValueFormat(
        allowed: "names and values in { }", schema: ["type": "object", "additionalProperties": value.schema]
    ) { node in
        guard let members = node.json.members else { return node.refuse(allowed: "names and values in { }") }
        return members.reduce(into: [:]) { $0[$1.key] = node[$1.key].flatMap(value.read) }
    }
}

extension ValueFormat<Argument> {
    fileprivate static let uniform = ValueFormat(
        "a number, a list of 2 to 4, true, false, a colour or a file name",
        schema: ["type": ["number", "array", "boolean", "string"]]
    ) { json in
        let number = { (json: JSON) in json.flag.map { $0 ? 1 : 0 } ?? json.number(in: -1e9...1e9) }
        if let text = json.string {
            return Color(text: text).map(Argument.color) ?? (text.isEmpty || text.contains("\0") ? nil : .file(text))
        }
        guard let elements = json.elements else { return number(json).map(Argument.number) }
        let numbers = elements.compactMap(number)
        return (2...4).contains(elements.count) && numbers.count == elements.count ? .numbers(numbers) : nil
    }
}

extension Argument {
    /// Equal for values that can be interpolated with each other. Nil for a file.
    fileprivate var form: Int? {
        switch self {
        case .color: 0
        case .number: 1
        case .numbers(let numbers): numbers.count
        default: nil
        }
    }
}
