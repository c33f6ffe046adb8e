import BipackPlan

/// What the builder must know of each primitive to choose its pixels.
extension Step {
    /// How far from a pixel it reads, or nil if that may be anywhere.
    var reach: Double? {
        switch self {
        case .matte, .mask, .rectangleMask, .distanceKey, .showAlpha, .matrix, .table, .vignette: 0
        case .blur(let deviation): Self.blurReach * deviation
        case .differenceKey, .refineEdge, .pixelate, .mix, .reframe, .swirl, .dots, .shadow, .outline, .custom, .shader:
            nil
        }
    }

    /// Whether it only multiplies the picture by a coverage.
    var isCoverage: Bool {
        switch self {
        case .matte, .mask: true
        case .rectangleMask, .distanceKey, .differenceKey, .refineEdge, .showAlpha, .matrix, .table, .vignette, .blur,
            .pixelate, .mix,
            .reframe, .swirl, .dots, .shadow, .outline, .custom, .shader:
            false
        }
    }

    /// Whether it cannot work on the planes of 4:2:0.
    var needsRGB: Bool {
        switch self {
        case .distanceKey, .differenceKey, .refineEdge, .showAlpha, .matrix, .table, .pixelate, .swirl, .dots, .custom,
            .shader:
            true
        case .matte, .mask, .rectangleMask, .vignette, .blur, .mix, .reframe, .shadow, .outline: false
        }
    }

    /// Whether it, or a step inside it, needs RGB.
    var mayNeedRGB: Bool {
        guard case .mix(let steps, _) = self else { return needsRGB }
        return steps.contains(where: \.mayNeedRGB)
    }
}
