import BipackCore
import BipackPlan

struct Sharpen: Effect {
    let name = "sharpen"
    let mayBrighten = true
    let summary = "Brings out fine detail."

    var parameters: [Parameter] { [amount] }

    private let amount = Parameter(
        "amount", .number(0...10), default: .number(0.5),
        "Above 1, edges begin to show halos."
    ).withSliderRange(0...2)

    func steps(_ arguments: Arguments) -> [Step] {
        // An unsharp mask: the opposite of a small blur.
        arguments.number(amount) > 0 ? [.mix([.blur(1.2)], amount: -2 * arguments.number(amount))] : []
    }
}
