// The tuned numbers of the difference key. The CPU renderer's code and the GL renderer's GLSL are both built from them.
// They are always inlined: a call would keep a loop from being vectorised, and `Block` gives another reason.

/// Used for each pixel: by `Loops+Keys.swift`, and by `GLSL+Keying.swift`.
@usableFromInline
package enum KeyTuning {
    /// BT.709's weights of luma.
    @inlinable @inline(__always) package static var lumaOfRed: Float { 0.2126 }
    @inlinable @inline(__always) package static var lumaOfGreen: Float { 0.7152 }
    @inlinable @inline(__always) package static var lumaOfBlue: Float { 0.0722 }
    /// How much luma counts against chroma in the distance between two colours.
    @inlinable @inline(__always) package static var lumaWeight: Float { 0.3 }
    /// A dark screen counts as having this amount of screen, so that dividing by it does not amplify noise.
    @inlinable @inline(__always) package static var leastScreenAmount: Float { 0.1 }
    /// Added to the squared length of the line from screen to subject, which may be 0.
    @inlinable @inline(__always) package static var lineEpsilon: Float { 1e-4 }
    /// At this distance from that line, a pixel's place on it is trusted by half.
    @inlinable @inline(__always) package static var trustDistance: Float { 0.08 }
    /// Where screen and subject differ in luma by less than about this, luma's detail is mostly noise.
    @inlinable @inline(__always) package static var leastContrast: Float { 0.12 }
    /// How much of luma's detail is added to the coverage.
    @inlinable @inline(__always) package static var sharpening: Float { 0.7 }
    /// Sharpening applies by this × coverage × (1 − coverage), so only at edges.
    @inlinable @inline(__always) package static var edgeGain: Float { 6 }
    /// Alpha is c × (`alphaSlope` − `alphaBend` × c) for a clipped coverage c, which lifts thin hair a little.
    @inlinable @inline(__always) package static var alphaSlope: Float { 1.12 }
    @inlinable @inline(__always) package static var alphaBend: Float { 0.12 }
    /// How much chroma a pixel takes from the subject nearby: for its transparency, and for lying outside the core.
    @inlinable @inline(__always) package static var borrowForTransparency: Float { 2 }
    @inlinable @inline(__always) package static var borrowOutsideCore: Float { 0.1 }
    /// Chroma fades out below an alpha of 1 ÷ this, where it is only noise.
    @inlinable @inline(__always) package static var chromaFade: Float { 8 }
}

/// Used for the maps of a frame: by the CPU renderer's `KeyMaps`, and by `GLSL+KeyMaps.swift`.
@usableFromInline
package enum KeyMapTuning {
    /// A straight line from 0 at `from` to 1 at `to`, and level beyond them. It may fall as well as rise.
    @usableFromInline package typealias Ramp = (from: Float, to: Float)

    // MARK: The map of the screen

    /// A darker cell counts as this bright when its impurity is measured.
    @inlinable @inline(__always) package static var leastBrightness: Float { 0.05 }
    /// A cell is certainly screen if both its impurity and its amount of screen are on the far side of these.
    @inlinable @inline(__always) package static var seedImpurity: Ramp { (0.3, 0.1) }
    @inlinable @inline(__always) package static var seedAmount: Ramp { (0.25, 0.4) }
    /// The screen is followed from there into cells that pass these looser tests, unless their amounts are uneven.
    @inlinable @inline(__always) package static var floodImpurity: Ramp { (0.9, 0.6) }
    @inlinable @inline(__always) package static var floodAmount: Ramp { (0.12, 0.2) }
    @inlinable @inline(__always) package static var floodUnevenness: Ramp { (0.09, 0.05) }
    /// The weight of a cell's surroundings against its own, in the screen's map and in every coarser level of a map.
    @inlinable @inline(__always) package static var screenSmoothing: Float { 0.03 }

    // MARK: Coverage

    /// A cell with less alpha than this covers nothing.
    @inlinable @inline(__always) package static var leastAlpha: Float { 0.01 }
    /// Coverage becomes visible from clipBlack + `from` to `visibleGain` × clipBlack + `to`.
    @inlinable @inline(__always) package static var visibleAboveBlack: Ramp { (0.01, 0.03) }
    @inlinable @inline(__always) package static var visibleGain: Float { 1.5 }
    /// Coverage becomes solid from this far below clipWhite to that far below it.
    @inlinable @inline(__always) package static var solidBelowWhite: Ramp { (0.22, 0.1) }
    /// The same for a cell whose colour is taken as the subject's.
    @inlinable @inline(__always) package static var sampleBelowWhite: Float { 0.06 }
    /// A cell is pure if its coverage is not far below the highest within `purityReach` cells.
    @inlinable @inline(__always) package static var purity: Ramp { (0.25, 0.08) }
    @inlinable @inline(__always) package static var purityReach: Int { 2 }
    /// A cell is interior if all within `interiorReach` cells is solid, and in a wide area within `wideReach` of one.
    @inlinable @inline(__always) package static var interiorReach: Int { 4 }
    @inlinable @inline(__always) package static var wideReach: Int { 3 }
    /// A cell on the picture's border with less coverage than this may be a dark line that a camera or a codec left.
    @inlinable @inline(__always) package static var borderLineCoverage: Float { 0.5 }

    // MARK: The map of the subject

    /// A partly covered cell counts by this × its coverage cubed.
    @inlinable @inline(__always) package static var partialWeight: Float { 0.2 }
    /// A cell counts by `impureWeight` + `pureWeight` × its purity.
    @inlinable @inline(__always) package static var impureWeight: Float { 0.02 }
    @inlinable @inline(__always) package static var pureWeight: Float { 0.98 }
    /// Taking the screen out of a cell divides by its coverage, or by this if that is less.
    @inlinable @inline(__always) package static var leastCoverage: Float { 0.05 }
    /// As `screenSmoothing`.
    @inlinable @inline(__always) package static var subjectSmoothing: Float { 0.45 }
    /// The subject's colour in a frame that has no subject.
    @inlinable @inline(__always) package static var fallbackSubject: SIMD4<Float> { SIMD4(0.4, 0.4, 0.4, 1) }
}
