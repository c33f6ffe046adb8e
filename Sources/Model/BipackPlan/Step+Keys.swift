import BipackCore

/// Multiplies alpha by smoothstep(threshold, threshold + smoothing, d), where d is the distance in chroma to `color`.
package struct DistanceKey: Hashable, Encodable, Sendable {
    package var color: Components
    package var threshold: Double
    package var smoothing: Double

    package init(color: Components, threshold: Double, smoothing: Double) {
        self.color = color
        self.threshold = threshold
        // A ramp of no width would divide by zero.
        self.smoothing = max(smoothing, 1e-4)
    }

    /// Of `color`, along the red axis and the blue.
    package var chroma: Point { Point((Self.redAxis * color).sum(), (Self.blueAxis * color).sum()) }

    /// The weights of R, G and B in the two axes that d is measured along. They are GPUImage's, to the digit.
    package static let redAxis = 0.7132 * (Components(1, 0, 0) - luma)
    package static let blueAxis = 0.5647 * (Components(0, 0, 1) - luma)
    private static let luma = Components(0.2989, 0.5866, 0.1145)
}

/// A colour difference key. It measures how much screen each pixel holds, turns that into alpha, and removes the screen
/// from the colour. Coarse maps of each frame adapt it to the light on the screen and to the subject's colours.
package struct ColorDifferenceKey: Hashable, Encodable, Sendable {
    package var screen: KeyScreen
    /// A picture of the empty screen, stretched over this one, in place of the map of it.
    package var plate: SourceFrame?
    /// Coverage up to this is transparent.
    package var clipBlack: Double
    /// Coverage from this up is opaque.
    package var clipWhite: Double
    /// The share that is removed of the screen's tint in what stays.
    package var despill: Double

    package init(screen: KeyScreen, plate: SourceFrame? = nil, clipBlack: Double, clipWhite: Double, despill: Double) {
        self.screen = screen
        self.plate = plate
        self.clipBlack = clipBlack
        self.clipWhite = max(clipWhite, clipBlack + 1e-4)
        self.despill = despill
    }
}

/// A screen's usual colour, and the hues around it that count as screen.
package struct KeyScreen: Hashable, Encodable, Sendable {
    package var color: Components
    /// The hues that no subject is taken to have.
    package var hues: HueRange
    /// Those, and the hues that the screen often makes by mixing with a subject.
    package var mixingHues: HueRange

    package init(color: Components, hues: HueRange, mixingHues: HueRange) {
        self.color = color
        self.hues = hues
        self.mixingHues = mixingHues
    }

    /// The screen's colour without its brightness: what despill subtracts, so that spill turns grey and not dark.
    package var tint: Components { color - (YCbCrMatrix.bt709.lumaWeights * color).sum() }
}

/// A range of hues around a screen's, as two half-spaces of RGB.
package struct HueRange: Hashable, Encodable, Sendable {
    /// Weights of R, G and B for each side. They give 1 for the screen's colour, and 0 for greys and that side's hue.
    package var lowSide: Components
    package var highSide: Components

    package init(lowSide: Components, highSide: Components) {
        self.lowSide = lowSide
        self.highSide = highSide
    }

    /// 1 for the screen's colour; 0 or less for a colour with none of it. For pure green this is G − max(R, B).
    package func amount(in pixel: Components) -> Double { min((lowSide * pixel).sum(), (highSide * pixel).sum()) }
}
