import BipackCore
import BipackPlan

struct Pointillize: Effect {
    let name = "pointillize"
    let summary = "Repaints the picture in round dots of flat colour, which stay in place from frame to frame."

    var parameters: [Parameter] { [radius, center] }

    private let radius = Parameter(
        "radius", .length, default: .length(.pixels(20)),
        "The size of a dot.")
    private let center = Parameter(
        "center", .point, default: .point(.middle),
        "The point that the pattern is anchored at, and grows from.")

    func steps(_ arguments: Arguments) -> [Step] {
        arguments.length(radius) > 0 ? [.dots(center: arguments.point(center), radius: arguments.length(radius))] : []
    }
}
