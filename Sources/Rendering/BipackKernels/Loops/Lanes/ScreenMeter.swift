import BipackKernelInterface

private typealias K = KeyTuning

/// Measures how much screen there is in colours.
struct ScreenMeter {
    private let lowSide: ColorLanes
    private let highSide: ColorLanes
    private let middle: ColorLanes
    private let ordinary: ColorLanes
    /// What despill subtracts for each unit of screen, without its luma.
    private let spill: ColorLanes
    private let screenLuma: Lanes
    private let lumaShare: Lanes
    private let perLevel: Lanes

    @inline(__always) init(_ key: ColorDifferenceKeyParameters) {
        lowSide = ColorLanes(key.lowSide)
        highSide = ColorLanes(key.highSide)
        middle = 0.5 * (lowSide + highSide)
        ordinary = ColorLanes(key.ordinary)
        spill = Lanes(key.despill) * ColorLanes(key.screen).chroma
        screenLuma = ColorLanes(key.screen).luma
        lumaShare = Lanes(key.despill * K.spillLuma)
        perLevel = 1 / ColorLanes(key.screen).largest
    }

    /// Of the subject's interior.
    @inline(__always) func despilled(_ color: ColorLanes) -> ColorLanes {
        let excess = likelyAmount(in: color, lightness: lightness(of: color.largest))
        return removing(larger(excess, 0), from: color, luma: color.luma)
    }

    /// Of an opaque pixel.
    @inline(__always) func despilled(_ color: ColorLanes, interior: Lanes) -> ColorLanes {
        let light = lightness(of: color.largest)
        let atEdge = (1 - interior) * (1 - light) * olive(in: color, alpha: 1)
        let excess = larger(likelyAmount(in: color, lightness: light), atEdge)
        return removing(larger(excess, 0), from: color, luma: color.luma)
    }

    @inline(__always) func despilled(_ color: ColorLanes, alpha: Lanes, interior: Lanes) -> ColorLanes {
        let straighten = 1 / larger(alpha, 0.05)
        let light = lightness(of: straighten * color.largest)
        let sheer =
            smaller(lowSide.dot(color), ordinary.dot(color)) * clamp((1 - alpha) * Lanes(1 / K.sheerTransparency))
        let atEdge = larger(sheer, (1 - interior) * (1 - light) * olive(in: color, alpha: alpha))
        let excess = larger(likelyAmount(in: color, lightness: light), atEdge)
        return removing(larger(excess, 0), from: color, luma: straighten * color.luma)
    }

    /// Spill draws the luma towards the screen's too, so light cloth is made lighter again, and dark hair darker.
    @inline(__always) private func removing(_ amount: Lanes, from color: ColorLanes, luma: Lanes) -> ColorLanes {
        color - amount * (spill + ColorLanes(repeating: lumaShare * (screenLuma - luma)))
    }

    @inline(__always) private func olive(in color: ColorLanes, alpha: Lanes) -> Lanes {
        let warm = interpolate(lowSide.dot(color), ordinary.dot(color), by: Lanes(K.warming))
        return smaller(smaller(warm, ordinary.dot(color)), smaller(highSide.dot(color), Lanes(K.mostWarming) * alpha))
    }

    /// A pixel near the line from the screen's colour to the subject's is a mix of the two, and its place on the line is
    /// its coverage. For any other pixel, coverage comes from the amount of screen in it. `trust` blends between the two.
    @inline(__always)
    func coverage(of pixel: ColorLanes, over behind: ColorLanes, along line: ColorLanes) -> (
        coverage: Lanes, trust: Lanes
    ) {
        let shown = likelyAmount(in: pixel, lightness: lightness(of: pixel.largest))
        let byHue = clamp(1 - shown / larger(amount(in: behind), Lanes(K.leastScreenAmount)))
        let lumaWeight = interpolate(Lanes(K.clearWeights.luma), Lanes(K.solidWeights.luma), by: byHue)
        let warmthWeight = interpolate(Lanes(K.clearWeights.warmth), Lanes(K.solidWeights.warmth), by: byHue)
        @inline(__always) func product(_ a: ColorLanes, _ b: ColorLanes) -> Lanes {
            lumaWeight * a.luma * b.luma + warmthWeight * a.warmth * b.warmth + a.greenness * b.greenness
        }
        let offset = pixel - behind
        let shared = product(line, offset)
        let along = shared / (product(line, line) + Lanes(K.lineEpsilon))
        let miss = (product(offset, offset) - along * shared) * Lanes(1 / (K.trustDistance * K.trustDistance))
        let trust = 1 / (1 + miss * miss)
        return (interpolate(byHue, clamp(along), by: trust), trust)
    }

    /// How much coverage rises with luma, given how much the chroma does.
    @inline(__always) func slope(ofChroma slope: ColorLanes, over behind: ColorLanes) -> Lanes {
        let rise = (0 - middle.dot(slope)) / larger(middle.dot(behind), Lanes(K.leastScreenAmount))
        return clamp(rise, Lanes(-K.steepestSlope), Lanes(K.steepestSlope))
    }

    @inline(__always) private func amount(in color: ColorLanes) -> Lanes {
        smaller(lowSide.dot(color), highSide.dot(color))
    }

    /// More than is certain, for the reason that `KeyTuning.lightLevel` gives.
    @inline(__always) private func likelyAmount(in color: ColorLanes, lightness: Lanes) -> Lanes {
        let certain = amount(in: color)
        return larger(certain, smaller(certain + lightness * certain, ordinary.dot(color)))
    }

    @inline(__always) private func lightness(of level: Lanes) -> Lanes {
        clamp((level * perLevel - Lanes(K.lightLevel.from)) * Lanes(1 / (K.lightLevel.to - K.lightLevel.from)))
    }
}

/// The two axes of chroma in `KeyTuning.AxisWeights`.
extension ColorLanes {
    @inline(__always) var warmth: Lanes { red - blue }
    @inline(__always) fileprivate var greenness: Lanes { green - 0.5 * (red + blue) }
}
