import BipackCore
import CFFmpeg

/// Reads the packets of one file.
///
/// Bipack opens the file itself and FFmpeg never learns its name, so no character of the name means anything, and
/// nothing in the file can open another file or the network.
final class Demuxer {
    typealias Stream = UnsafeMutablePointer<AVStream>

    private static let playlists: Set = ["concat", "hls", "dash", "imf", "vobsub", "sdp", "webm_dash_manifest"]
    /// Their headers say all that a decoder needs, so the costly trial decoding of `find_stream_info` is left out.
    private static let selfDescribing: Set = ["mov", "matroska", "apng"]
    private static let bufferSize = 1 << 16
    /// Copying this many bytes takes about as long as a system call.
    private static let directSpacing = 1 << 12

    let file: InputFile
    /// FFmpeg's first name for the container.
    private(set) var format = ""
    /// Whether reading stopped before the end of the file.
    private(set) var stoppedAtDamage = false
    /// Whether nothing has been read or sought yet.
    private(set) var isAtStart = true
    private var io: UnsafeMutablePointer<AVIOContext>?
    private var context: UnsafeMutablePointer<AVFormatContext>?

    init(_ path: String) throws {
        setUpFFmpeg
        file = try InputFile(path)
        guard file.status.byteCount > 0 else { throw Problem.failed(path, "is empty") }
        io = try Self.reader(of: file)
        try open(as: try container())
        if !isStill, !Self.selfDescribing.contains(format) {
            try check(avformat_find_stream_info(context, nil), path, "is damaged")
        }
    }

    deinit {
        avformat_close_input(&context)
        av_free(io?.pointee.buffer)
        avio_context_free(&io)
    }

    var isStill: Bool { format.hasSuffix("_pipe") }
    var streams: [Stream] { (0..<Int(context!.pointee.nb_streams)).compactMap { context!.pointee.streams[$0] } }

    /// How long the header says the file is, in seconds.
    var declaredDuration: Double? { timestamp(context!.pointee.duration).map { Double($0) / Double(AV_TIME_BASE) } }

    /// When it was recorded, in ISO 8601.
    var date: String? {
        av_dict_get(context?.pointee.metadata, "creation_time", nil, 0).map { String(cString: $0.pointee.value) }
    }

    /// Skips the packets of all other streams, without reading them where the container allows.
    func keepOnly(_ kept: [Int]) {
        for stream in streams where !kept.contains(Int(stream.pointee.index)) {
            stream.pointee.discard = AVDISCARD_ALL
        }
        // An MP4's index says where each packet lies. If they lie far apart, a buffer would fill with what is between them.
        let packetCount = kept.reduce(0) { $0 + Int(avformat_index_get_entries_count(streams[$1])) }
        io?.pointee.direct = format == "mov" && file.status.byteCount > Self.directSpacing * packetCount ? 1 : 0
    }

    /// Nil at the end, or where damage makes the rest unreadable.
    func nextPacket(of stream: Int? = nil) throws -> Packet? {
        let packet = try Packet()
        isAtStart = false
        while true {
            let result = av_read_frame(context, packet.raw)
            if result == BIPACK_AVERROR_AGAIN, avio_feof(io) == 0 { continue }
            guard result >= 0 else {
                try check(io?.pointee.error ?? 0, file.name, "cannot be read")
                stoppedAtDamage = result != BIPACK_AVERROR_EOF
                return nil
            }
            if stream == nil || packet.stream == stream { return packet }
            av_packet_unref(packet.raw)
        }
    }

    /// Asks to go to or before a timestamp. Some containers land late, so the caller checks what comes next.
    func seek(stream: Int, to timestamp: Int) -> Bool {
        isAtStart = false
        return av_seek_frame(context, Int32(stream), Int64(timestamp), AVSEEK_FLAG_BACKWARD) >= 0
    }

    /// Seeks, and skips to a key frame's packet. Nil if the seek landed after it.
    func packet(of key: FrameIndex.KeyFrame, in stream: Int, seekingTo earlier: FrameIndex.KeyFrame) throws -> Packet? {
        guard seek(stream: stream, to: earlier.seekTarget) else { return nil }
        while let packet = try nextPacket(of: stream), (packet.pts ?? .min) <= key.pts {
            // Hidden packets of an edit list may have the timestamps of others.
            if packet.pts == key.pts, packet.isHidden == key.isHidden { return packet }
        }
        return nil
    }

    private func container() throws -> UnsafePointer<AVInputFormat> {
        var found: UnsafePointer<AVInputFormat>?
        guard av_probe_input_buffer2(io, &found, "", nil, 0, 0) >= 0, let found else {
            throw Problem.failed(file.name, "is not a video, picture or sound that Bipack can read")
        }
        format = String(String(cString: found.pointee.name).prefix { $0 != "," })
        guard !Self.playlists.contains(format) else {
            throw Problem.invalid(
                file.name, "is a playlist that names other files", advice: "use those files themselves")
        }
        return found
    }

    private func open(as container: UnsafePointer<AVInputFormat>) throws {
        context = try allocated(avformat_alloc_context())
        context?.pointee.pb = io
        context?.pointee.io_open = { _, _, _, _, _ in -EPERM }
        // The second is how long an APNG's frame lasts if it has no delay: as long as in browsers.
        let options = ["protocol_whitelist": "none", "default_fps": "10"]
        let result = withDictionary(options) {
            avformat_open_input(&context, "", container, &$0)
        }
        try check(result, file.name, "is damaged or incomplete")
    }

    private static func reader(of file: InputFile) throws -> UnsafeMutablePointer<AVIOContext> {
        let buffer = try allocated(av_malloc(bufferSize)).assumingMemoryBound(to: UInt8.self)
        return try allocated(
            avio_alloc_context(
                buffer, Int32(bufferSize), 0, Unmanaged.passUnretained(file).toOpaque(), readFile, nil, seekFile))
    }
}

private func readFile(_ opaque: UnsafeMutableRawPointer?, _ bytes: UnsafeMutablePointer<UInt8>?, _ size: Int32) -> Int32
{
    let file = Unmanaged<InputFile>.fromOpaque(opaque!).takeUnretainedValue()
    let count = file.read(into: UnsafeMutableRawBufferPointer(start: bytes, count: Int(size)))
    return count == 0 ? BIPACK_AVERROR_EOF : Int32(count)
}

private func seekFile(_ opaque: UnsafeMutableRawPointer?, _ offset: Int64, _ whence: Int32) -> Int64 {
    let file = Unmanaged<InputFile>.fromOpaque(opaque!).takeUnretainedValue()
    guard whence & AVSEEK_SIZE == 0 else { return Int64(file.status.byteCount) }
    return Int64(file.seek(to: Int(offset), from: whence & ~AVSEEK_FORCE))
}

extension Demuxer.Stream {
    var index: Int { Int(pointee.index) }
    var codec: AVCodecParameters { pointee.codecpar.pointee }
    var codecName: String { String(cString: avcodec_get_name(codec.codec_id)) }
    var timeBase: Rational { Rational(positive: pointee.time_base) ?? Rational(1, 90_000) }

    func has(_ disposition: Int32) -> Bool { pointee.disposition & disposition != 0 }

    func tag(_ name: String) -> String? {
        av_dict_get(pointee.metadata, name, nil, 0).map { String(cString: $0.pointee.value) }
    }
}
