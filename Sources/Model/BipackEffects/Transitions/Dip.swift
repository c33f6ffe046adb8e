import BipackCore
import BipackPlan

struct Dip: Transition {
    let name = "dip"
    let summary = "The first picture fades into a colour, and the second out of it."

    var parameters: [Parameter] { [color] }

    private let color = Parameter(
        "color", .color, default: .color(.black),
        "The colour in between.")

    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan] {
        var shown = progress < 0.5 ? old : new
        var between = LayerPlan(
            SourcePlan(.solid(arguments.color(color)), resolution: PixelSize(1, 1)), size: arguments.size)
        shown.opacity = abs(2 * progress - 1)
        between.opacity = 1 - shown.opacity
        return joined(shown, between)
    }
}
