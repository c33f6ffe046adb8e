import BipackCore
import BipackEngine
import BipackProject

/// One frame of a project.
public struct RenderedFrame: Sendable {
    /// Counted from 0.
    public let index: Int
    /// Its instant, in seconds.
    public let time: Double
    /// Its pixels.
    public let bitmap: Bitmap
    package let timeline: Timeline

    init(_ index: Int, of timeline: Timeline, picture: Picture) {
        self.timeline = timeline
        self.index = index
        time = timeline.rate.instant(ofFrame: index).double
        bitmap = Bitmap(picture)
    }
}

/// A box of pixels that frames are scaled to fit, keeping their shape.
public struct PixelBox: Hashable, Sendable {
    let size: PixelSize

    /// Each side is clamped to between 1 and 8,192.
    public init(width: Int, height: Int) { size = PixelSize(width.clamped(to: 1...8192), height.clamped(to: 1...8192)) }
}

/// What a project turns out to be once its files are known.
public struct ProjectInfo: Sendable {
    package let timeline: Timeline

    /// Of the canvas, in pixels.
    public var width: Int { timeline.size.width }
    /// Of the canvas, in pixels.
    public var height: Int { timeline.size.height }
    /// Frames a second.
    public var frameRate: Double { timeline.rate.perSecond.double }
    /// Nil if nothing gives it a length, so that only single frames of it can be drawn.
    public var frameCount: Int? { timeline.hasDuration ? timeline.frameCount : nil }
    /// In seconds, or nil as for `frameCount`.
    public var duration: Double? { frameCount.map { timeline.rate.instant(ofFrame: $0).double } }
    /// Whether any layer has sound.
    public var hasAudio: Bool { !timeline.mix.tracks.isEmpty }
    /// What edits of the project need to know of its files.
    public var media: MediaCatalog { MediaCatalog(timeline.media) }
}

extension Project {
    /// Looks at the project and its files without drawing, and throws every problem of both. It also warns of layers
    /// that never show, and of texts that leave the canvas.
    @discardableResult
    public func check(in context: RenderContext = RenderContext()) async throws -> ProjectInfo {
        try await context.perform { environment in
            let timeline = try document.prepare(in: environment).timeline
            timeline.warnOfUnseenLayers(in: environment.resources.warnings)
            return ProjectInfo(timeline: timeline)
        }
    }

    /// The same on the calling thread.
    package func checkAndWait(in context: RenderContext) throws { _ = try document.prepare(in: context.environment()) }

    /// The frame that shows at a time, at the canvas's size or fitted into a box.
    public func frame(at time: MediaTime, fitting box: PixelBox? = nil, in context: RenderContext = RenderContext())
        async throws -> RenderedFrame
    {
        try await context.perform { environment in
            let instant = try time.moment(named: "time")
            let composition = try document.prepare(drawnAt: instant.fromStart ?? .zero, in: environment).fitted(
                into: box?.size)
            let index = try ExportRequest.Selection.frame(at: instant).frames(of: composition.timeline).lowerBound
            return RenderedFrame(
                index, of: composition.timeline,
                picture: try PreviewRenderer(environment).picture(index, of: composition))
        }
    }

    /// The middle frames of `count` equal stretches of the project, which are at most 10,000.
    public func thumbnails(_ count: Int, fitting box: PixelBox, in context: RenderContext = RenderContext())
        async throws
        -> [RenderedFrame]
    {
        try await context.perform { environment in
            let count = try ValueFormat.whole(0...10_000).value(of: JSON(count), named: "count")
            let composition = try document.prepare(in: environment).fitted(into: box.size)
            let renderer = PreviewRenderer(environment)
            return try composition.timeline.frames(spreadEvenly: count).map { index in
                return RenderedFrame(
                    index, of: composition.timeline, picture: try renderer.picture(index, of: composition))
            }
        }
    }
}
