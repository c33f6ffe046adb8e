import BipackCore
import BipackPlan

struct Iris: Transition {
    let name = "iris"
    let summary = "A circle with the second picture in it opens from the middle."

    var parameters: [Parameter] { [] }

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        let radius = progress * arguments.size.length / 2
        return divided(old, new, by: Rect(origin: arguments.size / 2, size: .zero).grown(by: radius), radius: radius)
    }
}
