import BipackCore
import BipackPlan

struct Curves: Effect {
    let name = "curves"
    let mayBrighten = true
    let summary = "Bends the tones of all channels, or of each, through points."

    var parameters: [Parameter] { [master, red, green, blue] }

    private let master = Self.curve(
        "master", "Points [in, out] for all channels, after their own. Black and white stay unless a point moves them.")
    private let red = Self.curve("red", "The same for red alone.")
    private let green = Self.curve("green", "The same for green alone.")
    private let blue = Self.curve("blue", "The same for blue alone.")
    /// What the four become.
    private let table = Parameter("table", .file, default: nil, "")

    private static func curve(_ name: String, _ summary: String) -> Parameter {
        Parameter(name, .curve, default: .points([[0, 0], [1, 1]]), summary)
    }

    func resolve(_ arguments: Arguments, on resources: EffectResources) throws -> [String: Argument] {
        let points = parameters.map(arguments.points)
        guard points.joined().contains(where: { $0.x != $0.y }) else { return [:] }
        let curves = points.map(ToneCurve.init)
        let made = ColorTable(name: name, curveSize: 1025) { value in
            Components(curves[1...].map { curves[0].value(at: $0.value(at: value)) })
        }
        return [table.name: .table(made)]
    }

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.isGiven(table) ? [.table(arguments.table(table), amount: 1)] : []
    }
}

/// A cubic through points that never overshoots them, with the slopes of Fritsch and Butland.
private struct ToneCurve {
    private let points: [Point]
    private let slopes: [Double]

    /// - Parameter given: With rising x.
    init(_ given: [Point]) {
        let points = (given.first?.x == 0 ? [] : [.zero]) + given + (given.last?.x == 1 ? [] : [.one])
        let steps = zip(points.dropFirst(), points).map { $0 - $1 }
        let chords = steps.map { $0.y / $0.x }
        let inner = steps.indices.dropFirst().map { index -> Double in
            guard chords[index - 1] * chords[index] > 0 else { return 0 }
            let before = 2 * steps[index].x + steps[index - 1].x
            let after = steps[index].x + 2 * steps[index - 1].x
            return (before + after) / (before / chords[index - 1] + after / chords[index])
        }
        self.points = points
        slopes = chords.prefix(1) + inner + chords.suffix(1)
    }

    func value(at x: Double) -> Double {
        let index = (points.countOfLeading { $0.x <= x } - 1).clamped(to: 0...points.count - 2)
        let step = points[index + 1] - points[index]
        let share = (x - points[index].x) / step.x
        let bend = (1 - share) * (slopes[index] * step.x - step.y) - share * (slopes[index + 1] * step.x - step.y)
        return (points[index].y + share * step.y + share * (1 - share) * bend).clamped(to: 0...1)
    }
}
