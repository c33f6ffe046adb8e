import BipackCore

extension ValueFormat<String> {
    static let text = ValueFormat("text in quotes", schema: ["type": "string"]) { $0.string }

    package static let fileName = ValueFormat(
        allowed: "a file name in quotes", schema: ["type": "string"], traits: ValueTraits(isFileName: true)
    ) { node in
        guard let name = node.json.string, !name.utf8.contains(0), !name.isEmpty || node.log.isInDisabledLayer else {
            return node.refuse(allowed: "a file name in quotes")
        }
        return name
    }

    package static func choice(_ names: [String]) -> ValueFormat {
        ValueFormat(names.joined(separator: ", "), schema: .oneOf(names), names: names) { json in
            names.first { $0 == json.string }
        }.holding(.choice(names))
    }
}

extension ValueFormat where Value: CaseIterable & RawRepresentable<String> & Sendable {
    package static var cases: ValueFormat { choice(among: Array(Value.allCases)) }

    static func choice(among values: [Value]) -> ValueFormat {
        ValueFormat<String>.choice(values.map(\.rawValue)).checked { name, _ in Value(rawValue: name) }
    }
}

extension ValueFormat<Bool> {
    package static let flag = ValueFormat("true, false", schema: ["type": "boolean"], names: ["true", "false"]) {
        $0.flag
    }
}

extension ValueFormat<Double> {
    /// Any angle that means something. Past this, sums and products of two could stop being numbers.
    static let angle = degrees(-1e9...1e9)

    static let shutterAngle = degrees(0...360)

    static func degrees(_ range: ClosedRange<Double>) -> ValueFormat {
        ValueFormat(
            #"degrees from \#(range.lowerBound.short) to \#(range.upperBound.short), as a number or "90deg""#,
            schema: .anyOf(.number(in: range), .text(matching: "-?\(JSON.decimalPattern) ?deg"))
        ) {
            $0.number(in: range, orInUnit: "deg")
        }
    }

    package static func number(_ range: ClosedRange<Double>) -> ValueFormat {
        ValueFormat("a number from \(range.lowerBound.short) to \(range.upperBound.short)", schema: .number(in: range))
        {
            $0.number(in: range)
        }
    }
}

extension ValueFormat<Int> {
    package static func whole(_ range: ClosedRange<Int>) -> ValueFormat {
        let schema: JSON = ["type": "integer", "minimum": JSON(range.lowerBound), "maximum": JSON(range.upperBound)]
        return ValueFormat("a whole number from \(range.lowerBound) to \(range.upperBound)", schema: schema) { json in
            json.double.flatMap(Int.init(exactly:)).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension ValueFormat<Int> {
    /// CSS's keywords, and the names that its specification gives the other weights.
    private static let weights: KeyValuePairs = [
        "thin": 100, "extraLight": 200, "light": 300, "normal": 400, "regular": 400, "medium": 500, "semiBold": 600,
        "bold": 700, "extraBold": 800, "black": 900, "heavy": 900,
    ]

    package static let weight = ValueFormat(
        "a whole number from 1 to 1000, " + weights.map(\.key).joined(separator: ", "),
        schema: .anyOf(whole(1...1000).schema, .oneOf(weights.map(\.key)), .text(matching: "[A-Za-z]+[- ]?[A-Za-z]+")),
        names: weights.map(\.key)
    ) { json in
        let name = json.string?.lowercased().filter { $0 != "-" && $0 != " " }
        return weights.first { $0.key.lowercased() == name }?.value
            ?? json.number(in: 1...1000).flatMap(Int.init(exactly:))
    }

    package static func whole(among numbers: [Int]) -> ValueFormat {
        ValueFormat(
            numbers.map(String.init).joined(separator: ", "), schema: ["enum": .array(numbers.map { JSON($0) })]
        ) { json in
            numbers.first { Double($0) == json.double }
        }
    }
}

extension JSON {
    func number(in range: ClosedRange<Double>) -> Double? { double.flatMap { range.contains($0) ? $0 : nil } }

    /// A number, which may also be a text that ends in its unit.
    func number(in range: ClosedRange<Double>, orInUnit unit: String) -> Double? {
        (string?.number(inUnit: unit).map { JSON($0.double) } ?? self).number(in: range)
    }

    /// The two elements of `[x, y]`.
    func pair<Value>(_ convert: (JSON) -> Value?) -> (x: Value, y: Value)? {
        guard let elements, elements.count == 2, let x = convert(elements[0]), let y = convert(elements[1])
        else { return nil }
        return (x, y)
    }

    /// A number's digits, or a string: times and rates may be written as either.
    var numberOrText: String? { if case .number(let digits) = self { digits } else { string } }

    /// `"25%"` as 1/4.
    var percentage: Rational? { string?.number(inUnit: "%").map { $0 / 100 } }
}

extension StringProtocol {
    /// `48px` or `48 px` as 48.
    package func number(inUnit unit: String) -> Rational? {
        guard hasSuffix(unit), case let digits = dropLast(unit.count) else { return nil }
        return Rational(decimal: digits.last == " " ? digits.dropLast() : digits)
    }
}
