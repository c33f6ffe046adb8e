import BipackCore
import BipackMedia
import BipackProject

/// Writes a composition to a file, as a list of segments: one for the whole without a cache, and one for about every
/// six seconds with one.
package struct Export {
    let frames: Range<Int>
    let staging = Staging()
    let composition: Composition
    let request: ExportRequest
    let container: Container
    let video: VideoTrack?
    let sound: (settings: SoundEncoderSettings, options: SoundOptions)?
    private let numbering: NumberedName?

    /// Checks all that can be checked before anything is written.
    package init(_ composition: Composition, request: ExportRequest) throws {
        let timeline = composition.timeline
        let container = try Container(forOutput: request.output)
        self.composition = composition
        self.request = request
        self.container = container
        frames = try request.selection.frames(of: timeline, allowsOnePicture: container.isImage)
        numbering =
            if container.isImage, case .range = request.selection { NumberedName(request.output) } else { nil }

        let isTransparent = !timeline.background.isOpaque
        let settings =
            try container.holdsPictures
            ? VideoEncoderSettings(request.video, container: container, isTransparent: isTransparent) : nil
        video = settings.map {
            VideoTrack(
                settings: $0, size: timeline.size, rate: timeline.rate, color: timeline.color,
                threads: composition.environment.threads)
        }
        // Checked even for a silent project, so that a wrong option is wrong every time.
        let sound = try (container.holdsSound ? request.sound : nil).map {
            (try SoundEncoderSettings($0, container: container), $0)
        }
        self.sound = timeline.mix.tracks.isEmpty ? nil : sound
        try checkOutput()
    }

    package func run(progress report: @escaping FrameCounter.Report) throws {
        defer { staging.discard() }
        // On the thread that cancels, since the process may end before this one checks again.
        composition.resources.cancellation.onCancel(staging.discard)
        let cached = try cachedExport()
        if let cached, let shard = request.shard { return try cached.encodeShard(shard, report: report) }
        let progress = FrameCounter(total: frames.count, report: report)
        if let cached {
            try cached.write(staging: staging, progress: progress)
        } else {
            try writerOfOneSegment().write(progress: progress)
        }
        try within(outputName, staging.commit)
    }

    package func segmentCount() throws -> Int {
        guard joinableTrack != nil else { throw cannotBeShared }
        return frames.segments(at: composition.timeline.rate).count
    }

    private func writerOfOneSegment() throws -> SegmentWriter {
        let output = try within(outputName, makeWriter)
        let mixedSound = try sound.map {
            try MixedSound(of: composition, frames: frames, options: $0.options, loudness: request.loudness)
        }
        return SegmentWriter(
            segments: [Segment(frames: frames, source: .rendered)], output: output, outputName: outputName,
            pipeline: FramePipeline(composition, upTo: frames.upperBound, for: video?.settings), mixedSound: mixedSound)
    }

    /// Nil without a cache, or for output that cannot be joined. For a shard, the latter throws.
    private func cachedExport() throws -> CachedExport? {
        guard let cache = request.cache else { return nil }
        guard let track = joinableTrack else {
            guard request.shard == nil else { throw cannotBeShared }
            composition.resources.warnings.add(nil, "\(unjoinable), and is exported in one pass")
            return nil
        }
        let movie = try within(outputName) { try MovieWriter(container, video: track, sound: sound?.settings) }
        return try CachedExport(
            composition, frames: frames, request: request, movie: movie, video: track.settings, cache: cache)
    }

    private var joinableTrack: VideoTrack? {
        guard container.isMovie, var track = video, let settings = track.settings.joinable else { return nil }
        track.settings = settings
        return track
    }

    private var unjoinable: String {
        let what = container.isMovie ? request.video.codec ?? "this codec" : ".\(container) output"
        return "\(what) cannot be joined from segments"
    }

    private var cannotBeShared: Problem {
        .invalid(nil, "\(unjoinable), so it cannot be shared out", advice: "export it on one machine")
    }

    var outputName: String { request.output == Container.standardOutput ? "standard output" : request.output }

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

    func path(ofFile number: Int) -> String { numbering?.path(of: number) ?? request.output }
}
