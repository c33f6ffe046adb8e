import BipackCore

/// One output frame as a plain value: which source frames, which primitives, which numbers.
///
/// Equal plans give equal frames. A renderer sees nothing else of the project.
package struct FramePlan: Hashable, Sendable {
    package var size: PixelSize
    package var background: Color
    /// From the bottom up.
    package var layers: [LayerPlan]

    package init(size: PixelSize, background: Color, layers: [LayerPlan]) {
        self.size = size
        self.background = background
        self.layers = layers
    }

    /// The pictures that a renderer must be given.
    package var sourceFrames: Set<SourceFrame> { Set(layers.flatMap(\.sourceFrames)) }
}

package struct LayerPlan: Hashable, Sendable {
    package enum Content: Hashable, Sendable {
        case solid(Color)
        case frame(SourceFrame)
    }

    package var content: Content
    /// The resolution that the steps work at. The content is stretched to it.
    package var resolution: PixelSize
    package var steps: [Step]
    package var placement: Placement
    package var opacity: Double

    package init(
        content: Content, resolution: PixelSize, steps: [Step] = [], placement: Placement, opacity: Double = 1
    ) {
        self.content = content
        self.resolution = resolution
        self.steps = steps
        self.placement = placement
        self.opacity = opacity
    }

    package var sourceFrames: [SourceFrame] {
        let mattes = steps.compactMap { step -> SourceFrame? in
            if case .matte(let matte) = step { matte.frame } else { nil }
        }
        if case .frame(let frame) = content { return [frame] + mattes }
        return mattes
    }
}

/// One picture of one file.
package struct SourceFrame: Hashable, Sendable {
    package var file: String
    /// Counted from 0, in the order of showing.
    package var index: Int
    /// Whether this is the only picture that its layer will ever show, so that work on it is worth keeping.
    package var isStill: Bool
    package var hasAlpha: Bool

    package init(file: String, index: Int, isStill: Bool = false, hasAlpha: Bool = false) {
        self.file = file
        self.index = index
        self.isStill = isStill
        self.hasAlpha = hasAlpha
    }
}

/// Where a picture lies on the canvas.
package struct Placement: Hashable, Sendable {
    /// The rectangle that the whole picture is stretched to.
    package var frame: Rect
    /// The part of `frame` that shows.
    package var clip: Rect

    package init(frame: Rect, clip: Rect? = nil) {
        self.frame = frame
        self.clip = clip ?? frame
    }
}
