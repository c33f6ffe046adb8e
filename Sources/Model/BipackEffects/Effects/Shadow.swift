import BipackCore
import BipackPlan

struct Shadow: Effect {
    let name = "shadow"
    let summary = "Casts a soft shadow of the picture's shape behind it."

    var parameters: [Parameter] { [color, offset, radius] }

    private let color = Parameter(
        "color", .color, default: .color(Color(rgb: .zero, alpha: 128.0 / 255)),
        "The shadow's colour where it is fullest.")
    private let offset = Parameter(
        "offset", .point, default: .point(LengthPair(.zero, .pixels(8))),
        "How far it falls to the right and down.")
    private let radius = Parameter(
        "radius", .length, default: .length(.pixels(8)),
        "How soft it is, as for blur.")

    func steps(_ arguments: Arguments) -> [Step] {
        [.shadow(arguments.color(color), offset: arguments.point(offset), blur: arguments.length(radius))]
    }
}
