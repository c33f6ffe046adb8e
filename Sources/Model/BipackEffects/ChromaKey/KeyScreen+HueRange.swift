import BipackCore
import BipackPlan

extension KeyScreen {
    /// Below this saturation, noise decides a colour's hue.
    private static let leastSaturation = 0.04

    /// Fails for a colour that is nearly grey.
    ///
    /// The range reaches 45° to each side of the screen's hue. Around green and blue it also covers the primary's whole
    /// sector, so that spill is removed from yellow to cyan, or from cyan to magenta, whatever the screen's exact hue.
    init?(color: Components) {
        guard color.saturation >= Self.leastSaturation else { return nil }
        var low = color.hue - 45
        var high = color.hue + 45
        if let primary = [120.0, 240].first(where: { abs($0 - color.hue) <= 50 }) {
            low = min(low, primary - 60)
            high = max(high, primary + 60)
        }
        let weights = { (hue: Double) in Self.weights(givingZeroFor: hue, oneFor: color) }
        // Before other screens than green and blue, skin lies too near for any guess.
        let ordinary: Components =
            switch color.hue {
            case 70..<190: weights(max(210, color.hue + 45))
            case 190...300: weights(min(180, color.hue - 45))
            default: .zero
            }
        self.init(color: color, hues: HueRange(lowSide: weights(low), highSide: weights(high), ordinary: ordinary))
    }

    /// They are perpendicular to grey and to the hue.
    private static func weights(givingZeroFor hue: Double, oneFor color: Components) -> Components {
        let edge = Components(hue: hue)
        let normal = Components(edge.y - edge.z, edge.z - edge.x, edge.x - edge.y)
        return normal / (normal * color).sum()
    }
}

extension Components {
    /// How far the colour is from grey, from 0 to 1.
    var saturation: Double { self.max() - self.min() }

    /// Degrees around the colour hexagon, from 0 up to 360: red is 0, green 120 and blue 240.
    var hue: Double {
        guard saturation > 0 else { return 0 }
        let top = self.max()
        let sixths = top == x ? (y - z) / saturation : top == y ? 2 + (z - x) / saturation : 4 + (x - y) / saturation
        return (60 * sixths + 360).truncatingRemainder(dividingBy: 360)
    }

    /// The fullest colour of a hue.
    fileprivate init(hue: Double) {
        let part = { (primary: Double) in (2 - hueDistance(hue, primary) / 60).clamped(to: 0...1) }
        self.init(part(0), part(120), part(240))
    }
}

/// The degrees between two hues, the short way round.
func hueDistance(_ a: Double, _ b: Double) -> Double { abs((a - b).remainder(dividingBy: 360)) }
