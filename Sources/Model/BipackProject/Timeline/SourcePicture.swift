import BipackCore
import BipackPlan

/// What a layer shows in one frame, and how far that reaches beyond the layer's own box.
struct SourcePicture {
    /// A painting is drawn straight onto the output, so its resolution serves only its mask and its keys.
    private static let longestPaintedSide = 8192

    let source: SourcePlan
    /// In the box's units.
    var reach = 0.0

    init(_ content: SourcePlan.Content, resolution: PixelSize) {
        let longest = if case .painting = content { Self.longestPaintedSide } else { Int.max }
        source = SourcePlan(
            content, resolution: PixelSize(min(resolution.width, longest), min(resolution.height, longest)))
    }

    init(_ paint: PreparedPaint, size: Size, resolution: PixelSize) {
        let box = Rect(size: size)
        if case .color(let color) = paint {
            self.init(.solid(color), resolution: resolution)
        } else {
            let coat = Painting.Coat(paint.paint(over: box), .everywhere)
            self.init(.painting(Painting(in: box, coats: [coat])), resolution: resolution)
        }
    }

    /// - Parameter extent: What `inner` covers, from the corner of the box. Its edges must be transparent, since they
    ///   are repeated outwards.
    init(_ inner: SourcePlan, covering extent: Rect, around box: Size, resolution: PixelSize) {
        var layer = LayerPlan(inner, size: extent.size)
        layer.transform = Transform(move: extent.origin)
        self.init(.group(GroupPlan(canvas: box, layers: [layer])), resolution: resolution)
        reach = max(0, (-extent.origin).max(), (extent.end - box).max())
    }
}
