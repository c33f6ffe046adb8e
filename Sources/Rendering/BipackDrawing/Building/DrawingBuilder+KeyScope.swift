import BipackCore
import BipackPlan

/// The parts of a picture that a key drops or spares whatever their colour.
extension DrawingBuilder {
    typealias Keyer = (Input, Target) throws -> Drawing<B>

    /// About this many cells lie along a picture's shorter side when its surround is found.
    private static var surroundCellsAcross: Double { 216 }

    /// - Parameters:
    ///   - bare: The key without what it keeps of shadows, if it keeps any. A shadow would join a stand to the subject.
    func keyed(_ original: Input, in scope: KeyScope, at target: Target, by key: Keyer, bare: Keyer? = nil) throws
        -> Drawing<B>
    {
        guard scope != KeyScope() else { return try key(original, target) }
        let input = try rereadable(original, at: target)
        var result =
            try scope.removesSurround
            ? withoutSurround(input, at: target, by: key, bare: bare) : key(input, target)
        if let holdout = scope.holdout {
            let inside = try coverage(of: holdout, over: input.size, at: target)
            let spared = try Drawing<B>.matte(
                input.make(target), by: inside, at: target, isInverted: holdout.isInverted)
            let rest = Drawing<B>.matte(result, by: inside, at: target, isInverted: !holdout.isInverted)
            let layers = [
                Drawing<B>.Layer(rest, area: target.area),
                Drawing<B>.Layer(spared, area: target.area, blendMode: .plus),
            ]
            result = .stack(layers, background: .transparent, layout: target.layout)
        }
        return result
    }

    /// The same picture, stored first if it is costly to make.
    func rereadable(_ input: Input, at target: Target) throws -> Input {
        guard !input.isCheapToRedraw else { return input }
        var stored = try storing(input, reach: input.bounds.size.max(), at: target)
        stored.isCheapToRedraw = true
        return stored
    }

    private func withoutSurround(_ input: Input, at target: Target, by key: Keyer, bare: Keyer?) throws -> Drawing<B> {
        let own = target.intermediate(input.bounds, reach: input.bounds.size.max(), budget: pixelBudget)
        let surface = try backend.surface(of: bare?(input, own) ?? key(input, own), area: own.area)
        let keyed = try bare == nil ? sampled(surface, from: own, at: target) : key(input, target)

        let cell = max(1, input.size.min() / Self.surroundCellsAcross, input.bounds.size.max() / 600)
        let size = PixelSize(covering: input.bounds.size / cell)
        let scale = size.size / input.bounds.size
        var coarse = Target(
            scale: scale, offset: -input.bounds.origin * scale, area: PixelRect(size: size), layout: .rgb)
        coarse.filter = .box
        let cells = { (drawing: Drawing<B>) in try backend.picture(of: drawing, size: size, format: .rgba) }
        let surround = try Surround(
            original: cells(input.make(coarse)),
            keyed: cells(.sample(surface, mapping: coarse.mapping(to: own), at: coarse, shape: .box)))
        guard let matte = surround?.matte() else { return keyed }
        return try .matte(keyed, by: .plane(backend.plane(0, of: matte), target.mapping(to: coarse)), at: target)
    }
}
