import BipackCore
import CFFmpeg

/// Makes one progressive picture of each interlaced frame, at the time of its first field.
///
/// The result depends only on a frame and its two neighbours, so seeking gives the same pictures as playing.
final class Deinterlacer {
    /// A graph that holds the frame of this number, and waits for the one after.
    private var running: (graph: FilterGraph, number: Int)?

    func picture(of frame: Frame, number: Int, before: Frame?, after: Frame?) throws -> Frame {
        let isAlike = { (other: Frame) in other.size == frame.size && other.pixelFormat == frame.pixelFormat }
        let before = before.flatMap { isAlike($0) ? $0 : nil }
        let after = after.flatMap { isAlike($0) ? $0 : nil }
        let graph =
            try running.flatMap { $0.number == number ? $0.graph : nil } ?? start(at: frame, number, after: before)
        running = after.map { _ in (graph, number + 1) }
        try graph.push(after?.copy(stamped: number + 1))
        guard let result = try graph.pull() else { throw Problem.failed(nil, "cannot be deinterlaced") }
        try check(av_frame_copy_props(result.raw, frame.raw), nil, "cannot be deinterlaced")
        return result
    }

    private func start(at frame: Frame, _ number: Int, after before: Frame?) throws -> FilterGraph {
        let source = FilterGraph.pictureSource(size: frame.size, format: frame.pixelFormat)
        let graph = try FilterGraph("\(source),bwdif=mode=send_frame,buffersink")
        if let before {
            try graph.push(before.copy(stamped: number - 1))
        }
        try graph.push(frame.copy(stamped: number))
        _ = try graph.pull()
        return graph
    }
}

extension Frame {
    /// It shares the samples.
    fileprivate func copy(stamped number: Int) throws -> Frame {
        let copy = try Frame()
        try check(av_frame_ref(copy.raw, raw), nil, "cannot be deinterlaced")
        copy.raw.pointee.pts = Int64(number)
        return copy
    }
}
