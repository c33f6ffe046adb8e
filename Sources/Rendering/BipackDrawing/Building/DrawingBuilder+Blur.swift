import BipackCore
import BipackPlan

extension DrawingBuilder {
    /// A blur of at least this many of a source's pixels is taken before the source is scaled, which gives the same.
    private static var leastBlurOfSource: Double { 4 }
    /// How many pixels a blur's deviation keeps where its colours are changed. With fewer, the contour at which a
    /// colour clips would show steps.
    private static var pixelsPerDeviation: Double { 8 }

    func blurred(_ input: Input, by deviation: Double, at target: Target) throws -> Drawing<B> {
        let own = target.intermediate(
            input.bounds, reach: Step.blurReach * deviation, density: target.coarseness, budget: pixelBudget)
        let sharp = try input.make(own)
        if case .sample(let source, let mapping, _, nil) = sharp, source.alphaPlane == nil,
            case let inSource = own.mapped(by: mapping), case let wide = (deviation * inSource.scale).magnitudes,
            wide.min() >= Self.leastBlurOfSource
        {
            let used = mapping.transform.bounds(of: own.area.rect)
            let surface = try source.map { try backend.blurred($0.cropped(to: used), deviation: wide) }
            return .sample(surface, mapping: target.mapping(to: inSource), at: target)
        }
        let surface = try backend.surface(of: sharp, area: own.area).map {
            try backend.blurred($0, deviation: deviation * own.scale)
        }
        return .sample(surface, mapping: target.mapping(to: own), at: target)
    }

    /// A picture that is as smooth as a wide blur leaves it is made with fewer pixels, and enlarged last.
    ///
    /// - Parameter softness: The deviation of that blur.
    func atLowResolution(_ make: Maker, softness: Double, in bounds: Rect, at target: Target) throws -> Drawing<B> {
        let density = Self.pixelsPerDeviation / (softness * target.scale.min())
        guard density > 0, density <= 0.5 else { return try make(target) }
        // The margin is for the filter that enlarges.
        let margin = 4 * softness / Self.pixelsPerDeviation
        var coarse = target.intermediate(
            bounds.grown(by: margin), reach: margin, density: density, budget: pixelBudget)
        coarse.coarseness = target.coarseness * target.scale.x / coarse.scale.x
        return try .sample(stored(make, at: coarse), mapping: target.mapping(to: coarse), at: target)
    }
}
