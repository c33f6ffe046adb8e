import BipackCore
import BipackPlan

struct Dissolve: Transition {
    let name = "dissolve"
    let summary = "One picture fades into the other."

    var parameters: [Parameter] { [] }

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        var old = old
        var new = new
        old.opacity = 1 - progress
        new.opacity = progress
        return joined(old, new)
    }
}
