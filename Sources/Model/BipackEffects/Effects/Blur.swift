import BipackCore
import BipackPlan

struct Blur: Effect {
    let name = "blur"
    let summary = "A Gaussian blur. The picture keeps its size and its sharp outline."

    var parameters: [Parameter] { [radius] }

    private let radius = Parameter(
        "radius", .length, default: .length(.pixels(8)),
        "The Gaussian's standard deviation.")

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.length(radius) > 0 ? [.blur(arguments.length(radius))] : []
    }
}
