import BipackCore
import BipackPlan

struct Dissolve: Transition {
    let name = "dissolve"
    let summary = "One picture fades into the other."

    var parameters: [Parameter] { [] }

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        var (old, new) = (old, new)
        (old.opacity, new.opacity) = (1 - progress, progress)
        return joined(old, new)
    }
}
