import BipackCore
import BipackPlan

struct BlurDissolve: Transition {
    let name = "blur"
    let summary = "The first picture goes out of focus, and comes back into focus as the second."

    var parameters: [Parameter] { [radius] }

    private let radius = Parameter(
        "radius", .length, default: .length(.share(0.04)),
        "The blur in the middle, as for the effect.")

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        var both = LayerPlan(GroupPlan(canvas: arguments.size, layers: dissolved(old, new, share: progress.eased)))
        both.steps = arguments.blur(arguments.length(radius) * (1 - abs(2 * progress - 1)).eased)
        return [both]
    }
}
