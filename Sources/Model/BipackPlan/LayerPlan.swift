import BipackCore

/// One layer of a frame. Its source is laid into a picture of its own, which goes through the steps and is then
/// placed in its group.
package struct LayerPlan: Hashable, Encodable, Sendable {
    /// Which parts of the layer stay the same from frame to frame. It tells a renderer what is worth caching.
    package enum StaticParts: Int, Hashable, Encodable, Sendable {
        case nothing
        /// All but the transform and the opacity.
        case picture
        /// All but the opacity.
        case pictureAndPlace
    }

    package var source: SourcePlan
    /// Of the layer's own picture. The steps' lengths are in its units.
    package var size: Size
    /// Where the whole source lies in that picture. A negative width or height mirrors it.
    package var sourceRect: Rect
    /// How far the source shows beyond the picture's sides, as a shape's stroke does.
    package var overhang = 0.0
    package var steps: [Step] = []
    /// From the layer's own picture to its group's canvas.
    package var transform = Transform.identity
    /// If there are any, they stand in for the transform. One is a perspective. Several are the layer's places at even
    /// steps while the shutter is open, and it is blurred along them.
    package var projections: [Projection] = []
    package var opacity = 1.0
    package var blendMode = BlendMode.normal
    package var staticParts = StaticParts.nothing

    /// A source that fills a picture of `size` at the top left of the canvas.
    package init(_ source: SourcePlan, size: Size) {
        self.source = source
        self.size = size
        sourceRect = Rect(size: size)
    }

    /// A group as a layer that covers a canvas like its own.
    package init(_ group: GroupPlan) {
        self.init(SourcePlan(.group(group), resolution: PixelSize(covering: group.canvas)), size: group.canvas)
    }

    /// What the picture covers after its steps, in its own units. Shadows and outlines make it grow.
    package var bounds: Rect { steps.reduce(Rect(size: size).grown(by: overhang)) { $1.bounds(ofPictureIn: $0) } }

    /// Whether its own picture is opaque all over.
    package var isOpaque: Bool {
        let isSourceOpaque =
            switch source.content {
            case .solid(let color): color.isOpaque
            case .frame(let frame): !frame.hasAlpha
            case .painting(let painting): painting.isOpaque
            case .group(let group): group.background.isOpaque
            }
        return isSourceOpaque && (source.steps + steps).allSatisfy(\.staysOpaque)
    }

    package var sourceFrames: [SourceFrame] { source.frames + steps.flatMap(\.sourceFrames) }

    var showsGradient: Bool {
        let isInSource =
            switch source.content {
            case .solid, .frame: false
            case .painting(let painting):
                painting.coats.contains { if case .gradient = $0.paint { true } else { false } }
            case .group(let group): group.layers.contains(where: \.showsGradient)
            }
        return isInSource || steps.lazy.flatMap(\.layers).contains(where: \.showsGradient)
    }
}

/// What a layer shows, and what is done to it in its own pixels before it is resampled.
package struct SourcePlan: Hashable, Encodable, Sendable {
    package enum Content: Hashable, Encodable, Sendable {
        case solid(Color)
        case frame(SourceFrame)
        case painting(Painting)
        case group(GroupPlan)
    }

    package var content: Content
    /// The pixels that the steps work on, and the units of their lengths. The content is stretched to it.
    package var resolution: PixelSize
    package var steps: [Step]
    /// The part that is used, in shares of the whole. Nothing outside it bleeds into the picture.
    package var crop = Rect(size: .one)
    /// False for a matte, whose values are no colours and are taken as they are stored.
    package var convertsColor = true
    /// In stops, for an HDR frame before its tone map. The builder moves it here from the steps.
    package var exposure = 0.0

    package init(_ content: Content, resolution: PixelSize, steps: [Step] = []) {
        self.content = content
        self.resolution = resolution
        self.steps = steps
    }

    package var frames: [SourceFrame] {
        let own: [SourceFrame] =
            switch content {
            case .solid: []
            case .frame(let frame): [frame]
            case .painting(let painting): painting.frames
            case .group(let group): group.layers.flatMap(\.sourceFrames)
            }
        return own + steps.flatMap(\.sourceFrames)
    }
}

/// How a layer's colour meets what is below it, by the W3C compositing formulas.
package enum BlendMode: String, CaseIterable, Encodable, Sendable {
    case normal, multiply, screen, overlay, darken, lighten, difference, softLight, add
    /// Adds premultiplied colour and alpha. It joins the two sides of a transition with no seam. A project cannot
    /// choose it.
    case plus
}
