import BipackCore
import BipackMedia

/// Where each frame of an export comes from: the runs that are copied, and how all the others are drawn and encoded.
struct VideoPlan {
    /// At the size and in the colour that frames are drawn in.
    private(set) var composition: Composition
    let frames: Range<Int>
    /// Nil if the output has no pictures, or if all are copied.
    var track: VideoTrack?
    /// In order.
    private(set) var copied: [SourceRun] = []
    /// Nil if nothing is copied.
    private(set) var copiedStream: MovieStreams.CopiedVideo?
    /// Why nothing is copied, if copying was asked for.
    private(set) var reason: String?
    var warnings: [Problem] = []

    /// An ordinary export, in which every frame is drawn.
    init(_ composition: Composition, frames: Range<Int>, request: ExportRequest, container: Container) throws {
        let timeline = composition.timeline
        self.composition = composition
        self.frames = frames
        guard container.holdsPictures else { return }
        let settings = try VideoEncoderSettings(
            request.video, container: container, isTransparent: !timeline.background.isOpaque,
            workingSpace: timeline.workingSpace)
        let evenSize = PixelSize(max(2, timeline.size.width & ~1), max(2, timeline.size.height & ~1))
        let size = request.isFitted && settings.needsEvenSize ? evenSize : timeline.size
        track = VideoTrack(
            settings: settings, size: size, rate: timeline.rate, threads: composition.environment.threads
        ).stating(timeline.hdr)
        self.composition.timeline.size = size
        self.composition.timeline.color = settings.color
    }

    var hasPictures: Bool { track != nil || copiedStream != nil }
    var isProRes: Bool { track?.settings.isProRes ?? copiedStream?.isProRes ?? false }

    /// The stretches between the copied runs.
    var drawn: [Range<Int>] {
        let starts = [frames.lowerBound] + copied.map(\.frames.upperBound)
        let ends = copied.map(\.frames.lowerBound) + [frames.upperBound]
        return zip(starts, ends).map { $0..<$1 }.filter { !$0.isEmpty }
    }

    func explained(_ reason: String) -> VideoPlan {
        var plan = self
        plan.reason = reason
        return plan
    }

    /// With frames drawn for a track in a source's format: in its colour, and in its own pixels if those are not square.
    func encoding(in track: VideoTrack?) -> VideoPlan {
        var plan = self
        plan.track = track?.stating(composition.timeline.hdr)
        guard let track, let format = track.matched else { return plan }
        plan.composition.timeline.size = format.uprightSize
        plan.composition.timeline.color = track.color
        return plan
    }

    func copying(_ runs: [SourceRun], in splice: Splice) throws -> VideoPlan {
        var times = SplicedTimes(rate: composition.timeline.rate)
        var byteCount = 0
        for run in runs {
            guard let source = try composition.resources.facts(of: run.file).picture?.frames else { continue }
            byteCount += (FileStatus(of: run.file)?.byteCount ?? 0) / source.count * run.frames.count
            times.keep(source, from: run.sourceFrames.lowerBound, for: run.frames.moved(by: -frames.lowerBound))
        }
        var plan = self
        plan.copied = runs
        plan.copiedStream = MovieStreams.CopiedVideo(
            splice: splice, times: times, frameCount: frames.count, byteCount: byteCount)
        return plan
    }
}
