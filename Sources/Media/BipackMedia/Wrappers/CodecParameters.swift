import BipackCore
import CFFmpeg

/// What a container says of one stream. Whoever makes it fills it; once shared, it is only read.
final class CodecParameters: @unchecked Sendable {
    let raw: UnsafeMutablePointer<AVCodecParameters>

    init() throws { raw = try allocated(avcodec_parameters_alloc()) }

    convenience init(of stream: Demuxer.Stream) throws {
        try self.init()
        try copy(from: stream.pointee.codecpar)
    }

    convenience init(of context: UnsafePointer<AVCodecContext>?) throws {
        try self.init()
        try check(avcodec_parameters_from_context(raw, context), nil, "a stream cannot be described")
    }

    deinit {
        var owned: UnsafeMutablePointer<AVCodecParameters>? = raw
        avcodec_parameters_free(&owned)
    }

    var codecName: String { String(cString: avcodec_get_name(raw.pointee.codec_id)) }
    var extradata: [UInt8] { raw.pointee.extradataBytes }

    func copy() throws -> CodecParameters {
        let copy = try CodecParameters()
        try copy.copy(from: raw)
        return copy
    }

    func setExtradata(_ bytes: [UInt8]) throws {
        av_freep(raw.pointer(to: \.extradata).map(UnsafeMutableRawPointer.init))
        raw.pointee.extradata_size = 0
        guard !bytes.isEmpty else { return }
        let memory = try allocated(av_mallocz(bytes.count + Int(AV_INPUT_BUFFER_PADDING_SIZE)))
        memory.copyMemory(from: bytes, byteCount: bytes.count)
        raw.pointee.extradata = memory.assumingMemoryBound(to: UInt8.self)
        raw.pointee.extradata_size = Int32(bytes.count)
    }

    /// The extradata as one of FFmpeg's bitstream filters rewrites it.
    func extradata(filteredBy name: String) throws -> [UInt8] {
        var filter: UnsafeMutablePointer<AVBSFContext>?
        defer { av_bsf_free(&filter) }
        try check(av_bsf_list_parse_str(name, &filter), nil, "this FFmpeg lacks \(name)")
        try check(avcodec_parameters_copy(filter?.pointee.par_in, raw), nil, "a stream cannot be described")
        try check(av_bsf_init(filter), nil, "its header is damaged")
        return filter?.pointee.par_out.pointee.extradataBytes ?? []
    }

    private func copy(from other: UnsafePointer<AVCodecParameters>?) throws {
        try check(avcodec_parameters_copy(raw, other), nil, "a stream cannot be described")
    }
}

extension AVCodecParameters {
    fileprivate var extradataBytes: [UInt8] { Array(UnsafeBufferPointer(start: extradata, count: Int(extradata_size))) }
}
