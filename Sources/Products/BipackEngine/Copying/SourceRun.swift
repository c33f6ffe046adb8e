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
    /// The longest such runs, in order. They follow from the frames' plans alone.
    func untouchedRuns(in frames: Range<Int>) throws -> [SourceRun] {
        var runs: [SourceRun] = []
        for frame in frames {
            try resources.cancellation.check()
            guard let shown = timeline.plan(ofFrame: frame).untouchedFrame, !shown.isStill,
                case .file(let file) = shown.source
            else { continue }
            let offset = shown.index - frame
            if let last = runs.last, last.frames.upperBound == frame, last.sourceOffset == offset, last.file == file {
                runs[runs.count - 1].frames = last.frames.lowerBound..<frame + 1
            } else {
                runs.append(SourceRun(file: file, frames: frame..<frame + 1, sourceOffset: offset))
            }
        }
        return runs
    }
}

extension [SourceRun] {
    var frameCount: Int { reduce(0) { $0 + $1.frames.count } }
}

extension Range<Int> {
    func moved(by offset: Int) -> Range<Int> { lowerBound + offset..<upperBound + offset }
}
