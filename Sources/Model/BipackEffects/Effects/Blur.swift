import BipackCore
import BipackPlan

struct Blur: Effect {
    let name = "blur"
    let summary =
        "A Gaussian blur. It spreads past the edge of a text, a shape or a still with alpha. "
        + "Video and opaque pictures keep their outline."
    let spreads = true

    var parameters: [Parameter] { [radius] }

    private let radius = Parameter(
        "radius", .length, default: .length(.pixels(8)),
        "The Gaussian's standard deviation.")

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.blur(arguments.length(radius))
    }
}
