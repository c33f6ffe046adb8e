import BipackCore
import BipackPlan

struct Push: Transition {
    let name = "push"
    let summary = "The second picture moves in and covers the first, which stands still."

    var parameters: [Parameter] { [direction] }

    private let direction = Parameter.direction

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        let place = Rect(origin: (progress - 1) * arguments.travel(direction), size: arguments.size)
        var old = old
        var new = new
        // The first must not show through the bars of the second.
        old.steps.append(.rectangleMask(RectangleMask(place, keeps: .outside)))
        new.transform = Transform(move: place.origin)
        return joined(old, new)
    }
}
