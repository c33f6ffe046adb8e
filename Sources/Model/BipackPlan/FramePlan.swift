import BipackCore

/// One output frame as a plain value: which source frames, which primitives, which numbers.
///
/// Equal plans give equal frames. A renderer sees nothing else of the project.
package struct FramePlan: Hashable, Encodable, Sendable {
    /// In pixels. The group's canvas is stretched over it.
    package var size: PixelSize
    /// Of the output.
    package var color: ColorDescription
    /// What the layers are drawn and blended in. An HDR one is tone-mapped for an SDR output.
    package var workingSpace: ColorSpace
    package var root: GroupPlan

    /// - Parameter workingSpace: Nil is the output's.
    package init(size: PixelSize, color: ColorDescription = .sdr, workingSpace: ColorSpace? = nil, root: GroupPlan) {
        self.size = size
        self.color = color
        self.workingSpace = workingSpace ?? color.space
        self.root = root
    }

    /// The pictures that a renderer must be given.
    package var sourceFrames: Set<SourceFrame> { Set(root.layers.flatMap(\.sourceFrames)) }

    /// Whether something in it has finer steps than the output.
    package func isDithered(with pictures: [SourceFrame: Picture]) -> Bool {
        guard color.bitDepth > 10 || !root.layers.contains(where: \.showsGradient) else { return true }
        return color.bitDepth == 8
            && (workingSpace.isHDR || sourceFrames.contains { pictures[$0]?.format.bitDepth ?? 8 > 8 })
    }
}

/// Layers over a background.
package struct GroupPlan: Hashable, Encodable, Sendable {
    package var canvas: Size
    package var background: Color
    /// From the bottom up.
    package var layers: [LayerPlan]

    package init(canvas: Size, background: Color = .transparent, layers: [LayerPlan]) {
        self.canvas = canvas
        self.background = background
        self.layers = layers
    }
}

/// One picture of one source.
package struct SourceFrame: Hashable, Encodable, Sendable {
    package enum Source: Hashable, Encodable, Sendable {
        case file(String)
        /// One of a run of numbered pictures, and the size that all of them must have.
        case numbered(String, size: PixelSize)
        case text(TextBlock)
        /// Subtitles in ASS or SSA.
        case script(ScriptFrame)
        /// What a user's own code draws.
        case custom(CustomCall)
    }

    package var source: Source
    /// Counted from 0, in the order of showing.
    package var index: Int
    /// The pixels to draw it with, if it has none of its own, or if it is a still that has far more than it needs.
    package var drawnSize: PixelSize?
    /// Whether its source has no other picture, so that work on it is worth keeping.
    package var isStill: Bool
    /// If it is false, the layers that this picture covers are not drawn.
    package var hasAlpha: Bool
    /// Whether the frames before it will be wanted next.
    package var isReversed = false

    package init(
        _ source: Source, index: Int = 0, drawnSize: PixelSize? = nil, isStill: Bool = false, hasAlpha: Bool
    ) {
        self.source = source
        self.index = index
        self.drawnSize = drawnSize
        self.isStill = isStill
        self.hasAlpha = hasAlpha
    }
}
