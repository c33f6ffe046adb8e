import BipackCore
import BipackEffects

/// Where a layer's picture is in one frame.
package struct Placement: Sendable {
    package let path: String
    /// In the project's canvas: clockwise from the picture's own top left.
    package let corners: [Point]
    package let pivot: Point
    /// The value of `position` that puts the layer here.
    package let position: Point
    /// From the canvas of its group to the project's, and the size of the former. Nil within a group in perspective.
    package let parent: Transform?
    package let canvas: Size
    /// Of a text, after any shrinking.
    package let fontSize: Double?
    /// From its source to the project's canvas. Its crop and its masks are given on the source.
    package let fromSource: Projection
    /// The source's own size and, for a line or a path, where its coordinates put it.
    package let source: Rect
}

extension Timeline {
    /// From the bottom up, each group before its layers. An adjustment layer is among them if it has points.
    package func placements(inFrame frame: Int) -> [Placement] {
        let context = PlanningContext(frame: frame, time: rate.instant(ofFrame: frame), density: 1)
        return root.placements(at: context, parent: Projection(.identity))
    }
}

extension PreparedGroup {
    fileprivate func placements(at context: PlanningContext, parent: Projection) -> [Placement] {
        layers.filter { $0.frames.contains(context.frame) }.flatMap { layer -> [Placement] in
            if case .adjustment = layer.content {
                return layer.hasPointsOnCanvas ? [placement(over: layer, parent: parent)] : []
            }
            guard let own = placement(of: layer, at: context, parent: parent) else { return [] }
            guard case .group(let inner) = layer.content else { return [own] }
            return [own] + inner.placements(at: context, parent: own.fromSource)
        }
    }

    private func placement(of layer: PreparedLayer, at context: PlanningContext, parent: Projection) -> Placement? {
        guard let (natural, geometry) = layer.geometry(frame: context.frame, time: context.time) else { return nil }
        let placing = layer.framing.placing
        let toCanvas = parent * geometry.projection
        return Placement(
            path: layer.framing.path, corners: toCanvas.corners(of: geometry.size),
            pivot: toCanvas * (placing.anchor * geometry.size),
            position: placing.position(of: geometry.subject, at: context.time), parent: parent.transform,
            canvas: canvas,
            fontSize: layer.textMetrics(frame: context.frame, time: context.time)?.fontSize,
            fromSource: parent * geometry.ofSource(natural),
            source: Rect(origin: layer.figureBox(at: context.time)?.origin ?? .zero, size: natural))
    }

    private func placement(over adjustment: PreparedLayer, parent: Projection) -> Placement {
        Placement(
            path: adjustment.framing.path, corners: parent.corners(of: canvas), pivot: parent * (canvas / 2),
            position: canvas / 2, parent: parent.transform, canvas: canvas, fontSize: nil, fromSource: parent,
            source: Rect(size: canvas))
    }
}

extension Framing.Geometry {
    /// From the layer's source, of its own size, to the canvas.
    func ofSource(_ natural: Size) -> Projection {
        projection * Projection(Transform(scale: sourceRect.size / natural, move: fitted.origin + sourceRect.origin))
    }
}

extension PreparedLayer {
    /// Those of a mask, or the centre of a zoom.
    fileprivate var hasPointsOnCanvas: Bool {
        framing.mask != nil
            || effects.contains { $0.effect is Magnify }
    }
}
