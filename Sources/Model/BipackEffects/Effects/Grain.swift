import BipackCore
import BipackPlan

struct Grain: Effect {
    let name = "grain"
    let summary = "Adds the grain of film. It is new in each frame, and the same in every export."
    let changesWithTime = true
    let mayBrighten = true

    var parameters: [Parameter] { [amount] }

    private let amount = Parameter(
        "amount", .number(0...1), default: .number(0.3),
        "At 1 it is as coarse as film that was pushed far.")

    func steps(_ arguments: Arguments) -> [Step] {
        let milliseconds = Int((1000 * arguments.time).rounded())
        return arguments.number(amount) > 0 ? [.grain(amount: 0.17 * arguments.number(amount), seed: milliseconds)] : []
    }
}
