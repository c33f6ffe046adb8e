import BipackCore

/// The parts of a picture that a key drops or spares whatever their colour.
package struct KeyScope: Hashable, Encodable, Sendable {
    /// Inside it the picture stays as it is.
    package var holdout: Mask?
    /// Whether the room around the screen is dropped too.
    package var removesSurround: Bool

    package init(holdout: Mask? = nil, removesSurround: Bool = false) {
        self.holdout = holdout
        self.removesSurround = removesSurround
    }
}

/// Multiplies alpha by smoothstep(threshold, threshold + smoothing, d), where d is the distance in chroma to `color`.
package struct DistanceKey: Hashable, Encodable, Sendable {
    package var color: Components
    package var threshold: Double
    package var smoothing: Double
    package var scope = KeyScope()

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
    /// The share that is kept of the shadows on the screen, as transparent black.
    package var shadows = 0.0
    package var scope = KeyScope()

    /// How uneven the screen is. `clipBlack` is measured from that, but users also raise it to clear marks.
    package var noise: Double { min(clipBlack, Self.mostNoise) }
    package static let mostNoise = 0.025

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
    package var hues: HueRange

    package init(color: Components, hues: HueRange) {
        self.color = color
        self.hues = hues
    }

    /// Skin and hair lie beside green, and so measure as partly screen. They lie opposite blue.
    package var isGreen: Bool { color.y == color.max() }

    /// What the texture of luma on it is measured against. Blue has little luma but as much noise as green, so its
    /// strongest channel counts too.
    package var brightness: Double { ((YCbCrMatrix.bt709.lumaWeights * color).sum() + color.max()) / 2 }
}

/// The hues around a screen's that no subject is taken to have, as two half-spaces of RGB.
///
/// Each property is weights of R, G and B that give 1 for the screen's colour, and 0 for greys and for some hues.
package struct HueRange: Hashable, Encodable, Sendable {
    /// 0 for the hue at each end of the range.
    package var lowSide: Components
    package var highSide: Components
    /// 0 for the hues that most subjects are near. Before a green screen, they run from orange to sky blue.
    /// All three are 0 if no such hues are known.
    package var ordinary: Components

    package init(lowSide: Components, highSide: Components, ordinary: Components) {
        self.lowSide = lowSide
        self.highSide = highSide
        self.ordinary = ordinary
    }

    /// 1 for the screen's colour; 0 or less for a colour with none of it. For pure green this is G − max(R, B).
    package func amount(in pixel: Components) -> Double { min((lowSide * pixel).sum(), (highSide * pixel).sum()) }
}
