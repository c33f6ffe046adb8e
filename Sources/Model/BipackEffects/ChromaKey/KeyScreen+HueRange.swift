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
        // Green mixes with skin and hair into yellows, and blue into purples. No range can be wider than half the
        // circle.
        let isBlue = color.hue > 190 && color.hue < 300
        let mixing = isBlue ? (low, low + 175) : (low - 20, min(high, low + 155))
        self.init(
            color: color, hues: HueRange(from: low, to: high, around: color),
            mixingHues: (70...300).contains(color.hue)
                ? HueRange(from: mixing.0, to: mixing.1, around: color) : HueRange(from: low, to: high, around: color))
    }
}

extension HueRange {
    fileprivate init(from low: Double, to high: Double, around color: Components) {
        func boundaryWeights(_ hue: Double) -> Components {
            // The weights are perpendicular to grey and to the hue at this end of the range.
            let edge = Components(hue: hue)
            let normal = Components(edge.y - edge.z, edge.z - edge.x, edge.x - edge.y)
            return normal / (normal * color).sum()
        }
        self.init(lowSide: boundaryWeights(low), highSide: boundaryWeights(high))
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
