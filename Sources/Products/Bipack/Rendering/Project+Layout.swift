import BipackCore
import BipackEngine
import BipackProject

/// Where and when the layers of a project land.
public struct ProjectLayout: Sendable {
    /// An upright rectangle on the project's canvas, in pixels.
    public struct Box: Hashable, Sendable {
        /// Its top left corner, and its size.
        public let left, top, width, height: Double
    }

    /// One enabled layer.
    public struct Entry: Hashable, Sendable {
        /// Where it is written, such as `layers[2].layers[0]`. The copies that `each` makes share theirs.
        public let path: String
        /// Nil if it has none.
        public let id: String?
        /// As the project file names it, such as `text`.
        public let type: String
        /// In the project's seconds.
        public let start, end: Double
        /// What holds its picture at the time that was asked for. Nil if it has none then.
        public let box: Box?
        /// Of a text, after any shrinking and before any `scale`.
        public let fontSize: Double?
    }

    /// The project's size, rate and length.
    public let info: ProjectInfo
    /// In the order of the file, each group before its layers.
    public let layers: [Entry]

    init(_ timeline: Timeline, frame: Int) {
        let placements = Dictionary(grouping: timeline.placements(inFrame: frame), by: \.path)
        info = ProjectInfo(timeline: timeline)
        layers = timeline.overview.layers.map { layer in
            let own = placements[layer.path]
            let box = own.map { Rect(around: $0.flatMap(\.corners)).withoutRoundingError }
            return Entry(
                path: layer.path.withoutCopyNumbers, id: layer.id, type: layer.kind.rawValue,
                start: layer.shown.lowerBound.double, end: layer.shown.upperBound.double,
                box: box.map { Box(left: $0.origin.x, top: $0.origin.y, width: $0.size.x, height: $0.size.y) },
                fontSize: own?[0].fontSize ?? timeline.overview.fontSizes[layer.path])
        }
    }
}

extension Project {
    /// Where its layers lie at a time, and when each shows. It plans the frame as an export does, and draws nothing.
    public func layout(at time: MediaTime = 0, in context: RenderContext = RenderContext()) async throws
        -> ProjectLayout
    {
        try await context.perform { environment in
            let instant = try time.moment(named: "time")
            let timeline = try document.prepare(drawnAt: instant.fromStart ?? .zero, in: environment).timeline
            return ProjectLayout(
                timeline, frame: try ExportRequest.Selection.frame(at: instant).frames(of: timeline).lowerBound)
        }
    }
}
