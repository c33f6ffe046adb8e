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
    /// `lift` fades out as the screen's luma rises, since hair shows well against a pale screen.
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
