import BipackCore
import BipackPlan

extension Transition {
    /// Two layers whose shares of each pixel add up to one.
    func joined(_ first: LayerPlan, _ second: LayerPlan) -> [LayerPlan] {
        [first, second].map { layer in
            var part = layer
            part.blendMode = .plus
            return part
        }
    }

    /// - Parameter share: That of the new layer.
    func dissolved(_ old: LayerPlan, _ new: LayerPlan, share: Double) -> [LayerPlan] {
        var old = old
        var new = new
        old.opacity = 1 - share
        new.opacity = share
        return joined(old, new)
    }

    /// The new layer inside a shape, and the old one outside it.
    func divided(_ old: LayerPlan, _ new: LayerPlan, by rect: Rect, radius: Double = 0) -> [LayerPlan] {
        guard !rect.isEmpty else { return [old] }
        var old = old
        var new = new
        old.steps.append(.rectangleMask(RectangleMask(rect, radius: radius, keeps: .outside)))
        new.steps.append(.rectangleMask(RectangleMask(rect, radius: radius, keeps: .inside)))
        return joined(old, new)
    }
}

extension Parameter {
    static let direction = Parameter(
        "direction", .choice(["left", "right", "up", "down"]), default: .choice("left"), "Which way it travels.")
}

extension Arguments {
    /// From one side of the canvas to the other, in a direction.
    func travel(_ direction: Parameter) -> Point {
        let heading: Point = ["right": [1, 0], "up": [0, -1], "down": [0, 1]][name(direction)] ?? [-1, 0]
        return heading * size
    }
}

extension Double {
    /// From 0 to 1 with level ends.
    var eased: Double { self * self * (3 - 2 * self) }
}
