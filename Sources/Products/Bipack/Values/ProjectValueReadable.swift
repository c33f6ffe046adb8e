import BipackCore
import BipackProject

/// A Swift value that can also be read back from a piece of a project file.
public protocol ProjectValueReadable: ProjectValueConvertible {
    /// Nil if that piece is something else. It is not checked further until the project is.
    init?(projectValue: ProjectValue)
}

extension ProjectValue: ProjectValueReadable {
    /// The value itself.
    public var projectValue: ProjectValue { self }
    /// The value itself.
    public init(projectValue: ProjectValue) { self = projectValue }
}

extension Double: ProjectValueReadable {
    /// How the project file writes it.
    public var projectValue: ProjectValue { ProjectValue(self) }

    /// From a number, an angle such as `"90deg"`, a rate such as `"30000/1001"`, or a percentage as a share of 1.
    public init?(projectValue: ProjectValue) {
        let rate = { try? ValueFormat.rate.value(of: projectValue.json, named: "").perSecond.double }
        let share = { projectValue.percent.map { $0 / 100 } }
        guard let number = projectValue.number ?? projectValue.number(inUnit: "deg") ?? share() ?? rate() else {
            return nil
        }
        self = number
    }
}

extension Int: ProjectValueReadable {
    /// How the project file writes it.
    public var projectValue: ProjectValue { ProjectValue(JSON(self)) }

    /// From a whole number, or the name of a font's weight.
    public init?(projectValue: ProjectValue) {
        let weight = { try? ValueFormat.weight.value(of: projectValue.json, named: "") }
        guard let number = projectValue.number.flatMap(Int.init(exactly:)) ?? weight() else { return nil }
        self = number
    }
}

extension Bool: ProjectValueReadable {
    /// How the project file writes it.
    public var projectValue: ProjectValue { ProjectValue(self) }

    /// From what a project file has.
    public init?(projectValue: ProjectValue) {
        guard let flag = projectValue.flag else { return nil }
        self = flag
    }
}

extension String: ProjectValueReadable {
    /// How the project file writes it.
    public var projectValue: ProjectValue { ProjectValue(self) }

    /// From a text, or the digits of a number.
    public init?(projectValue: ProjectValue) {
        guard let text = projectValue.text ?? projectValue.number.map({ _ in projectValue.description }) else {
            return nil
        }
        self = text
    }
}

extension Array: ProjectValueConvertible where Element: ProjectValueConvertible {
    /// How the project file writes it.
    public var projectValue: ProjectValue { ProjectValue(list: self) }
}

extension Array: ProjectValueReadable where Element: ProjectValueReadable {
    /// From a list. One text counts as a list of that, and an animation of a whole list as one of each entry.
    public init?(projectValue: ProjectValue) {
        guard let elements = projectValue.partByPart.elements ?? projectValue.text.map({ _ in [projectValue] }) else {
            return nil
        }
        self = elements.compactMap(Element.init)
    }
}

extension ProjectValue {
    /// The typed value of a key.
    ///
    /// - Parameter shorthand: The key that this value stands for, if it is written alone.
    subscript<Value: ProjectValueReadable>(typed key: String, shorthand shorthand: String? = nil) -> Value? {
        get { object(shorthand: shorthand)[key].flatMap(Value.init) }
        set {
            self = object(shorthand: shorthand)
            self[key] = newValue?.projectValue
        }
    }

    var isAnimation: Bool { json.isAnimation }
    var percent: Double? { number(inUnit: "%") }

    func number(inUnit unit: String) -> Double? { text?.number(inUnit: unit)?.double }

    /// With its keys written out.
    private func object(shorthand: String?) -> ProjectValue {
        guard let shorthand, names == nil || isAnimation else { return names == nil ? [:] : partByPart }
        return ProjectValue(.object([JSON.Member(shorthand, json)]))
    }

    /// A crop, a set of corners or a list of points that is animated as a whole, with an animation for each part.
    fileprivate var partByPart: ProjectValue {
        guard isAnimation else { return self }
        let values =
            self["keyframes"]?.elements?.compactMap { $0["value"] } ?? [self["from"], self["to"]].compactMap { $0 }
        if let count = values.first?.elements?.count {
            return ProjectValue(
                elements: (0..<count).map { index in animation { $0.elements?.dropFirst(index).first } })
        }
        let names = Set(values.flatMap { $0.names ?? [] }).sorted()
        // A side that a crop leaves out is 0.
        let members = names.map { name in JSON.Member(name, animation { $0[name] ?? 0 }.json) }
        return members.isEmpty ? self : ProjectValue(.object(members))
    }

    /// The same animation of one part of its values.
    private func animation(of part: (ProjectValue) -> ProjectValue?) -> ProjectValue {
        var result = self
        result["from"] = self["from"].flatMap(part)
        result["to"] = self["to"].flatMap(part)
        result["keyframes"] =
            self["keyframes"]?.elements?.map { $0.with(["value": $0["value"].flatMap(part)]) }.projectValue
        return result
    }
}
