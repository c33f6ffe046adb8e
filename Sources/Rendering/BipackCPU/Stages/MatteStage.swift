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

    let layout: Layout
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

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let values = readMatte(layout == .rgb ? area : area.withColumnAtLeft, on: bench)
        bench.kernels.remap(values, gain: isInverted ? -1 : 1, offset: isInverted ? 1 : 0)
        // Premultiplied colour can glow where the matte is black, so it is never skipped.
        guard isPremultiplied || !bench.isClear(values), var tile = picture.tile(area, on: bench) else { return nil }

        let factors =
            layout == .rgb
            ? Tile.Alpha(full: values, chroma: values)
            : Tile.Alpha(full: values.withoutFirstColumn, chroma: bench.halved(values))
        if !isPremultiplied {
            tile.multiplyColor(by: factors, on: bench)
        }
        tile.multiplyAlpha(by: factors, on: bench)
        return tile
    }

    private func readMatte(_ area: PixelRect, on bench: Workbench) -> Block<Float> {
        switch matte {
        case .plane(let sampler):
            return sampler.read(area, on: bench)
        case .color(let stage, let weights):
            guard let tile = stage.tile(area, on: bench) else { return bench.block(area.size, filledWith: 0) }
            let result = bench.block(area.size)
            bench.kernels.weigh(tile.color, by: weights, into: result)
            return result
        case .ring(let outer, let inner):
            let values = outer.read(area, on: bench)
            bench.kernels.mix(values, kept: 1, with: inner.read(area, on: bench), added: -1)
            return values
        case .alpha(let stage):
            let tile = stage.tile(area, on: bench)
            return tile?.alpha?.full ?? bench.block(area.size, filledWith: tile == nil ? 0 : 1)
        }
    }
}
