import BipackCore
import BipackPlan

struct Border: Effect {
    let name = "border"
    let summary = "Draws an outline around the picture's shape."

    var parameters: [Parameter] { [color, width] }

    private let color = Parameter(
        "color", .color, default: .color(.white),
        "The outline's colour.")
    private let width = Parameter(
        "width", .length, default: .length(.pixels(4)),
        "How far it reaches outside the shape."
    ).withSliderRange(0...40)

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.length(width) > 0 ? [.outline(arguments.color(color), width: arguments.length(width))] : []
    }
}
