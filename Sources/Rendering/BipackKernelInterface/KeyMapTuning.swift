/// As `KeyTuning`, for the maps of a frame: the CPU renderer's `KeyMaps`, and `GLSL+KeyMaps.swift`.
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
    /// Such a shadow is more likely by this × the deepest shade that shows nearby, less `nearShadeFloor`, which uneven light makes too.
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
