import BipackCore
import BipackDrawing
import BipackKernelInterface

/// An RGB stage with another alpha. Where it has little of its own, it takes colour from its surroundings.
final class NewAlphaStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let newAlpha: PlaneSampler
    private let surroundings: (any Stage)?

    init(_ picture: any Stage, alpha: PlaneSampler, surroundings: (any Stage)?) {
        self.picture = picture
        newAlpha = alpha
        self.surroundings = surroundings
    }

    func extent(in area: PixelRect) -> Extent? { newAlpha.extent(in: area) }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        let values = newAlpha.read(area, on: scratch)
        scratch.kernels.remap(values, gain: 1, offset: 0)
        return values
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let extent = extent(in: area) else { return nil }
        var tile = picture.tile(area, on: scratch) ?? Tile(.transparent, layout: layout, size: area.size, on: scratch)
        guard tile.alpha != nil || !extent.fills(area) else { return tile }
        tile.addAlpha(on: scratch)
        guard let old = tile.alpha?.full else { return nil }
        let new = alpha(area, on: scratch)
        if let surroundings {
            bleed(surroundings, into: tile, at: area, old: old, new: new, on: scratch)
        }
        scratch.kernels.remultiply(tile.color, from: old, to: new)
        return Tile(layout: layout, color: tile.color, alpha: Tile.Alpha(full: new, chroma: new))
    }

    /// The surroundings are drawn only in the columns where a pixel with little alpha of its own is to show.
    private func bleed(
        _ surroundings: any Stage, into tile: Tile, at area: PixelRect, old: Block<Float>, new: Block<Float>,
        on scratch: Scratch
    ) {
        let isNeeded = { (left: Int) in
            let step = PixelRect(columns: left..<min(left + Extent.step, old.width), rows: 0..<old.height)
            return !scratch.kernels.isNear(old.part(step), to: 1, within: 1 - Bleed.limit)
                && !scratch.isClear(new.part(step))
        }
        var left = 0
        while let start = stride(from: left, to: old.width, by: Extent.step).first(where: isNeeded) {
            left =
                stride(from: start + Extent.step, to: old.width, by: Extent.step).first { !isNeeded($0) } ?? old.width
            let run = PixelRect(columns: area.x + start..<area.x + left, rows: area.rows)
            guard var around = surroundings.tile(run, on: scratch) else { continue }
            around.addAlpha(on: scratch)
            let own = tile.part(run.relative(to: area))
            let alpha = old.part(run.relative(to: area))
            scratch.kernels.bleed(around.color.first, into: own.color.first, alpha: alpha)
            scratch.kernels.bleed(around.color.second, into: own.color.second, alpha: alpha)
            scratch.kernels.bleed(around.color.third, into: own.color.third, alpha: alpha)
            around.alpha.map { scratch.kernels.bleed($0.full, into: alpha, alpha: alpha) }
        }
    }
}
