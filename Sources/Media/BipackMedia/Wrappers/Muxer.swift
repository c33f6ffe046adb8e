import BipackCore
import CFFmpeg

/// Interleaves encoded streams into a container.
final class Muxer {
    /// A stream of the output, and the time base that its packets are given in.
    struct Stream {
        let raw: UnsafeMutablePointer<AVStream>
        let timeBase: Rational
        /// What is added to its packets' times.
        fileprivate var delay = 0
    }

    /// What the streams' extradata adds up to.
    private(set) var headerBytes = 0
    let context: UnsafeMutablePointer<AVFormatContext>
    private let isMatroska: Bool
    private var codecNames: [String] = []
    private var file: FFmpegOutput?

    init(format: String) throws {
        var created: UnsafeMutablePointer<AVFormatContext>?
        try check(avformat_alloc_output_context2(&created, nil, format, nil), nil, "this FFmpeg cannot write \(format)")
        context = try allocated(created)
        isMatroska = format == Container.mkv.muxer || format == Container.webm.muxer
        // FFmpeg 5 calls FLAC in MP4 experimental.
        context.pointee.strict_std_compliance = FF_COMPLIANCE_EXPERIMENTAL
    }

    deinit { avformat_free_context(context) }

    /// The flags that this container's encoders must be opened with.
    var encoderFlags: Int32 {
        context.pointee.oformat.pointee.flags & AVFMT_GLOBALHEADER != 0 ? AV_CODEC_FLAG_GLOBAL_HEADER : 0
    }

    /// - Parameter tag: The four characters that name the codec, where the container's own choice is wrong.
    func addStream(_ parameters: CodecParameters, timeBase: Rational, rate: FrameRate? = nil, tag: String? = nil) throws
        -> Stream
    {
        let stream = try allocated(avformat_new_stream(context, nil))
        try check(avcodec_parameters_copy(stream.pointee.codecpar, parameters.raw), nil, "cannot be written")
        stream.pointee.time_base = timeBase.forFFmpeg
        stream.pointee.avg_frame_rate = rate?.perSecond.forFFmpeg ?? stream.pointee.avg_frame_rate
        stream.pointee.sample_aspect_ratio = parameters.raw.pointee.sample_aspect_ratio
        stream.pointee.codecpar.pointee.codec_tag = tag?.utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) } ?? 0
        codecNames.append(parameters.codecName)
        headerBytes += parameters.extradata.count
        guard parameters.raw.pointee.codec_id == AV_CODEC_ID_OPUS else {
            return Stream(raw: stream, timeBase: timeBase)
        }
        // Containers record Opus's delay themselves. Moving every stream by it as well would put the sound early.
        set("avoid_negative_ts", to: 0)
        let lacksDelay = isMatroska && !BIPACK_MATROSKA_ADDS_DELAY
        return Stream(
            raw: stream, timeBase: timeBase, delay: lacksDelay ? Int(parameters.raw.pointee.initial_padding) : 0)
    }

    func addStream(for encoder: Encoder, tag: String? = nil) throws -> Stream {
        let fields = encoder.context.pointee
        // Only the tag tells ProRes's profiles apart, and the encoder knows which it writes.
        let tag = tag ?? (fields.codec_id == AV_CODEC_ID_PRORES ? String(fourCharacterCode: fields.codec_tag) : nil)
        return try addStream(
            CodecParameters(of: encoder.context), timeBase: Rational(positive: fields.time_base) ?? 1,
            rate: Rational(positive: fields.framerate).map(FrameRate.init), tag: tag)
    }

    func begin(_ file: FFmpegOutput, options: [String: String]) throws {
        self.file = file
        context.pointee.pb = file.io
        // Moving the index to the front reads the file back by this name.
        context.pointee.url = av_strdup(file.url)
        let result = withDictionary(options) { avformat_write_header(context, &$0) }
        guard result >= 0 || file.io?.pointee.error != 0 else {
            throw Problem.invalid(
                nil, "this kind of file cannot hold \(codecNames.joined(separator: " with "))",
                advice: "choose another codec, or write .mkv, which holds any")
        }
        try check(result, nil, "cannot be written")
    }

    func write(_ packets: [Packet], to stream: Stream) throws {
        for packet in packets {
            packet.delay(by: stream.delay)
            packet.raw.pointee.stream_index = stream.raw.pointee.index
            // Writing the header may have changed the stream's time base.
            av_packet_rescale_ts(packet.raw, stream.timeBase.forFFmpeg, stream.raw.pointee.time_base)
            try check(av_interleaved_write_frame(context, packet.raw), nil, "cannot be written")
        }
    }

    func set(_ option: String, to value: Int) { av_opt_set_int(context, option, Int64(value), AV_OPT_SEARCH_CHILDREN) }

    func finish() throws {
        try check(av_write_trailer(context), nil, "cannot be written")
        try file?.close()
    }
}
