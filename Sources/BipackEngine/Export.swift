import BipackCore
import BipackMedia
import BipackProject

/// Writes a composition to a file. Decoding, drawing and encoding overlap, with only a few frames between them.
package struct Export {
    /// Frames that may wait for the encoder.
    private static let backlog = 2
    /// A GIF's palette is made from about this many frames, spread over the whole.
    private static let paletteFrames = 100

    package let frames: Range<Int>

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
            VideoTrack(recipe: $0, size: timeline.size, rate: timeline.rate, threads: composition.workplace.threads)
        }
        // Checked even for a silent project, so that a wrong option is wrong every time.
        let sound = try (container.holdsSound ? order.sound : nil).map {
            (try SoundRecipe($0, container: container), $0)
        }
        self.sound = timeline.mix.tracks.isEmpty ? nil : sound
        try checkOutput()
    }

    /// - Parameter progress: Called after each frame with the number done.
    package func run(progress: (_ framesDone: Int) -> Void) throws {
        defer { staging.discard() }
        // At once, and not when this thread next looks: the process may be about to end.
        composition.library.cancellation.onCancel(staging.discard)
        let writer = try within(outputName, makeWriter)
        let pictures = video.map { self.pictures(for: $0) }
        let soundtrack = try sound.map {
            try Soundtrack(of: composition, frames: frames, options: $0.options, loudness: order.loudness)
        }
        let encoding = Worker(isThreaded: composition.workplace.threads > 1)
        var writes: [Pending<Void>] = []

        for frame in frames {
            let picture = try pictures?.next()
            writes.append(
                encoding.submit { [outputName] in
                    let samples = try soundtrack?.samples(ofFrame: frame) ?? []
                    try within(outputName) { try writer.write(picture, sound: samples) }
                })
            if writes.count > Self.backlog {
                try writes.removeFirst().wait()
            }
            progress(frame + 1 - frames.lowerBound)
        }
        for write in writes {
            try write.wait()
        }
        try within(outputName) {
            try writer.finish()
            try staging.commit()
        }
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
            let samples = pictures(for: video, every: Rational(frames.count, Self.paletteFrames).ceiling)
            return try GIFWriter(order.output, track: video, staging: staging, nextSample: samples.next)
        }
        return try MovieWriter(
            order.output, container: container, video: video, sound: sound?.recipe, staging: staging)
    }

    private func pictures(for video: VideoTrack, every step: Int = 1) -> FrameStream {
        let renderer = Renderer(
            composition.workplace, output: video.recipe.input, makesSizeEven: video.recipe.needsEvenSize)
        let chosen = stride(from: frames.lowerBound, to: frames.upperBound, by: step)
        return FrameStream(composition, frames: chosen, renderer: renderer)
    }
}
