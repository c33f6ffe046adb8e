/// Maps HDR to SDR. Linear light is measured in reference whites, of 203 nits each.
///
/// Shadows and middle grey are unchanged, so that they match SDR footage beside them, and reference white becomes 210
/// of 255. Phones put faces and skies around that white, so the curve keeps its contrast up to there, and colours keep
/// their saturation until they are far brighter.
struct ToneMap {
    /// The level at which compression begins.
    private static let knee = 0.18
    /// What reference white becomes, and the stops of output there for each stop of input.
    private static let white = 0.627
    private static let contrastAtWhite = 0.58
    /// Over these levels, colours go from keeping their saturation to losing the most that they do.
    private static let desaturating = 2.0...6.0
    private static let mostDesaturation = 0.3

    /// The light that becomes white. The curve is so flat by 1,000 nits that a PQ file's own peak would change almost
    /// nothing.
    let peak: Double

    /// SDR values for BT.709 light, which may lie outside the gamut.
    func values(of light: Components) -> Components {
        let inside = Self.withinGamut(light)
        let level = inside.max()
        guard level > 0 else { return .zero }
        // Scaling all channels by one factor keeps the hue and the saturation. Compressing each by itself whitens
        // highlights as film does, without which a lamp would not look bright.
        let alike = inside * (compressed(level) / level)
        let low = Self.desaturating.lowerBound
        let high = Self.desaturating.upperBound
        let share = Self.mostDesaturation * ((level - low) / (high - low)).clamped(to: 0...1)
        return ColorSpace.Transfer.sdr.values(ofLight: (alike + share * (inside.each(compressed) - alike)).withinUnit)
    }

    private func compressed(_ light: Double) -> Double {
        light <= Self.knee ? light : light <= 1 ? Self.midtone(light) : highlight(light)
    }

    /// A cubic in stops, from the knee to reference white.
    private static func midtone(_ light: Double) -> Double {
        let run = -Double.log2(knee)
        let rise = Double.log2(white / knee)
        let share = Double.log2(light / knee) / run
        let bend = (1 - share) * (run - rise) - share * (contrastAtWhite * run - rise)
        return knee * Double.exp2(share * rise + share * (1 - share) * bend)
    }

    /// Reinhard's curve, bent so that the peak becomes 1.
    private func highlight(_ light: Double) -> Double {
        let room = 1 - Self.white
        let slope = Self.contrastAtWhite * Self.white / room
        let excess = slope * (light - 1)
        let most = slope * (peak - 1)
        return Self.white + room * excess * (1 + excess / (most * most)) / (1 + excess)
    }

    /// Desaturates at constant luminance until no channel is below zero.
    private static func withinGamut(_ light: Components) -> Components {
        let luminance = max(0, (light * YCbCrMatrix.bt709.lumaWeights).sum())
        return light.min() >= 0 ? light : luminance + (light - luminance) * (luminance / (luminance - light.min()))
    }
}
