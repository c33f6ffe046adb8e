import BipackCore
import BipackPlan

/// A tree of pixel operations, with all resolutions and filters chosen and nothing computed yet. Colour is
/// premultiplied. A backend fuses as much of a drawing into one pass as it can.
package indirect enum Drawing<B: Backend> {
    /// What alpha is multiplied by, once it is clamped to 0…1.
    package enum Coverage {
        case plane(B.Plane, Mapping)
        case color(of: Drawing, weights: Components)
        case alpha(of: Drawing)
        /// `outer` minus `inner`. `outer` is in the target's pixels, and the mapping is for `inner`.
        case ring(outer: B.Plane, inner: B.Plane, Mapping)
    }

    package struct Layer {
        package var drawing: Drawing
        /// The pixels that it touches.
        package let area: PixelRect
        /// The corners of a convex shape around a rotated layer, which fills only some of its area.
        package let corners: [Point]
        package let opacity: Double
        package let blendMode: BlendMode
        /// What its blend mode clamps the colours to.
        package var limits = 0.0...1.0

        init(
            _ drawing: Drawing, area: PixelRect, corners: [Point] = [], opacity: Double = 1,
            blendMode: BlendMode = .normal
        ) {
            self.drawing = drawing
            self.area = area
            self.corners = corners
            self.opacity = opacity
            self.blendMode = blendMode
        }
    }

    /// A difference key, with its picture and its plate twice: in the target's pixels, and in quarters of the cells
    /// of its maps.
    package struct Keying {
        /// How far beyond the target's area the picture reaches, for the luma's detail.
        package static var margin: Int { 3 }

        package let key: ColorDifferenceKey
        package let picture: Drawing
        package let plate: Drawing?
        package let target: Target
        /// These cover the cells at twice their resolution, with one more pixel on every side.
        package let quarters: Drawing
        package let plateQuarters: Drawing?
        /// The cells.
        package let coarse: Target
        /// The highest value that the colour may keep.
        package let ceiling: Double
        /// Whether the luma sharpens the chroma along the subject's edge.
        package let sharpensChroma: Bool
    }

    // From nothing, or from what is stored. A stored picture's edges repeat outwards.
    case solid(Color, PlaneLayout)
    case gradient(GradientRamp, PlaneLayout)
    case sample(B.Surface, mapping: Mapping, at: Target, shape: FilterShape? = nil)
    /// `source` leads from these pixels to the stored ones.
    case rotated(B.WarpSource, source: Transform)
    /// The same in perspective. Where it is made smaller, each pixel is the mean of several reads, by `Footprint`.
    case projected(B.WarpSource, source: Projection)
    case swirl(Drawing, inside: B.WarpSource, Swirl)
    case dots(DotGrid, colors: B.WarpSource)

    // From several
    case stack([Layer], background: Color, layout: PlaneLayout)
    /// The first plus an amount of its difference to the second.
    case mix(Drawing, with: Drawing, amount: Double)

    // Alpha
    /// `transform` maps the rectangle's units to pixels.
    case rectangleMask(Drawing, by: RectangleMask, transform: Transform)
    case matte(Drawing, by: Coverage, at: Target, isInverted: Bool = false, isPremultiplied: Bool = false)
    case distanceKey(Drawing, DistanceKey)
    case colorDifferenceKey(Keying)
    /// An RGB drawing with another alpha, which is clamped to 0…1. Where its own is below `Bleed.limit`, it takes colour
    /// from its surroundings too.
    case withAlpha(Drawing, B.Plane, Mapping, at: Target, surroundings: Drawing?)
    case showAlpha(Drawing)

    // Colour
    case recolored(Drawing, [ColorOperation])
    /// The same for colour that may exceed its alpha, as a glow does. Such a pixel counts as being as opaque as it is
    /// bright, and keeps its own alpha.
    case recoloredWithGlow(Drawing, [ColorOperation])
    /// `places` maps pixels so that the middle is at 0 and the corners are at a distance of 1.
    case vignette(Drawing, places: Transform, amount: Double)
    /// Adds `amount` × (2 × noise − 1) to the brightness.
    case grain(Drawing, noise: B.Plane, Mapping, at: Target, amount: Double)

    // Only where 4:2:0 is asked for
    /// The pixels within some bounds repeat outwards.
    case extended(Drawing, beyond: PixelRect)
    case subsampled(Drawing, YCbCrMatrix)
    /// An opaque Y′CbCr surface, rotated plane by plane. `source` is as for `rotated`.
    case rotatedPlanes(B.Surface, source: Transform, layout: PlaneLayout)
    /// An opaque Y′CbCr surface through a table that `fitsPlanes`. Luma is looked up for every pixel, and chroma for
    /// every sample of chroma.
    case gradedPlanes(B.Surface, mapping: Mapping, at: Target, ColorTable, amount: Double)
}

extension Drawing {
    /// An RGB drawing with its straight colour changed. It joins the operations that the drawing ends in.
    package func applying(_ operations: [ColorOperation]) -> Drawing {
        guard case .recolored(let inner, let earlier) = self else {
            return operations.isEmpty ? self : .recolored(self, operations)
        }
        let all = earlier.followed(by: operations)
        return all.isEmpty ? inner : .recolored(inner, all)
    }
}

extension Drawing {
    /// How many planes its alpha alone is made from. Nil if that takes its colour, or a warp.
    var planesOfAlpha: Int? {
        switch self {
        case .solid, .rotatedPlanes, .gradedPlanes: 0
        case .gradient, .sample, .withAlpha: 1
        case .matte(let inner, .plane, _, _, _): inner.planesOfAlpha.map { $0 + 1 }
        case .matte(let inner, .ring, _, _, _): inner.planesOfAlpha.map { $0 + 2 }
        case .rectangleMask(let inner, _, _), .recolored(let inner, _), .vignette(let inner, _, _),
            .grain(let inner, _, _, _, _), .extended(let inner, _), .subsampled(let inner, _):
            inner.planesOfAlpha
        case .stack(let layers, _, _):
            layers.reduce(0) { sum, layer in sum.flatMap { sum in layer.drawing.planesOfAlpha.map { sum + $0 } } }
        case .rotated, .projected, .swirl, .dots, .mix, .matte, .distanceKey, .colorDifferenceKey, .showAlpha,
            .recoloredWithGlow:
            nil
        }
    }
}
