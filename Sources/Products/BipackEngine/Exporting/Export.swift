import BipackCore
import BipackMedia
import BipackProject

/// Writes a composition to a file. Decoding, drawing and encoding overlap, with only a few frames between them.
package struct Export {
    /// A GIF's palette is made from about this many frames, spread over the whole.
    private static let paletteFrames = 100

    private let frames: Range<Int>

    private let staging = Staging()
    private let composition: Composition
    private let order: ExportOrder
    private let container: Container
    private let numbering: NumberedName?
    private let video: VideoTrack?
    private let sound: (recipe: SoundRecipe, options: SoundOptions)?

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

    /// - Parameter progress: Is called with the frames that are done, and those in all.
    package func run(progress: (_ done: Int, _ total: Int) -> Void) throws {
        defer { staging.discard() }
        // At once, and not when this thread next looks: the process may be about to end.
        composition.library.cancellation.onCancel(staging.discard)
        if let segmented = try segmented() {
            if let shard = order.shard { return try segmented.fill(shard, progress: progress) }
            try segmented.write(staging: staging, progress: progress)
        } else {
            try writeInOnePass(progress: progress)
        }
        try within(outputName, staging.commit)
    }

    package func segmentCount() throws -> Int {
        guard joinableTrack != nil else { throw cannotBeShared }
        return frames.segments(at: composition.timeline.rate).count
    }

    private func writeInOnePass(progress: (Int, Int) -> Void) throws {
        let writer = try within(outputName, makeWriter)
        let pictures = video.map { FrameStream(composition, frames: frames, for: $0.recipe) }
        let soundtrack = try sound.map {
            try Soundtrack(of: composition, frames: frames, options: $0.options, loudness: order.loudness)
        }
        let encoding = EncodingQueue(composition.workplace)
        for frame in frames {
            let picture = try pictures?.next()
            try encoding.add { [outputName] in
                let samples = try soundtrack?.samples(ofFrame: frame) ?? []
                try within(outputName) { try writer.write(picture, sound: samples) }
            }
            progress(frame + 1 - frames.lowerBound, frames.count)
        }
        try encoding.finish()
        try within(outputName, writer.finish)
    }

    /// Nil without a cache, or for output that cannot be joined.
    private func segmented() throws -> SegmentedExport? {
        guard let cache = order.cache else { return nil }
        guard let track = joinableTrack else {
            guard order.shard == nil else { throw cannotBeShared }
            composition.library.warnings.add(nil, "\(unjoinable), and is exported in one pass")
            return nil
        }
        let joiner = try within(outputName) { try Joiner(container, video: track, sound: sound?.recipe) }
        return try SegmentedExport(composition, frames: frames, order: order, joiner: joiner, cache: cache)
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

    private var outputName: String { order.output == Container.standardOutput ? "standard output" : order.output }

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

    private func path(ofFile number: Int) -> String { numbering?.path(of: number) ?? order.output }

    private func makeWriter() throws -> any MediaWriter {
        if container.isImage, let video {
            return try ImageWriter(video, staging: staging, path: path)
        }
        if container == .y4m, let video {
            return try Y4MWriter(order.output, track: video, staging: staging)
        }
        if container == .gif, let video {
            if video.rate.perSecond > 50 {
                composition.library.warnings.add(
                    outputName, "a GIF plays at most 50 frames a second, so some are left out")
            }
            let step = Rational(frames.count, Self.paletteFrames).ceiling
            let samples = FrameStream(composition, frames: frames, every: step, for: video.recipe)
            return try GIFWriter(order.output, track: video, staging: staging, nextSample: samples.next)
        }
        let movie = try MovieWriter(container, video: video, sound: sound?.recipe)
        try movie.begin(order.output, staging: staging)
        return movie
    }
}
