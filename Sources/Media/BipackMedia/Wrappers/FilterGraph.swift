import BipackCore
import CFFmpeg

/// A libavfilter graph. Descriptions are only ever made of Bipack's own words and numbers, never of a user's text.
final class FilterGraph {
    private let library: FilterLibrary
    private var graph: UnsafeMutablePointer<AVFilterGraph>?
    private var sources: [UnsafeMutablePointer<AVFilterContext>] = []
    private var sink: UnsafeMutablePointer<AVFilterContext>?

    /// - Parameter description: A whole graph, with its sources and its one sink.
    init(_ description: String) throws {
        setUpFFmpeg
        library = try .shared
        let graph = try allocated(library.newGraph())
        self.graph = graph
        graph.pointee.nb_threads = 1
        var inputs: UnsafeMutablePointer<AVFilterInOut>?
        var outputs: UnsafeMutablePointer<AVFilterInOut>?
        defer {
            library.freePads(&inputs)
            library.freePads(&outputs)
        }
        let cause = "this build of FFmpeg cannot run the filters \(description)"
        try check(library.parse(graph, description, &inputs, &outputs), nil, cause)
        try check(library.configure(graph, nil), nil, cause)
        let filters = (0..<Int(graph.pointee.nb_filters)).compactMap { graph.pointee.filters[$0] }
        sources = filters.filter { $0.pointee.nb_inputs == 0 }
        sink = filters.first { $0.pointee.nb_outputs == 0 }
    }

    deinit { library.freeGraph(&graph) }

    /// The source for interleaved floats.
    static func soundSource(rate: Int, channels: Int = 2) -> String {
        "abuffer=time_base=1/\(rate):sample_rate=\(rate):sample_fmt=flt:channel_layout=\(channels == 1 ? "mono" : "stereo")"
    }

    static func pictureSource(size: PixelSize, format: AVPixelFormat) -> String {
        "buffer=video_size=\(size.width)x\(size.height):pix_fmt=\(format.rawValue):time_base=1/100:pixel_aspect=1/1"
    }

    /// Nil ends that source.
    func push(_ frame: Frame?, to source: Int = 0) throws {
        let flags = Int32(AV_BUFFERSRC_FLAG_KEEP_REF)
        try check(library.addFrame(sources[source], frame?.raw, flags), nil, "a filter failed")
    }

    /// Nil if the graph needs more input, or has ended.
    func pull() throws -> Frame? {
        let frame = try Frame()
        let result = library.getFrame(sink, frame.raw)
        guard result != BIPACK_AVERROR_AGAIN, result != BIPACK_AVERROR_EOF else { return nil }
        try check(result, nil, "a filter failed")
        return frame
    }
}
