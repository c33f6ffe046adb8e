import BipackCore
import BipackPlan

struct Vortex: Effect {
    let name = "vortex"
    let summary = "Twists the picture around a point, most in the middle and not at all at the rim."

    var parameters: [Parameter] { [center, radius, angle] }

    private let center = Parameter(
        "center", .point, default: .point(.middle),
        "The point that it turns around.")
    private let radius = Parameter(
        "radius", .length, default: .length(.share(0.5)),
        "Where the twist ends.")
    private let angle = Parameter(
        "angle", .number(-36_000...36_000), default: .number(360),
        "The turn at the centre, in degrees clockwise."
    ).inDegrees.withSliderRange(-720...720)

    func steps(_ arguments: Arguments) -> [Step] {
        guard arguments.number(angle) != 0, arguments.length(radius) > 0 else { return [] }
        return [
            .swirl(center: arguments.point(center), radius: arguments.length(radius), degrees: arguments.number(angle))
        ]
    }
}
