import BipackCore
import BipackMedia
import BipackProject

/// Writes a composition to a file, as a list of segments: one for the whole without a cache, and one for about every
/// six seconds with one.
package struct Export {
    let frames: Range<Int>
    let staging = Staging()
    let composition: Composition
    let order: ExportOrder
    let container: Container
    let video: VideoTrack?
    let sound: (recipe: SoundRecipe, options: SoundOptions)?
    private let numbering: NumberedName?

    /// Checks all that can be checked before anything is written.
    package init(_ composition: Composition, order: ExportOrder) throws {
        let timeline = composition.timeline
        let container = try Container(forOutput: order.output)
        self.composition = composition
        self.order = order
        self.container = container
        frames = try order.selection.frames(of: timeline, allowsOnePicture: container.isImage)
        numbering =
            if container.isImage, case .range = order.selection { NumberedName(order.output) } else { nil }

        let isTransparent = !timeline.background.isOpaque
        let recipe =
            try container.holdsPictures
            ? VideoRecipe(order.video, container: container, isTransparent: isTransparent) : nil
        video = recipe.map {
            VideoTrack(
                recipe: $0, size: timeline.size, rate: timeline.rate, color: timeline.color,
                threads: composition.workplace.threads)
        }
        // Checked even for a silent project, so that a wrong option is wrong every time.
        let sound = try (container.holdsSound ? order.sound : nil).map {
            (try SoundRecipe($0, container: container), $0)
        }
        self.sound = timeline.mix.tracks.isEmpty ? nil : sound
        try checkOutput()
    }

    package func run(progress report: @escaping FrameCounter.Report) throws {
        defer { staging.discard() }
        // On the thread that cancels, since the process may end before this one checks again.
        composition.resources.cancellation.onCancel(staging.discard)
        let cached = try cachedMovie()
        if let cached, let shard = order.shard { return try cached.fill(shard, report: report) }
        defer { cached?.trimCache() }
        let progress = FrameCounter(total: frames.count, report: report)
        let writer = try cached?.segmentWriter(staging: staging, progress: progress) ?? writerOfOneSegment()
        try writer.write(progress: progress)
        try within(outputName, staging.commit)
    }

    package func segmentCount() throws -> Int {
        guard joinableTrack != nil else { throw cannotBeShared }
        return frames.segments(at: composition.timeline.rate).count
    }

    private func writerOfOneSegment() throws -> SegmentWriter {
        let output = try within(outputName, makeWriter)
        let soundtrack = try sound.map {
            try Soundtrack(of: composition, frames: frames, options: $0.options, loudness: order.loudness)
        }
        return SegmentWriter(
            segments: [Segment(frames: frames, source: .rendered)], output: output, outputName: outputName,
            pipeline: FramePipeline(composition, upTo: frames.upperBound, for: video?.recipe), soundtrack: soundtrack)
    }

    /// Nil without a cache, or for output that cannot be joined.
    private func cachedMovie() throws -> CachedMovie? {
        guard let cache = order.cache else { return nil }
        guard let track = joinableTrack else {
            guard order.shard == nil else { throw cannotBeShared }
            composition.resources.warnings.add(nil, "\(unjoinable), and is exported in one pass")
            return nil
        }
        let movie = try within(outputName) { try MovieWriter(container, video: track, sound: sound?.recipe) }
        return try CachedMovie(
            composition, frames: frames, order: order, movie: movie, video: track.recipe, cache: cache)
    }

    private var joinableTrack: VideoTrack? {
        guard container.isCompressedVideo, var track = video, let recipe = track.recipe.joinable else { return nil }
        track.recipe = recipe
        return track
    }

    private var unjoinable: String {
        let what = container.isCompressedVideo ? order.video.codec ?? "this codec" : ".\(container) output"
        return "\(what) cannot be joined from segments"
    }

    private var cannotBeShared: Problem {
        .invalid(nil, "\(unjoinable), so it cannot be shared out", advice: "export it on one machine")
    }

    var outputName: String { order.output == Container.standardOutput ? "standard output" : order.output }

    private func checkOutput() throws {
        guard video != nil || sound != nil else {
            throw Problem.invalid(outputName, "holds only sound, and there is none to write")
        }
        guard !container.isImage || numbering != nil || frames.count == 1 else {
            throw Problem.invalid(
                outputName, "is one picture, and there are \(frames.count) frames",
                advice: "put a number in the name, as in frames/%04d.\(container), or use bipack frame")
        }
        let inputs = Set(composition.inputs.compactMap { FileStatus(of: $0)?.identity })
        let isInput = { (path: String) in FileStatus(of: path).map { inputs.contains($0.identity) } ?? false }
        let outputs = numbering == nil ? 0..<1 : 0..<frames.count
        if let clash = outputs.lazy.map(path).first(where: { $0 != Container.standardOutput && isInput($0) }) {
            throw Problem.invalid(
                clash, "is one of the inputs, and would be overwritten", advice: "choose another name")
        }
    }

    func path(ofFile number: Int) -> String { numbering?.path(of: number) ?? order.output }
}
