import BipackCore
import BipackPlan

struct PreparedLightWrap: Sendable {
    private let amount: Curve<Double>
    private let radius: Curve<Length>

    init(_ wrap: AnimatedLightWrap, curve: CurveMaker) {
        amount = curve(wrap.amount, "lightWrap.amount")
        radius = curve(wrap.radius, "lightWrap.radius")
    }

    /// The group so far with a layer on top. Nil if there is no light to wrap just now.
    func laying(_ layer: LayerPlan, over below: GroupPlan, at time: Rational) -> GroupPlan? {
        let amount = min(amount.value(at: time), 1)
        let radius = min(radius.value(at: time).pixels(of: below.canvas.min()), Limits.length)
        guard amount > 0, radius > 0, layer.opacity > 0, !below.isClear, !layer.hides(below.canvas) else { return nil }
        var joined = LayerPlan(below)
        joined.steps = [.lightWrap(LightWrap(of: layer, on: below.canvas, amount: amount, radius: radius))]
        return GroupPlan(canvas: below.canvas, layers: [joined])
    }
}
