import BipackCore
import BipackPlan

/// What the builder must know of each primitive to choose its pixels.
extension Step {
    /// How far from a pixel it reads, or nil if that is not worked out. Only `mix` and `overlay` use this, to store enough of its
    /// input. A step gets the neighbours that it needs itself, through `Target.intermediate`.
    var reach: Double? {
        switch self {
        case .matte, .mask, .rectangleMask, .distanceKey, .showAlpha, .exposure, .matrix, .table, .vignette,
            .layerMatte, .grain, .pad:
            0
        case .blur(let deviation): Self.blurReach * deviation
        case .colorDifferenceKey, .refineEdge, .pixelate, .mix, .overlay, .reframe, .swirl, .dots, .shadow, .outline,
            .lightWrap, .custom, .shader:
            nil
        }
    }

    /// What becomes of an `Input`'s softness. A change of colour that is steep somewhere makes edges as much sharper.
    func softness(after earlier: Double) -> Double {
        switch self {
        case .blur(let deviation): max(earlier, deviation)
        case .vignette: earlier
        case .exposure(let stops): earlier / max(1, Self.gain(ofExposure: stops))
        case .matrix(let matrix, _):
            earlier / [matrix.first, matrix.second, matrix.third].reduce(1) { max($0, $1.magnitudes.sum()) }
        case .table(let table, _): earlier > 0 ? earlier / max(1, table.steepness) : 0
        case .matte, .mask, .rectangleMask, .distanceKey, .colorDifferenceKey, .refineEdge, .showAlpha, .pixelate, .mix,
            .overlay, .lightWrap, .layerMatte, .grain, .pad,
            .reframe, .swirl, .dots, .shadow, .outline, .custom, .shader:
            0
        }
    }

    /// Whether it is a matte or a polygon mask. A source with only such steps can stay in 4:2:0, and is cheap to
    /// redraw.
    var isCoverage: Bool {
        switch self {
        case .matte, .mask: true
        case .rectangleMask, .distanceKey, .colorDifferenceKey, .refineEdge, .showAlpha, .exposure, .matrix, .table,
            .vignette,
            .layerMatte, .overlay, .lightWrap, .grain, .pad, .blur, .pixelate, .mix, .reframe, .swirl, .dots, .shadow,
            .outline,
            .custom, .shader:
            false
        }
    }

    /// Whether it gives the same picture if an exposure comes before it or after it.
    var commutesWithExposure: Bool {
        switch self {
        case .matte, .mask, .rectangleMask, .refineEdge, .vignette, .blur, .pixelate, .reframe, .swirl, .dots,
            .layerMatte, .pad:
            true
        case .mix(let steps, _): steps.allSatisfy(\.commutesWithExposure)
        case .overlay, .lightWrap, .grain, .distanceKey, .colorDifferenceKey, .showAlpha, .exposure, .matrix, .table,
            .shadow,
            .outline, .custom,
            .shader:
            false
        }
    }

    /// Whether it cannot work on the planes of 4:2:0.
    var needsRGB: Bool {
        switch self {
        case .distanceKey, .colorDifferenceKey, .refineEdge, .showAlpha, .exposure, .matrix, .table, .pixelate, .swirl,
            .dots,
            .custom, .shader:
            true
        case .overlay(_, let layering, _): layering == .screen
        case .lightWrap(let wrap): wrap.blendMode.needsRGB
        case .matte, .layerMatte, .mask, .rectangleMask, .vignette, .grain, .blur, .mix, .reframe, .pad, .shadow,
            .outline:
            false
        }
    }

    /// Whether it, or a step inside it, needs RGB.
    var mayNeedRGB: Bool {
        switch self {
        case .mix(let steps, _): steps.contains(where: \.mayNeedRGB)
        case .overlay(let steps, _, _): needsRGB || steps.contains(where: \.mayNeedRGB)
        case .matte, .layerMatte, .grain, .pad, .mask, .rectangleMask, .distanceKey, .colorDifferenceKey, .refineEdge,
            .showAlpha, .exposure,
            .matrix, .table,
            .vignette, .blur, .pixelate, .reframe, .swirl, .dots, .shadow, .outline, .lightWrap, .custom, .shader:
            needsRGB
        }
    }
}
