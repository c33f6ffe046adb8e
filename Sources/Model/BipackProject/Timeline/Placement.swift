import BipackCore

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
}

extension Timeline {
    /// From the bottom up, each group before its layers.
    package func placements(inFrame frame: Int) -> [Placement] {
        root.placements(frame: frame, time: rate.instant(ofFrame: frame), parent: Projection(.identity))
    }
}

extension PreparedGroup {
    fileprivate func placements(frame: Int, time: Rational, parent: Projection) -> [Placement] {
        layers.filter { $0.frames.contains(frame) }.flatMap { layer -> [Placement] in
            guard let (natural, geometry) = layer.geometry(frame: frame, time: time) else { return [] }
            let placing = layer.framing.placing
            let toCanvas = parent * geometry.projection
            let own = Placement(
                path: layer.framing.path, corners: toCanvas.corners(of: geometry.size),
                pivot: toCanvas * (placing.anchor * geometry.size),
                position: placing.position(of: geometry.subject, at: time), parent: parent.transform, canvas: canvas,
                fontSize: layer.textMetrics(frame: frame, time: time)?.fontSize)
            guard case .group(let inner) = layer.content else { return [own] }
            return [own] + inner.placements(frame: frame, time: time, parent: parent * geometry.ofSource(natural))
        }
    }
}

extension Framing.Geometry {
    /// From the layer's source, of its own size, to the canvas.
    func ofSource(_ natural: Size) -> Projection {
        projection * Projection(Transform(scale: sourceRect.size / natural, move: fitted.origin + sourceRect.origin))
    }
}
