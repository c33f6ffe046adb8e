import BipackCore
import BipackPlan

struct Glow: Effect {
    let name = "glow"
    let summary = "Surrounds a text, a shape or a sticker with its own light. In footage, the bright parts bloom."
    let spreads = true
    let mayBrighten = true

    var parameters: [Parameter] { [radius, amount] }

    private let radius = Parameter(
        "radius", .length, default: .length(.pixels(16)),
        "How far the light spreads, as for blur.")
    private let amount = Parameter(
        "amount", .number(0...4), default: .number(1),
        "How strong it is.")

    func steps(_ arguments: Arguments) -> [Step] {
        guard arguments.number(amount) > 0, arguments.length(radius) > 0 else { return [] }
        let blur = arguments.blur(arguments.length(radius))
        guard !arguments.isCutOut else { return [.overlay(blur, .under, amount: arguments.number(amount))] }
        // Only what is above the middle blooms, or all of a shot would turn milky.
        let highlights = Step.matrix(ColorMatrix(scaling: Components(repeating: 2)), offset: -.one)
        return [.overlay([highlights] + blur, .screen, amount: arguments.number(amount))]
    }
}
