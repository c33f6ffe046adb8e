import BipackCore
import BipackPlan

struct Dissolve: Transition {
    let name = "dissolve"
    let summary = "One picture fades into the other."

    var parameters: [Parameter] { [] }

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        dissolved(old, new, share: progress)
    }
}
