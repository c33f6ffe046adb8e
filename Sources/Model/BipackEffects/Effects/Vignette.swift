import BipackCore
import BipackPlan

struct Vignette: Effect {
    let name = "vignette"
    let summary = "Darkens the picture softly towards its corners."

    var parameters: [Parameter] { [amount] }

    private let amount = Parameter(
        "amount", .number(0...1), default: .number(0.5),
        "At 1 the corners are nearly black.")

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.number(amount) > 0 ? [.vignette(amount: arguments.number(amount))] : []
    }
}
