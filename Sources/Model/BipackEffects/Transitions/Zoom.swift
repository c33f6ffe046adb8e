import BipackCore
import BipackPlan

struct Zoom: Transition {
    let name = "zoom"
    let summary = "The first picture rushes towards the viewer, and the second falls back into place."

    var parameters: [Parameter] { [scale] }

    private let scale = Parameter(
        "scale", .number(1...20), default: .number(2),
        "How large a picture is when it is gone."
    ).withSliderRange(1...5)

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        func enlarged(_ original: LayerPlan, share: Double) -> LayerPlan {
            let factor = Double.pow(arguments.number(scale), share * share)
            var layer = original
            layer.transform = Transform(scale: Size(repeating: factor), move: (1 - factor) * arguments.size / 2)
            return layer
        }
        return dissolved(enlarged(old, share: progress), enlarged(new, share: 1 - progress), share: progress.eased)
    }
}
