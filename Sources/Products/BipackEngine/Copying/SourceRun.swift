import BipackCore
import BipackMedia
import BipackPlan
import BipackProject

/// Frames of an export that are frames of one file, each shown once, in order, and with nothing done to them.
struct SourceRun {
    let file: String
    var frames: Range<Int>
    /// What is added to a frame's number to give the file's.
    let sourceOffset: Int

    var sourceFrames: Range<Int> { frames.moved(by: sourceOffset) }

    /// The parts of it that are whole GOPs of its file.
    func wholeGOPs(of video: CopyableVideo) -> [SourceRun] {
        video.wholeGOPs(in: sourceFrames).map {
            SourceRun(file: file, frames: $0.moved(by: -sourceOffset), sourceOffset: sourceOffset)
        }
    }
}

extension Composition {
    /// One thread plans this many frames at a time.
    private static let framesInATask = 2000

    /// The longest such runs, in order. They follow from the frames' plans alone.
    func untouchedRuns(in frames: Range<Int>) throws -> [SourceRun] {
        let starts = Array(stride(from: frames.lowerBound, to: frames.upperBound, by: Self.framesInATask))
        let parts = Locked([[SourceRun]](repeating: [], count: starts.count))
        ThreadPool(size: min(environment.threads, starts.count)).run(starts.count) { task, _ in
            guard !resources.cancellation.isCancelled else { return }
            let runs = frames[starts[task]...].prefix(Self.framesInATask).lazy.compactMap(untouchedRun).merged()
            parts.withLock { $0[task] = runs }
        }
        try resources.cancellation.check()
        return parts.withLock { $0 }.joined().merged()
    }

    private func untouchedRun(ofFrame frame: Int) -> SourceRun? {
        guard let shown = timeline.plan(ofFrame: frame).untouchedFrame, !shown.isStill,
            case .file(let file) = shown.source
        else { return nil }
        return SourceRun(file: file, frames: frame..<frame + 1, sourceOffset: shown.index - frame)
    }
}

extension Sequence<SourceRun> {
    /// With each run that goes on from the one before joined to it.
    fileprivate func merged() -> [SourceRun] {
        reduce(into: []) { runs, run in
            guard let last = runs.last, last.frames.upperBound == run.frames.lowerBound,
                last.sourceOffset == run.sourceOffset, last.file == run.file
            else { return runs.append(run) }
            runs[runs.count - 1].frames = last.frames.lowerBound..<run.frames.upperBound
        }
    }
}

extension [SourceRun] {
    var frameCount: Int { reduce(0) { $0 + $1.frames.count } }
}

extension Range<Int> {
    func moved(by offset: Int) -> Range<Int> { lowerBound + offset..<upperBound + offset }
}
