// The tuned numbers of the difference key. The CPU renderer's code and the GL renderer's GLSL are both built from them.
// They are always inlined: a call would keep a loop from being vectorised, and `Block` gives another reason.
//
// They were fitted together, by gradient descent on plates with known alpha, with a penalty on flicker.
// `make bench BENCH=key` shows what a change to one costs.

/// Used for each pixel: by `Loops+Keys.swift`, and by `GLSL+Keying.swift`.
@usableFromInline
package enum KeyTuning {
    /// How much two axes count in the distance between colours, against a third that counts as 1. Warmth is R − B, and
    /// the third is G − (R + B) ÷ 2. That one counts most, since subjects differ least in it.
    @usableFromInline package typealias AxisWeights = (luma: Float, warmth: Float)

    /// BT.709's weights of luma.
    @inlinable @inline(__always) package static var lumaOfRed: Float { 0.2126 }
    @inlinable @inline(__always) package static var lumaOfGreen: Float { 0.7152 }
    @inlinable @inline(__always) package static var lumaOfBlue: Float { 0.0722 }

    // MARK: Coverage

    /// A dark screen counts as having this amount of screen, so that dividing by it does not amplify noise.
    @inlinable @inline(__always) package static var leastScreenAmount: Float { 0.1 }
    /// A colour is light if its strongest channel is this share of the screen's. Dark teal before a green screen is cloth
    /// of that colour, but light teal is more likely a sheer blue or lilac, with up to twice as much screen in it.
    @inlinable @inline(__always) package static var lightLevel: KeyMapTuning.Ramp { (0.65, 0.85) }
    /// Added to the squared length of the line from screen to subject, which may be 0.
    @inlinable @inline(__always) package static var lineEpsilon: Float { 1e-4 }
    /// In a pixel that is all screen, and in one that is all subject. The screen's luma is known, and a subject's is not.
    @inlinable @inline(__always) package static var clearWeights: AxisWeights { (1.04, 0.18) }
    @inlinable @inline(__always) package static var solidWeights: AxisWeights { (0.15, 0.42) }
    /// At this distance from that line, a pixel's place on it is trusted by half.
    @inlinable @inline(__always) package static var trustDistance: Float { 0.17 }
    /// Alpha is c + this × c × (1 − c) for a clipped coverage c, which gives back what the clip took from thin hair.
    @inlinable @inline(__always) package static var lift: Float { 0.22 }
    /// Before green, the lift is greater by this × the warmth of a warm subject.
    @inlinable @inline(__always) package static var liftByWarmth: Float { 0.5 }
    /// It fades out as the screen's luma rises, since hair shows well against a pale screen.
    @inlinable @inline(__always) package static var liftedLuma: KeyMapTuning.Ramp { (0.95, 0.4) }

    // MARK: Sharpening by luma

    /// The most that R − Y or B − Y is taken to change for each unit of luma.
    @inlinable @inline(__always) package static var steepestChroma: Float { 4 }
    /// Subsampled chroma gains this × its slope × the luma's finest detail.
    @inlinable @inline(__always) package static var chromaGain: Float { 0.75 }
    /// Sharpening of coverage applies by this × coverage × (1 − coverage), so only at edges.
    @inlinable @inline(__always) package static var edgeGain: Float { 9 }
    /// This much of luma's detail is taken for noise.
    @inlinable @inline(__always) package static var lumaNoise: Float { 0.0065 }
    /// The most that coverage is taken to rise for each unit of luma.
    @inlinable @inline(__always) package static var steepestSlope: Float { 8 }
    /// How much of that slope is used. In a solid pixel, detail is mostly the subject's own.
    @inlinable @inline(__always) package static var slopeGain: (clear: Float, solid: Float) { (0.9, 0.2) }
    /// A strand's luma counts by this ÷ (the square of the subject's contrast + the square of `faintContrast`).
    @inlinable @inline(__always) package static var strandGain: Float { 0.053 }
    @inlinable @inline(__always) package static var faintContrast: Float { 0.2 }

    // MARK: Colour

    /// How much a pixel takes from the subject nearby: of chroma outside the core, and of luma where it is transparent.
    @inlinable @inline(__always) package static var borrowedChroma: Float { 0.37 }
    @inlinable @inline(__always) package static var borrowedLuma: Float { 0.42 }
    /// Spill draws a half-covered pixel's luma towards the screen's. This × alpha × (1 − alpha) of the gap is added to it.
    @inlinable @inline(__always) package static var contrastGain: Float { 0.26 }
    /// Chroma fades out below an alpha of 1 ÷ this, where it is only noise.
    @inlinable @inline(__always) package static var chromaFade: Float { 4.5 }
    /// From this transparency on, despill takes off all the screen that leaves an ordinary hue.
    @inlinable @inline(__always) package static var sheerTransparency: Float { 0.15 }
    /// Spill makes brown hair olive. So outside the interior, the despill of a colour that is not light goes this share of
    /// the way on to an ordinary hue, but takes off no more screen than `mostWarming` for that.
    @inlinable @inline(__always) package static var warming: Float { 0.8 }
    @inlinable @inline(__always) package static var mostWarming: Float { 0.08 }
    /// How much of the luma that spill brought is taken off with its tint.
    @inlinable @inline(__always) package static var spillLuma: Float { 0.75 }
}

/// Used for the maps of a frame: by the CPU renderer's `KeyMaps`, and by `GLSL+KeyMaps.swift`.
@usableFromInline
package enum KeyMapTuning {
    /// A straight line from 0 at `from` to 1 at `to`, and level beyond them. It may fall as well as rise.
    @usableFromInline package typealias Ramp = (from: Float, to: Float)
    /// In inpainting, the weight of a cell's surroundings against its own: in the map, and in every coarser level of it.
    @usableFromInline package typealias Smoothing = (own: Float, coarser: Float)

    // MARK: The map of the screen

    /// Added to a cell's level of screen before its impurity is divided by that.
    @inlinable @inline(__always) package static var leastLevel: Float { 0.03 }
    /// A cell is certainly screen if both its impurity and its amount of screen are on the far side of these.
    @inlinable @inline(__always) package static var seedImpurity: Ramp { (0.055, 0.03) }
    @inlinable @inline(__always) package static var seedAmount: Ramp { (0.25, 0.4) }
    /// The screen is followed from there into pure cells, and into less pure ones whose amounts are even.
    @inlinable @inline(__always) package static var floodImpurity: Ramp { (0.33, 0.16) }
    @inlinable @inline(__always) package static var floodUnevenness: Ramp { (0.1, 0.065) }
    /// It is not followed into cells with less screen than this. That tells black clothes from a shadow.
    @inlinable @inline(__always) package static var floodAmount: Ramp { (0.15, 0.25) }
    /// A cell that was reached is bare if it passes these too.
    @inlinable @inline(__always) package static var bareImpurity: Ramp { (0.026, 0.012) }
    @inlinable @inline(__always) package static var bareTexture: Ramp { (0.012, 0) }
    /// Of the first map, which those tests need, and of the second.
    @inlinable @inline(__always) package static var roughScreenSmoothing: Smoothing { (0.03, 0.02) }
    @inlinable @inline(__always) package static var screenSmoothing: Smoothing { (1, 0.1) }

    // MARK: Presence and core

    /// A cell with less alpha than this covers nothing.
    @inlinable @inline(__always) package static var leastAlpha: Float { 0.01 }
    /// Coverage becomes visible this far above clipBlack, and solid this far above half of clipWhite.
    @inlinable @inline(__always) package static var visibleAboveBlack: Ramp { (0.018, 0.048) }
    @inlinable @inline(__always) package static var solidAboveHalfWhite: Ramp { (0.22, 0.32) }
    /// A cell is interior if all within this many cells is solid.
    @inlinable @inline(__always) package static var interiorReach: Int { 3 }
    /// A cell within `solidReach` of the interior is solid too, unless a neighbour's coverage is this much higher.
    @inlinable @inline(__always) package static var solidReach: Int { 2 }
    @inlinable @inline(__always) package static var solidBelowNeighbours: Ramp { (0.1, 0.04) }
    /// A cell on the picture's border with less coverage than this may be a dark line that a camera or a codec left.
    @inlinable @inline(__always) package static var borderLineCoverage: Float { 0.5 }
    /// Added to the variance of luma's detail, with a share of the square of the screen's noise, so that noise gives no slope.
    @inlinable @inline(__always) package static var leastVariance: Float { 1.2e-4 }
    @inlinable @inline(__always) package static var noiseInVariance: Float { 0.14 }

    // MARK: Unmixing

    /// The subject's colour in a frame that has none.
    @inlinable @inline(__always) package static var fallbackGrey: Float { 0.4 }
    /// The guess at what partly covers a cell is this × the solid colour nearby + a light grey, since hair, skin and veils
    /// are lighter than the clothes that make most of what is solid. A share of the screen's colour is taken off it.
    @inlinable @inline(__always) package static var guessFromSolid: Float { 0.57 }
    @inlinable @inline(__always) package static var guessOffset: SIMD3<Float> { SIMD3(0.44, 0.47, 0.4) }
    @inlinable @inline(__always) package static var guessFromScreen: Float { 0.18 }
    /// What covers much and is smooth is likely to be skin. So this is added for a cell's coverage, and again for its
    /// smoothness, which is a half at `hairTexture`.
    @inlinable @inline(__always) package static var skinTint: SIMD3<Float> { SIMD3(0.08, 0, -0.015) }
    @inlinable @inline(__always) package static var hairTexture: Float { 0.0013 }
    /// Of the solid colour nearby.
    @inlinable @inline(__always) package static var solidSmoothing: Smoothing { (1, 0.1) }
    /// As those of `KeyTuning`, for the line from the screen to that guess.
    @inlinable @inline(__always) package static var axisWeights: KeyTuning.AxisWeights { (0.084, 0.033) }
    @inlinable @inline(__always) package static var trustDistance: Float { 0.068 }
    /// Few subjects are magenta, so no more green screen than this is taken out of a cell once it would turn so.
    @inlinable @inline(__always) package static var mostMagenta: Float { 0.03 }
    /// A hidden shadow is expected by this × the square of the screen's noise, and half as much at `shadowTexture`.
    @inlinable @inline(__always) package static var shadowPrior: Float { 170_000 }
    @inlinable @inline(__always) package static var shadowTexture: Float { 0.012 }
    /// It is more likely by this × the deepest shade that shows nearby, less `nearShadeFloor`, which uneven light makes too.
    @inlinable @inline(__always) package static var nearShadeGain: Float { 17 }
    @inlinable @inline(__always) package static var nearShadeFloor: Float { 0.065 }
    /// The limits of the relative change in the screen's level that it makes.
    @inlinable @inline(__always) package static var levelChange: (from: Float, to: Float) { (-0.6, 0.05) }
    /// Of that change, and of the subject's colours.
    @inlinable @inline(__always) package static var shadowSmoothing: Smoothing { (0.03, 0.007) }
    @inlinable @inline(__always) package static var subjectSmoothing: Smoothing { (2.7, 0.002) }

    // MARK: Shadows that are kept

    /// A cell shows the screen's full light if its luma is this share of the usual.
    @inlinable @inline(__always) package static var litLevel: Ramp { (0.7, 0.85) }
    /// The map of that light is too smooth to follow a shadow.
    @inlinable @inline(__always) package static var lightSmoothing: Smoothing { (2, 2) }
    /// Less shade than this is noise or a crease.
    @inlinable @inline(__always) package static var leastShade: Float { 0.05 }
}
