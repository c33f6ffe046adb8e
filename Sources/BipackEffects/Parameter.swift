import BipackCore

/// One row of an effect's parameter table. The table drives the project file, the flags, help and the reference.
package struct Parameter: Sendable {
    package enum Kind: Sendable {
        case number(ClosedRange<Double>)
        case color
        case choice([String])
    }

    package let name: String
    package let kind: Kind
    /// `auto` is accepted exactly where it is the default.
    package let defaultValue: Argument
    /// One sentence about what it does to the picture.
    package let summary: String

    init(_ name: String, _ kind: Kind, default defaultValue: Argument, _ summary: String) {
        self.name = name
        self.kind = kind
        self.defaultValue = defaultValue
        self.summary = summary
    }

    package var acceptsAuto: Bool { defaultValue == .auto }
}

/// The value of a parameter.
package enum Argument: Hashable, Sendable, CustomStringConvertible {
    /// To be found from the picture.
    case auto
    case number(Double)
    case color(Color)
    case choice(String)

    package var description: String {
        switch self {
        case .auto: "auto"
        case .number(let number): number.short
        case .color(let color): color.description
        case .choice(let name): name
        }
    }
}

/// The values that one use of an effect gives to its parameters. Each is of its parameter's kind.
package struct Arguments: Hashable, Sendable {
    private var given: [String: Argument]

    package init(_ given: [String: Argument] = [:]) {
        self.given = given
    }

    package mutating func set(_ parameter: Parameter, to argument: Argument) { given[parameter.name] = argument }

    subscript(parameter: Parameter) -> Argument { given[parameter.name] ?? parameter.defaultValue }

    func isGiven(_ parameter: Parameter) -> Bool { given[parameter.name] != nil }

    /// Nil for `auto`.
    func numberOrAuto(_ parameter: Parameter) -> Double? {
        if case .number(let number) = self[parameter] { number } else { nil }
    }

    /// Nil for `auto`.
    func colorOrAuto(_ parameter: Parameter) -> Color? {
        if case .color(let color) = self[parameter] { color } else { nil }
    }

    func number(_ parameter: Parameter) -> Double {
        guard let number = numberOrAuto(parameter) else { preconditionFailure("\(parameter.name) is not a number") }
        return number
    }
}
