import BipackCore
import BipackDrawing
import BipackKernelInterface

/// An RGB stage whose pixels within some bounds repeat outwards, in place of whatever it has there.
final class ExtendStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let bounds: PixelRect

    init(_ picture: any Stage, beyond bounds: PixelRect) {
        self.picture = picture
        self.bounds = bounds
    }

    func extent(in area: PixelRect) -> Extent? {
        let inside = area.nearest(in: bounds)
        guard let known = picture.extent(in: inside) else { return nil }
        let shown = PixelRect(
            columns: known.shown.columns.extended(from: inside.columns, to: area.columns),
            rows: known.shown.rows.extended(from: inside.rows, to: area.rows))
        return Extent(shown: shown, solid: known.solid.extended(from: inside.columns, to: area.columns))
    }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        extended(picture.alpha(area.nearest(in: bounds), on: scratch), to: area, on: scratch)
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let tile = picture.tile(area.nearest(in: bounds), on: scratch) else { return nil }
        let whole = { self.extended($0, to: area, on: scratch) }
        let alpha = tile.alpha.map { whole($0.full) }
        return Tile(
            layout: layout,
            color: ColorBlocks(whole(tile.color.first), whole(tile.color.second), whole(tile.color.third)),
            alpha: alpha.map { Tile.Alpha(full: $0, chroma: $0) })
    }

    /// - Parameter plane: Of the pixels within the bounds that are nearest to the area.
    private func extended(_ plane: Block<Float>, to area: PixelRect, on scratch: Scratch) -> Block<Float> {
        guard plane.size != area.size else { return plane }
        let known = area.place(of: area.nearest(in: bounds))
        let result = scratch.block(area.size)
        scratch.kernels.copy(plane, into: result.part(known))
        result.repeatEdges(of: known)
        return result
    }
}

extension Range<Int> {
    /// With each end that it shares with one range moved to that of another.
    fileprivate func extended(from inner: Range, to outer: Range) -> Range {
        guard !isEmpty else { return self }
        return Range(
            from: lowerBound == inner.lowerBound ? outer.lowerBound : lowerBound,
            to: upperBound == inner.upperBound ? outer.upperBound : upperBound)
    }
}
