import BipackCore
import BipackPlan

struct Slide: Transition {
    let name = "slide"
    let summary = "The second picture pushes the first one out."

    var parameters: [Parameter] { [direction] }

    private let direction = Parameter.direction

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        var old = old
        var new = new
        old.transform = Transform(move: progress * arguments.travel(direction))
        new.transform = Transform(move: (progress - 1) * arguments.travel(direction))
        return joined(old, new)
    }
}
