import BipackCore
import BipackPlan

struct Wipe: Transition {
    let name = "wipe"
    let summary = "An edge travels across, with the second picture behind it."

    var parameters: [Parameter] { [direction] }

    private let direction = Parameter.direction

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        let trail = Rect(origin: (progress - 1) * arguments.travel(direction), size: arguments.size)
        return divided(old, new, by: trail)
    }
}
