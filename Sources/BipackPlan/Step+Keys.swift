import BipackCore

/// Multiplies alpha by smoothstep(threshold, threshold + smoothing, d), where d is the distance in chroma to `color`.
package struct DistanceKey: Hashable, Sendable {
    package var color: Components
    package var threshold: Double
    package var smoothing: Double

    package init(color: Components, threshold: Double, smoothing: Double) {
        self.color = color
        self.threshold = threshold
        self.smoothing = smoothing
    }

    /// The weights of R, G and B in the two axes that d is measured along. They are GPUImage's, to the digit.
    package static let redAxis = 0.7132 * (Components(1, 0, 0) - luma)
    package static let blueAxis = 0.5647 * (Components(0, 0, 1) - luma)
    private static let luma = Components(0.2989, 0.5866, 0.1145)
}

/// Measures how much screen each pixel holds, turns that into alpha, and takes the screen out of the colour.
package struct DifferenceKey: Hashable, Sendable {
    package var screen: Screen
    /// Coverage up to this is transparent.
    package var clipBlack: Double
    /// Coverage from this up is opaque.
    package var clipWhite: Double
    /// The share that is removed of the screen's tint in what stays.
    package var despill: Double

    package init(screen: Screen, clipBlack: Double, clipWhite: Double, despill: Double) {
        self.screen = screen
        self.clipBlack = clipBlack
        self.clipWhite = clipWhite
        self.despill = despill
    }
}

/// A screen's colour, and the wedge of hues around it that counts as screen.
package struct Screen: Hashable, Sendable {
    package var color: Components
    /// Weights of R, G and B for each side of the wedge. They give 1 for `color`, and 0 for greys and that side's hue.
    package var lowSide: Components
    package var highSide: Components

    package init(color: Components, lowSide: Components, highSide: Components) {
        self.color = color
        self.lowSide = lowSide
        self.highSide = highSide
    }

    /// 1 for the screen's colour; 0 or less for a colour with none of it. For pure green this is G − max(R, B).
    package func amount(in pixel: Components) -> Double { min((lowSide * pixel).sum(), (highSide * pixel).sum()) }

    /// The screen's colour without its brightness: what despill subtracts, so that spill turns grey and not dark.
    package var tint: Components { color - (YCbCrMatrix.bt709.lumaWeights * color).sum() }
}
