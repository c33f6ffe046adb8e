import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A stage with its alpha multiplied by a matte. It works on the planes as they are, in either layout.
final class MatteStage: Stage {
    enum Source {
        case plane(PlaneSampler)
        /// A weighted sum of an RGB stage's colour.
        case color(of: any Stage, Weights)
        case alpha(of: any Stage)
        case ring(outer: PlaneSampler, inner: PlaneSampler)
    }

    let layout: PlaneLayout
    private let picture: any Stage
    private let matte: Source
    private let isInverted: Bool
    private let isPremultiplied: Bool

    init(_ picture: any Stage, matte: Source, isInverted: Bool, isPremultiplied: Bool) {
        layout = picture.layout
        self.picture = picture
        self.matte = matte
        self.isInverted = isInverted
        self.isPremultiplied = isPremultiplied
    }

    func extent(in area: PixelRect) -> Extent? {
        let kept = extentOfMatte(in: area)
        guard kept != nil || isPremultiplied, let known = picture.extent(in: area) else { return nil }
        guard isPremultiplied else { return kept.flatMap(known.intersection) }
        return Extent(shown: known.shown, solid: known.solid.clamped(to: kept?.solid ?? 0..<0))
    }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        let values = factors(area, on: scratch)
        if picture.extent(in: area)?.fills(area) != true {
            scratch.kernels.multiply(values, by: picture.alpha(area, on: scratch))
        }
        return values
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard extentOfMatte(in: area)?.fills(area) != true else { return picture.tile(area, on: scratch) }
        let values = factors(layout == .rgb ? area : area.withColumnAtLeft, on: scratch)
        // Premultiplied colour can glow where the matte is black, so it is never skipped.
        guard isPremultiplied || !scratch.isClear(values), var tile = picture.tile(area, on: scratch) else {
            return nil
        }

        let factors =
            layout == .rgb
            ? Tile.Alpha(full: values, chroma: values)
            : Tile.Alpha(full: values.withoutFirstColumn, chroma: scratch.halved(values))
        if !isPremultiplied {
            tile.multiplyColor(by: factors, on: scratch)
        }
        tile.multiplyAlpha(by: factors, on: scratch)
        return tile
    }

    private func extentOfMatte(in area: PixelRect) -> Extent? {
        let read = layout == .rgb ? area : area.withColumnAtLeft
        let known: Extent? =
            switch matte {
            case .plane(let sampler): sampler.extent(in: read)
            case .color(let stage, _): stage.extent(in: read)?.translucent
            case .alpha(let stage): stage.extent(in: read)
            case .ring(let outer, let inner): outer.extent(in: read)?.subtracting(inner.extent(in: read))
            }
        let kept = isInverted ? Extent(read, isOpaque: true).subtracting(known) : known
        return layout == .rgb ? kept : kept?.subsampled(in: area)
    }

    private func factors(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        let values = readMatte(area, on: scratch)
        scratch.kernels.remap(values, gain: isInverted ? -1 : 1, offset: isInverted ? 1 : 0)
        return values
    }

    private func readMatte(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        switch matte {
        case .plane(let sampler):
            return sampler.read(area, on: scratch)
        case .color(let stage, let weights):
            guard let tile = stage.tile(area, on: scratch) else { return scratch.block(area.size, filledWith: 0) }
            let result = scratch.block(area.size)
            scratch.kernels.weightedSum(tile.color, by: weights, into: result)
            return result
        case .ring(let outer, let inner):
            let values = outer.read(area, on: scratch)
            scratch.kernels.mix(values, kept: 1, with: inner.read(area, on: scratch), added: -1)
            return values
        case .alpha(let stage):
            return stage.alpha(area, on: scratch)
        }
    }
}
