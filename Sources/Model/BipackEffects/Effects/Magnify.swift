import BipackCore
import BipackPlan

package struct Magnify: Effect {
    package let name = "magnify"
    package let summary =
        "Zooms in on a point. On an adjustment layer, the arrows and blurred regions below stay on what they mark."

    package var parameters: [Parameter] { [zoom, center] }

    private let zoom = Parameter(
        "zoom", .number(1...100), default: .number(2),
        "How many times larger the picture gets."
    ).withSliderRange(1...4)
    private let center = Parameter(
        "center", .point, default: .point(.middle),
        "The point that stays where it is.")

    package func steps(_ arguments: Arguments) -> [Step] {
        let factor = arguments.number(zoom)
        guard factor > 1 else { return [] }
        // Around a point outside the picture, an edge would come into view.
        let fixed = arguments.point(center).clamped(lowerBound: .zero, upperBound: arguments.size)
        return [.reframe(Rect(origin: fixed * (1 - factor), size: arguments.size * factor))]
    }
}
