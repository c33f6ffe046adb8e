import BipackCore

/// Lays some layers over a picture. What they leave uncovered of it is blurred, and lights them along their edge.
package struct LightWrap: Hashable, Encodable, Sendable {
    /// Its canvas lies over the picture.
    package let group: GroupPlan
    package let opacity: Double
    package let blendMode: BlendMode
    /// The opacity of the light, which is laid on as by the screen blend mode.
    package let amount: Double
    /// The blur's standard deviation.
    package let radius: Double

    package init(of layer: LayerPlan, on canvas: Size, amount: Double, radius: Double) {
        var plain = layer
        plain.opacity = 1
        plain.blendMode = .normal
        group = GroupPlan(canvas: canvas, layers: [plain]).simplified()
        opacity = layer.opacity
        blendMode = layer.blendMode
        self.amount = amount
        self.radius = radius
    }
}
