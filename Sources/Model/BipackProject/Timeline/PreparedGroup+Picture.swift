import BipackCore
import BipackPlan

extension PreparedGroup {
    /// The transparent margin around layers that reach beyond a group, in pixels of the output.
    private static let clearMargin = 6.0

    /// Its layers over its background.
    ///
    /// - Parameter mostReach: How far beyond its canvas they are drawn at most, if it hugs them.
    func picture(drawn: PixelSize, mostReach: Size, at context: PlanningContext) -> SourcePicture {
        let inner = plan(at: context)
        let behind = background.map {
            LayerPlan(SourcePicture($0.value(at: context.time), size: canvas, resolution: drawn).source, size: canvas)
        }
        let box = Rect(size: canvas)
        let reached = hugs ? Rect(joining: inner.layers.flatMap(\.placedBounds)) ?? box : box
        guard !box.grown(by: 1e-6).contains(reached) else {
            return SourcePicture(.group(inner.over(behind)), resolution: drawn)
        }
        let margin = Self.clearMargin / min(1, max(context.density, 1e-3))
        let extent = PixelRect(covering: box.union(reached).intersection(box.grown(by: mostReach)).grown(by: margin))
            .rect
        let shift = Transform(move: -extent.origin)
        let wider = GroupPlan(canvas: extent.size, layers: inner.layers.map { $0.moved(by: shift) })
        return SourcePicture(
            LayerPlan(wider.over(behind?.moved(by: shift))).source, covering: extent, around: canvas, resolution: drawn)
    }
}

extension GroupPlan {
    fileprivate func over(_ background: LayerPlan?) -> GroupPlan {
        background.map { GroupPlan(canvas: canvas, layers: [$0, LayerPlan(self)]) } ?? self
    }
}

extension LayerPlan {
    /// On its group's canvas, at each of its places.
    fileprivate var placedBounds: [Rect] {
        guard !projections.isEmpty else { return [transform.bounds(of: bounds)] }
        return projections.map { projection in Rect(around: bounds.corners.map { projection * $0 }) }
    }

    fileprivate func moved(by shift: Transform) -> LayerPlan {
        var layer = self
        layer.transform = projections.isEmpty ? shift * transform : transform
        layer.projections = projections.map { Projection(shift) * $0 }
        return layer
    }
}
