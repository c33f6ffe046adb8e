import BipackCore
import BipackPlan

extension DrawingBuilder {
    /// Only the upper picture is drawn in RGB, so what lies below keeps its planes.
    func wrapped(_ wrap: LightWrap, over input: Input, at target: Target) throws -> Drawing<B> {
        // Both pictures are read twice. The margin lets the blur find its pixels in what is stored.
        let reach = Step.blurReach * wrap.radius + 4 / target.scale.min()
        let below = try storing(input, reach: reach, at: target)
        let own = target.with(layout: .rgb).intermediate(input.bounds, reach: reach, budget: pixelBudget)
        let above = try stored({ try drawing(of: wrap.group, at: $0) }, at: own)
        var picture = try sampled(above, from: own, at: target)
        if let alpha = above.alphaPlane {
            let uncovered = Input(size: input.size) {
                try .matte(below.make($0), by: .plane(alpha, $0.mapping(to: own)), at: $0, isInverted: true)
            }
            let near = target.intermediate(input.bounds, reach: reach, budget: pixelBudget)
            let light = try stored(uncovered.make, at: near).map {
                try backend.blurred($0, deviation: wrap.radius * near.scale)
            }
            picture = try inRGB(at: target, within: input.bounds) { place in
                let lit = try screened(
                    opaque(sampled(above, from: own, at: place), at: place),
                    with: sampled(light, from: near, at: place), amount: wrap.amount, at: place)
                return .matte(lit, by: .plane(alpha, place.mapping(to: own)), at: place)
            }
        }
        let layers = try [
            Drawing<B>.Layer(below.make(target), area: target.area),
            Drawing<B>.Layer(picture, area: target.area, opacity: wrap.opacity, blendMode: wrap.blendMode),
        ]
        guard wrap.blendMode.needsRGB else { return .stack(layers, background: .transparent, layout: target.layout) }
        return blended(layers, on: .transparent, at: target)
    }

    private func screened(_ picture: Drawing<B>, with light: Drawing<B>, amount: Double, at target: Target)
        -> Drawing<B>
    {
        let layers = [
            Drawing<B>.Layer(picture, area: target.area),
            Drawing<B>.Layer(light, area: target.area, opacity: amount, blendMode: .screen),
        ]
        return blended(layers, on: .transparent, at: target)
    }

    /// The straight colour of an RGB drawing, with an alpha of 1.
    private func opaque(_ drawing: Drawing<B>, at target: Target) throws -> Drawing<B> {
        let white = Drawing<B>.solid(.white, .rgb)
        let one = try backend.alpha(of: white, area: PixelRect(size: PixelSize(1, 1)))
        return .withAlpha(drawing, one, .identity, at: target, surroundings: nil)
    }
}
