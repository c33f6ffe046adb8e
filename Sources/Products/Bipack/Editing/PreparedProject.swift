import BipackCore
import BipackEngine
import BipackProject

/// A project with its files known and all its times worked out. It answers questions at once, and draws nothing.
public struct PreparedProject: Sendable {
    /// When one enabled layer plays.
    public struct Timing: Hashable, Sendable {
        /// By its places.
        public let address: LayerAddress
        /// Nil if it has none.
        public let id: String?
        /// As the project file names it, such as `video`.
        public let type: String
        /// In the project's seconds. It is empty for a layer that never shows.
        public let seconds: Range<Double>
        /// The frames of the project that it shows in.
        public let frames: Range<Int>
        /// Of a clip: the seconds of its file that it plays.
        public let sourceSeconds: Range<Double>?
        /// Of a clip: how long its whole file is.
        public let fileDuration: Double?
    }

    /// One picture of a file.
    public struct SourcePicture: Hashable, Sendable {
        /// Its path, with the project's folder. In a run of numbered pictures it is that one picture's.
        public let file: String
        /// Counted from 0, in the order of showing.
        public let index: Int
        /// When that frame starts in its file, in seconds.
        public let time: Double
    }

    /// What was prepared.
    public let project: Project
    /// Its size, rate and length, and the media that edits need.
    public let info: ProjectInfo
    private let environment: RenderEnvironment

    fileprivate init(_ project: Project, in environment: RenderEnvironment) throws {
        self.project = project
        self.environment = environment
        info = ProjectInfo(timeline: try project.document.withoutLayerPaths.prepare(in: environment).timeline)
    }

    /// In the order of the project, each group before its layers.
    public var timings: [Timing] { timeline.overview.layers.map(timing) }

    /// Prepares another version of the project. It opens only the files that are new, and text files that have changed.
    public func preparing(_ edited: Project) async throws -> PreparedProject {
        try await offThread { [environment] in
            environment.resources.media.forgetFailures()
            return try PreparedProject(edited, in: environment)
        }
    }

    /// Nil if there is no such layer, or it is not enabled.
    public func timing(of layer: LayerAddress) -> Timing? { entry(of: layer).map(timing) }

    /// Where its layers lie at a time.
    public func layout(at time: MediaTime) throws(BipackError) -> ProjectLayout {
        ProjectLayout(timeline, frame: try frame(at: time))
    }

    /// The layers whose pictures cover a point of the canvas at a time, from the top down, with each group after its layers.
    ///
    /// It minds crops, masks, rotation, perspective and the edges of groups, and passes over mattes and what has no opacity.
    /// It does not look at pixels, so a keyed or transparent part of a picture counts as that layer.
    public func layers(atX x: Double, y: Double, time: MediaTime) throws(BipackError) -> [LayerAddress] {
        timeline.paths(under: Point(x, y), inFrame: try frame(at: time)).map { LayerAddress(LayerLocator(path: $0)) }
    }

    /// The picture of its file that a video or an image shows at a time. Nil for another layer, or if it does not show then.
    public func sourcePicture(of layer: LayerAddress, at time: MediaTime) throws(BipackError) -> SourcePicture? {
        let frame = try frame(at: time)
        return entry(of: layer).flatMap { timeline.sourcePicture(ofLayerAt: $0.path, inFrame: frame) }.map {
            SourcePicture(file: $0.file, index: $0.index, time: $0.time.double)
        }
    }

    private var timeline: Timeline { info.timeline }

    private func frame(at time: MediaTime) throws(BipackError) -> Int {
        try withBipackErrors {
            try ExportRequest.Selection.frame(at: time.moment(named: "time")).frames(of: timeline).lowerBound
        }
    }

    private func entry(of layer: LayerAddress) -> TimelineOverview.Entry? {
        let path = layer.description
        return timeline.overview.layers.first { $0.path == path || $0.id.map(LayerLocator.id) == layer.locator }
    }

    private func timing(of entry: TimelineOverview.Entry) -> Timing {
        let seconds = { (span: Range<Rational>) in span.lowerBound.double..<span.upperBound.double }
        let played = entry.timeMap.sourceRange(during: entry.shown.shifted(by: -entry.span.lowerBound))
        return Timing(
            address: LayerAddress(LayerLocator(path: entry.path)), id: entry.id, type: entry.kind.rawValue,
            seconds: seconds(entry.shown), frames: timeline.rate.frames(in: entry.shown),
            sourceSeconds: entry.fileLength.map { _ in seconds(played) }, fileDuration: entry.fileLength?.double)
    }
}

extension Project {
    /// Looks at its files, and throws every problem of them and of the project.
    public func prepare(in context: RenderContext = RenderContext()) async throws -> PreparedProject {
        try await context.perform { try PreparedProject(self, in: $0) }
    }
}
