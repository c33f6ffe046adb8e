import BipackCore

extension Shape<String> {
    static let text = Shape("text in quotes") { $0.string }

    static let fileName = Shape("a file name in quotes") { json in
        json.string.flatMap { $0.isEmpty || $0.utf8.contains(0) ? nil : $0 }
    }

    package static func choice(_ names: [String]) -> Shape {
        Shape(names.joined(separator: ", "), names: names) { json in names.first { $0 == json.string } }
    }
}

extension Shape where Value: CaseIterable & RawRepresentable<String> & Sendable {
    package static var cases: Shape {
        let names = Value.allCases.map(\.rawValue)
        return Shape(names.joined(separator: ", "), names: names) { $0.string.flatMap(Value.init) }
    }
}

extension Shape<Bool> {
    static let flag = Shape("true, false", names: ["true", "false"]) { json in
        if case .bool(let value) = json { value } else { nil }
    }
}

extension Shape<Double> {
    package static func number(_ range: ClosedRange<Double>) -> Shape {
        Shape(range.inWords) { $0.number(in: range) }
    }
}

extension Shape<Int> {
    package static func whole(_ range: ClosedRange<Int>) -> Shape {
        Shape("a whole number from \(range.lowerBound) to \(range.upperBound)") { json in
            json.double.flatMap(Int.init(exactly:)).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension Shape<Void> {
    /// For a key that is accepted here and read elsewhere, or not at all.
    static let ignored = Shape("anything") { _ in () }
}

extension ClosedRange<Double> {
    var inWords: String {
        switch (lowerBound.isFinite, upperBound.isFinite) {
        case (true, true): "a number from \(lowerBound.short) to \(upperBound.short)"
        case (true, false): "a number, \(lowerBound.short) or more"
        default: "a number"
        }
    }
}

extension JSON {
    func number(in range: ClosedRange<Double>) -> Double? {
        double.flatMap { $0.isFinite && range.contains($0) ? $0 : nil }
    }

    /// The two elements of `[x, y]`.
    func pair<Value>(_ convert: (JSON) -> Value?) -> (x: Value, y: Value)? {
        guard let elements, elements.count == 2, let x = convert(elements[0]), let y = convert(elements[1])
        else { return nil }
        return (x, y)
    }

    /// A number's digits, or a string: times and rates may be written as either.
    var numberOrText: String? { if case .number(let digits) = self { digits } else { string } }
}
