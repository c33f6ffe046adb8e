import BipackCore
import BipackPlan

struct Shake: Effect {
    let name = "shake"
    let summary = "Shakes the picture like a hand-held camera, enlarged just so much that no edge shows."

    var parameters: [Parameter] { [amount, frequency] }

    private let amount = Parameter(
        "amount", .length, default: .length(.pixels(12)),
        "The furthest that the picture moves.")
    private let frequency = Parameter(
        "frequency", .number(0...1000), default: .number(10),
        "Jolts a second."
    ).withSliderRange(0...30)

    let changesWithTime = true

    func steps(_ arguments: Arguments) -> [Step] {
        let reach = arguments.length(amount)
        guard reach > 0 else { return [] }
        let jolts = arguments.time * arguments.number(frequency)
        let jolt = Int(jolts)
        let rest = jolts.truncatingRemainder(dividingBy: 1)
        let place = { (jolt: Int) in 2 * Point(hashedRandom(jolt, 1), hashedRandom(jolt, 2)) - 1 }
        let move = reach * place(jolt).mixed(with: place(jolt + 1), share: rest.eased)
        let margin = reach * arguments.size / arguments.size.min()
        return [.reframe(Rect(origin: move, size: arguments.size).grown(by: margin))]
    }
}
