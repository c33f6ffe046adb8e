import BipackCore
import BipackPlan

extension DrawingBuilder {
    /// About this many cells lie along a picture's shorter side, so that a proxy is keyed like its original.
    private static var cellsAcross: Double { 108 }
    /// A deviation in pixels.
    private static var widestUnstoredBlur: Double { 3.6 }

    func keyed(_ input: Input, by key: ColorDifferenceKey, at target: Target) throws -> Drawing<B> {
        var bare = key
        bare.shadows = 0
        let keyer = { (key: ColorDifferenceKey) -> Keyer in { try difference(of: $0, by: key, at: $1) } }
        return try keyed(input, in: key.scope, at: target, by: keyer(key), bare: bare == key ? nil : keyer(bare))
    }

    private func difference(of original: Input, by key: ColorDifferenceKey, at target: Target) throws -> Drawing<B> {
        // The picture is read twice: for the maps, and for the pixels.
        var input = try rereadable(original, at: target)
        // The key knows no colour outside BT.709.
        let forKey = space.isHDR ? toSDR + [.gain(1, limits: 0...limits.upperBound)] : []
        input.make = { [make = input.make] in try make($0).applying(forKey) }
        let cell = max(2, 2 * (input.size.min() / (2 * Self.cellsAcross)).rounded(), input.bounds.size.max() / 2000)
        var coarse = Target(scale: Size(repeating: 1 / cell), area: target.area, layout: .rgb)
        coarse.area = PixelRect(covering: coarse.pixels(of: input.bounds).atLeastOnePixel)
        var fine = Target(scale: 2 * coarse.scale, area: coarse.area.doubled.grown(by: 1), layout: .rgb)
        fine.filter = .box

        let plate = key.plate.map { frame -> Maker in
            let source = SourcePlan(.frame(frame), resolution: self.picture(frame).size)
            return {
                try drawing(of: source, at: $0.inside(Rect(size: input.size), size: source.resolution.size)).applying(
                    forKey)
            }
        }
        let picture = try input.make(target.with(area: target.area.grown(by: Drawing<B>.Keying.margin)))
        // A mark on the screen that was sharpened would no longer match the plate's.
        let sharpensChroma = input.isSubsampled && plate == nil
        let keying = try Drawing<B>.Keying(
            key: key, picture: picture, plate: plate?(target), target: target, quarters: input.make(fine),
            plateQuarters: plate?(fine), coarse: coarse, ceiling: limits.upperBound, sharpensChroma: sharpensChroma)
        return Drawing<B>.colorDifferenceKey(keying).applying(fromSDR)
    }

    /// The picture with its alpha shrunk or grown, and softened.
    func refined(_ input: Input, choke: Double, feather: Double, at target: Target) throws -> Drawing<B> {
        let reach = abs(choke) + Step.blurReach * feather
        let own = target.intermediate(input.bounds, reach: 3 * reach, budget: pixelBudget)
        let surface = try stored(input.make, at: own)
        guard var alpha = surface.alphaPlane else { return try sampled(surface, from: own, at: target) }
        if choke != 0 {
            alpha = try dilate(
                alpha, at: own, by: abs(choke), erodes: choke > 0, within: input.bounds, for: own)
        }
        if feather > 0 {
            alpha = try backend.blurred(alpha, deviation: feather * own.scale)
        }
        // A choke takes back as much of the feather's reach.
        let spread = choke < 0 ? reach / 2 + 1 : feather - choke / Step.blurReach
        return try .withAlpha(
            sampled(surface, from: own, at: target), alpha, target.mapping(to: own), at: target,
            surroundings: spread > 0 ? blurred(surface, from: own, by: max(spread, feather / 2), at: target) : nil)
    }

    /// A narrow blur is not stored, and so is taken only where it is read.
    private func blurred(_ surface: B.Surface, from own: Target, by spread: Double, at target: Target) throws
        -> Drawing<B>
    {
        let deviation = spread * own.scale
        let isNarrow = deviation.max() <= Self.widestUnstoredBlur
        let source = try isNarrow ? surface : surface.map { try backend.blurred($0, deviation: deviation) }
        let shape: FilterShape = isNarrow ? .gaussian(deviation: deviation.max()) : .linear
        return .sample(source, mapping: target.mapping(to: own), at: target, shape: shape)
    }
}
