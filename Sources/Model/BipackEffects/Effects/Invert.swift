import BipackCore
import BipackPlan

struct Invert: Effect {
    let name = "invert"
    let summary = "Turns the picture into its negative."

    var parameters: [Parameter] { [amount] }

    private let amount = Parameter(
        "amount", .number(0...1), default: .number(1),
        "From the original at 0, through flat grey, to the negative at 1.")

    func steps(_ arguments: Arguments) -> [Step] {
        let share = Components(repeating: arguments.number(amount))
        return Step.changing(by: ColorMatrix(scaling: 1 - 2 * share), offset: share)
    }
}
