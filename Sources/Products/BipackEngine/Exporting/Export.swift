import BipackCore
import BipackMedia
import BipackProject

/// Writes a composition to a file, as a list of segments. Each is copied from a source, taken from the cache or
/// encoded. Without copying or a cache, the list is one segment.
package struct Export {
    /// What an export did.
    package struct Outcome: Sendable {
        package let frames: FrameCounts
        /// Nil if the output has no sound.
        package let isSoundCopied: Bool?
        /// Why copying was asked for and copied no frame.
        package let reason: String?
    }

    let staging = Staging()
    let request: ExportRequest
    let container: Container
    private(set) var video: VideoPlan
    let sound: SoundPlan?
    let numbering: NumberedName?
    /// Whether the video can be encoded in segments that are joined afterwards.
    let isJoinable: Bool

    /// Checks all that can be checked before anything is written.
    package init(_ composition: Composition, request: ExportRequest) throws {
        let container = try Container(forOutput: request.output)
        let frames = try request.selection.frames(of: composition.timeline, allowsOnePicture: container.isImage)
        self.request = request
        self.container = container
        numbering = if container.isImage, case .range = request.selection { NumberedName(request.output) } else { nil }
        video = try VideoPlan(composition, frames: frames, request: request, container: container)
        if request.copies, video.hasPictures {
            video = try CopyPlanner(ordinary: video, options: request.video, container: container).plan()
        }
        sound = try SoundPlan(beside: video, request: request, container: container)
        let joinable = video.track?.settings.joinable
        isJoinable = container.isMovie && (video.track == nil || joinable != nil)
        if isJoinable, request.cache != nil, let joinable {
            video.track?.settings = joinable
        }
        try checkOutput()
    }

    package func run(progress report: @escaping FrameCounter.Report) throws -> Outcome {
        defer { staging.discard() }
        // On the thread that cancels, since the process may end before this one checks again.
        composition.resources.cancellation.onCancel(staging.discard)
        guard request.shard == nil || isJoinable else { throw cannotBeShared }
        warnOfFallbacks()
        warnOfWhatIsDropped()
        let written = Result {
            try withBatchScheduling {
                guard let cache = request.cache, isJoinable else { return try write(report: report) }
                return try CachedExport(self, movie: within(outputName, makeMovie), cache: cache).run(report: report)
            }
        }
        // A source that has changed is the cause of whatever else went wrong.
        try composition.resources.files.checkUnchanged(composition.timeline.files.sorted())
        let counts = try written.get()
        try within(outputName, staging.commit)
        return Outcome(
            frames: video.hasPictures ? counts : FrameCounts(), isSoundCopied: sound?.isCopied, reason: reason)
    }

    /// The runs of frames that it would copy, in order.
    package var copiedFrames: [Range<Int>] { video.copied.map(\.frames) }

    /// The segments that shards can encode.
    package func segmentCount() throws -> Int {
        guard isJoinable else { throw cannotBeShared }
        return cachedRanges.count
    }

    var composition: Composition { video.composition }
    var frames: Range<Int> { video.frames }
    var annotations: Annotations { composition.timeline.annotations.part(composition.timeline.span(of: frames)) }
    var outputName: String { request.output == Container.standardOutput ? "standard output" : request.output }

    /// The frames of each segment that a cache keeps.
    var cachedRanges: [Range<Int>] { video.drawn.flatMap { $0.segments(at: composition.timeline.rate) } }

    func path(ofFile number: Int) -> String { numbering?.path(of: number) ?? request.output }

    /// The whole list: the segments that are drawn, and the copied ones between them.
    func segments(drawn: [Segment], for movie: MovieWriter) -> [Segment] {
        let copier = RunCopier(into: movie, named: outputName, environment: composition.environment)
        let copied = video.copied.map { Segment(frames: $0.frames, source: .copied($0, by: copier)) }
        return (drawn + copied).sorted { $0.frames.lowerBound < $1.frames.lowerBound }
    }

    /// Without a cache, each stretch between copied runs is one segment.
    private func write(report: @escaping FrameCounter.Report) throws -> FrameCounts {
        let output = try within(outputName, makeWriter)
        var mixedSound = try sound?.mix(of: composition, frames: frames)
        let progress = frameCounter(
            total: frames.count, toEncode: frames.count - video.copied.frameCount, encodesSound: mixedSound != nil,
            report: report)
        var segments = video.drawn.map { Segment(frames: $0, source: .rendered) }
        if !video.copied.isEmpty, let movie = output as? MovieWriter {
            segments = self.segments(drawn: segments, for: movie)
            try mixedSound.take().map { try encodeAhead($0, into: movie) }
        }
        let writer = SegmentWriter(
            segments: segments, output: output, outputName: outputName, pipeline: FramePipeline(video),
            mixedSound: mixedSound)
        try writer.write(progress: progress)
        return progress.counts
    }

    /// Copied frames pass no encoder that their sound could go along with.
    private func encodeAhead(_ sound: MixedSound, into movie: MovieWriter) throws {
        let pipeline = SoundPipeline(
            sound, frames: frames, threads: composition.environment.threads, encode: try movie.newSoundEncoder())
        try movie.useEncodedSound(pipeline.next)
    }
}
