import BipackCore
import BipackPlan

/// One row of a parameter table. The table drives the project file, keyframes, the schema, flags, help and the reference.
package struct Parameter: Sendable {
    package enum Kind: Sendable {
        case number(ClosedRange<Double>)
        /// 0 or more; a percentage is of the picture's shorter side.
        case length
        case signedLength
        case point
        case color
        case choice([String])
        case file
        /// Points from 0 to 1, with rising x.
        case curve
        /// An object, each of whose members is an argument of its own.
        case uniforms
        /// As a layer's, in the source's pixels.
        case mask
    }

    package let name: String
    package let kind: Kind
    /// Nil if it must be given. `auto` is accepted exactly where it is the default.
    package let defaultValue: Argument?
    /// One sentence about what it does to the picture.
    package let summary: String
    /// The part of a wide range that is of use, for a slider.
    package private(set) var sliderRange: ClosedRange<Double>?
    /// The choice of another parameter without which this one does nothing.
    package private(set) var condition: (parameter: String, choice: String)?

    /// Whether its number is an angle, which may be written with its unit.
    package private(set) var isInDegrees = false

    /// Whether a release has its entry without it. The Swift library then keeps that release's initializer too.
    package private(set) var wasAddedLater = false

    init(_ name: String, _ kind: Kind, default defaultValue: Argument?, _ summary: String) {
        self.name = name
        self.kind = kind
        self.defaultValue = defaultValue
        self.summary = summary
    }

    func withSliderRange(_ range: ClosedRange<Double>) -> Parameter {
        var parameter = self
        parameter.sliderRange = range
        return parameter
    }

    var inDegrees: Parameter {
        var parameter = self
        parameter.isInDegrees = true
        return parameter
    }

    var addedLater: Parameter {
        var parameter = self
        parameter.wasAddedLater = true
        return parameter
    }

    func only(where other: String, is choice: String) -> Parameter {
        var parameter = self
        parameter.condition = (other, choice)
        return parameter
    }

    /// The name of the argument that one member of it is.
    package func path(of member: String) -> String { "\(name).\(member)" }

    package var choices: [String] { if case .choice(let names) = kind { names } else { [] } }
    package var acceptsAuto: Bool { defaultValue == .auto }

    package var canBeAnimated: Bool {
        switch kind {
        case .number, .length, .signedLength, .point, .color: true
        case .choice, .file, .curve, .uniforms, .mask: false
        }
    }
}

/// The value of a parameter.
package enum Argument: Interpolable, CustomStringConvertible {
    /// To be found from the picture.
    case auto
    case nothing
    /// An optional part that is left out.
    case absent
    case number(Double)
    case numbers([Double])
    case length(Length)
    case point(LengthPair)
    case points([Point])
    case color(Color)
    case choice(String)
    /// In shares of the picture that the effect is given.
    case mask(Mask)
    case file(String)
    /// What a `file` becomes once it is read.
    case table(ColorTable)
    case picture(SourceFrame)
    case shader(Shader)

    package func mixed(with other: Argument, share: Double) -> Argument {
        switch (self, other) {
        case (.number(let a), .number(let b)): .number(a.mixed(with: b, share: share))
        case (.numbers(let a), .numbers(let b)): .numbers(zip(a, b).map { $0.mixed(with: $1, share: share) })
        case (.length(let a), .length(let b)): .length(a.mixed(with: b, share: share))
        case (.point(let a), .point(let b)): .point(a.mixed(with: b, share: share))
        case (.color(let a), .color(let b)): .color(a.mixed(with: b, share: share))
        default: self
        }
    }

    package var description: String {
        switch self {
        case .auto: "auto"
        case .number(let number): number.short
        case .nothing: "{}"
        case .absent: "none"
        case .mask(let mask): Step.mask(mask).description
        case .numbers(let numbers): "[\(numbers.map(\.short).joined(separator: ", "))]"
        case .shader(let shader): shader.name
        case .length(let length): length.description
        case .point(let point): "[\(point.x), \(point.y)]"
        case .points(let points): "[\(points.map { "[\($0.x.short), \($0.y.short)]" }.joined(separator: ", "))]"
        case .color(let color): color.description
        case .choice(let name), .file(let name): name
        case .table(let table): table.name
        case .picture(let frame): frame.description
        }
    }
}
