import BipackCore
import BipackPlan

/// What an effect or a transition is given at one instant. Each value is of its parameter's kind.
package struct Arguments {
    /// Of the fitted picture.
    let size: Size
    /// Seconds since the layer's start.
    let time: Double
    /// The same as a share of its duration.
    let progress: Double
    /// Whether the picture is a text, a shape or a still with alpha, whose box is no edge of what it shows.
    package var isCutOut = false
    private let given: [String: Argument]

    package init(_ given: [String: Argument], size: Size = .one, time: Double = 0, progress: Double = 0) {
        self.progress = progress
        self.given = given
        self.size = size
        self.time = time
    }

    subscript(parameter: Parameter) -> Argument? { given[parameter.name] ?? parameter.defaultValue }

    func isGiven(_ parameter: Parameter) -> Bool { given[parameter.name] != nil }

    /// Clamped to the parameter's range, which an easing may overshoot.
    func number(_ parameter: Parameter) -> Double {
        guard case .number(let number) = self[parameter], case .number(let range) = parameter.kind else {
            wrong(parameter)
        }
        return number.clamped(to: range)
    }

    func length(_ parameter: Parameter) -> Double {
        guard case .length(let length) = self[parameter] else { wrong(parameter) }
        let least = if case .signedLength = parameter.kind { -Limits.length } else { 0.0 }
        return length.pixels(of: size.min()).clamped(to: least...Limits.length)
    }

    func point(_ parameter: Parameter) -> Point {
        guard case .point(let point) = self[parameter] else { wrong(parameter) }
        return point.pixels(of: size)
    }

    func points(_ parameter: Parameter) -> [Point] {
        guard case .points(let points) = self[parameter] else { wrong(parameter) }
        return points
    }

    func color(_ parameter: Parameter) -> Color {
        guard case .color(let color) = self[parameter] else { wrong(parameter) }
        return color
    }

    /// A Gaussian blur, which spreads past the box of a picture that is cut out.
    func blur(_ deviation: Double) -> [Step] {
        guard deviation > 0 else { return [] }
        return (isCutOut ? [.pad(Step.blurReach * deviation)] : []) + [.blur(deviation)]
    }

    /// A choice, or a file's name.
    func name(_ parameter: Parameter) -> String { self[parameter]?.description ?? "" }

    func table(_ parameter: Parameter) -> ColorTable {
        guard case .table(let table) = self[parameter] else { wrong(parameter) }
        return table
    }

    func shader(_ parameter: Parameter) -> Shader {
        guard case .shader(let shader) = self[parameter] else { wrong(parameter) }
        return shader
    }

    func members(of parameter: Parameter) -> [String: Argument] {
        let prefix = parameter.path(of: "").utf8
        let members = given.filter { $0.key.utf8.starts(with: prefix) }
        return Dictionary(members.map { (String(Substring($0.key.utf8.dropFirst(prefix.count))), $0.value) }) { $1 }
    }

    func mask(_ parameter: Parameter) -> Mask? {
        if case .mask(let mask) = self[parameter] { mask } else { nil }
    }

    /// Nil for `auto`.
    func picture(_ parameter: Parameter) -> SourceFrame? {
        if case .picture(let frame) = self[parameter] { frame } else { nil }
    }

    private func wrong(_ parameter: Parameter) -> Never { preconditionFailure("\(parameter.name) is of another kind") }
}
