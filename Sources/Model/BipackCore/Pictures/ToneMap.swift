/// Maps HDR to SDR. Linear light is measured in reference whites, of 203 nits each.
///
/// Shadows and middle grey are unchanged, so that they match SDR footage beside them. Brighter values are compressed,
/// which puts reference white at about 82%. A higher knee would wash out footage from phones, which expose far above
/// the reference.
struct ToneMap {
    private static let referenceNits = 203.0
    /// The level at which compression begins.
    private static let knee = 0.25

    static let hlg = ToneMap(peak: 1000 / referenceNits)
    /// The curve is so flat by 1,000 nits that a file's own peak would change almost nothing.
    static let pq = ToneMap(peak: 10_000 / referenceNits)

    private let peak: Double

    /// SDR values for BT.709 light, which may lie outside the gamut.
    func values(of light: Components) -> Components {
        let inside = Self.withinGamut(light)
        guard inside.max() > 0 else { return .zero }
        // Compressing each channel by itself desaturates highlights as film does, but shifts their hue. Scaling all
        // three by one factor does neither. The result mixes the two.
        let alike = inside * (compressed(inside.max()) / inside.max())
        return (0.7 * alike + 0.3 * inside.each(compressed)).each { Double.pow($0.clamped(to: 0...1), 1 / 2.4) }
    }

    /// By BT.2100, on a display of 1,000 nits.
    static func light(ofHLG values: Components) -> Components {
        let scene = values.each {
            $0 <= 0.5 ? $0 * $0 / 3 : (Double.exp(($0 - 0.55991073) / 0.17883277) + 0.28466892) / 12
        }
        return hlg.peak * Double.pow((scene * YCbCrMatrix.bt2020.lumaWeights).sum(), 0.2) * scene
    }

    static func light(ofPQ value: Double) -> Double {
        let root = Double.pow(value, 1 / 78.84375)
        return pq.peak * Double.pow(max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125)
    }

    /// Reinhard's curve above the knee, bent so that the peak becomes 1.
    private func compressed(_ light: Double) -> Double {
        guard light > Self.knee else { return light }
        let room = 1 - Self.knee
        let excess = (light - Self.knee) / room
        let most = (peak - Self.knee) / room
        return Self.knee + room * excess * (1 + excess / (most * most)) / (1 + excess)
    }

    /// Desaturates at constant luminance until no channel is below zero.
    private static func withinGamut(_ light: Components) -> Components {
        let luminance = max(0, (light * YCbCrMatrix.bt709.lumaWeights).sum())
        return light.min() >= 0 ? light : luminance + (light - luminance) * (luminance / (luminance - light.min()))
    }
}
