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
    /// Copying this many bytes takes about as long as a system call.
    private static let directSpacing = 1 << 12

    /// FFmpeg's first name for the container.
    private(set) var format = ""
    /// Whether reading stopped before the end of the file.
    private(set) var stoppedAtDamage = false
    /// Whether nothing has been read or sought yet.
    private(set) var isAtStart = true
    /// By the streams' numbers.
    var clocks: [Int: StreamClock] = [:]
    private let input: DemuxerInput
    private var context: UnsafeMutablePointer<AVFormatContext>?

    /// - Parameter onlyTrack: The id of the one track whose packets will be read, if that is known.
    init(_ path: String, onlyTrack: Int? = nil) throws {
        setUpFFmpeg
        input = try DemuxerInput(InputFile(path))
        guard file.status.byteCount > 0 else { throw Problem.failed(path, "is empty") }
        let container = try container()
        if isIndexed { patchBoxes(onlyTrack: onlyTrack) }
        try open(as: container)
        if !isStill, !Self.selfDescribing.contains(format) {
            try check(avformat_find_stream_info(context, nil), path, "is damaged")
        } else {
            // Complaints about a header that could be read are of no account.
            input.sawError = false
        }
        for stream in streams where ADTSHeader.begins(packetsOf: stream) {
            clocks[stream.index] = StreamClock(countingSamplesOf: stream, isRaw: format == "aac")
        }
    }

    deinit { avformat_close_input(&context) }

    var file: InputFile { input.file }
    var isStill: Bool { format.hasSuffix("_pipe") || format == "image2pipe" }
    var streams: [Stream] { (0..<Int(context!.pointee.nb_streams)).compactMap { context!.pointee.streams[$0] } }
    /// Whether it has reported damage, which it may have skipped.
    var sawError: Bool { input.sawError }
    /// Whether its header gives the place and the times of every packet.
    var isIndexed: Bool { format == "mov" }
    /// Whether its timestamps may start anew anywhere, as they do where broadcasts or recordings are joined.
    var mayJump: Bool { context!.pointee.iformat.pointee.flags & AVFMT_TS_DISCONT != 0 }

    /// How long the header says the file is, in seconds. Nil if FFmpeg has only estimated it.
    var declaredDuration: Double? {
        // FFmpeg scales an AVI's duration by how much of the file there is.
        if format == "avi", let video = streams.first(where: { $0.isVideo }) {
            return Double(video.pointee.nb_frames) * video.timeBase.double
        }
        guard
            Self.selfDescribing.contains(format)
                || context?.pointee.duration_estimation_method == AVFMT_DURATION_FROM_STREAM
        else { return nil }
        return timestamp(context!.pointee.duration).map { Double($0) / Double(AV_TIME_BASE) }
    }

    /// When it was recorded, in ISO 8601.
    var date: String? { value(of: "creation_time", in: context?.pointee.metadata) }

    /// That of its first picture, as in `01:00:00:00`.
    var timecode: String? {
        streams.lazy.compactMap { $0.tag("timecode") }.first ?? value(of: "timecode", in: context?.pointee.metadata)
    }

    var hasChapters: Bool { (context?.pointee.nb_chapters ?? 0) > 0 }

    /// Skips the packets of all other streams, without reading them where the container allows.
    func keepOnly(_ kept: [Int]) {
        for stream in streams where !kept.contains(stream.index) {
            stream.pointee.discard = AVDISCARD_ALL
        }
        // If the packets lie far apart, a buffer would fill with what is between them.
        let packetCount = kept.reduce(0) { $0 + Int(avformat_index_get_entries_count(streams[$1])) }
        input.io?.pointee.direct = isIndexed && file.status.byteCount > Self.directSpacing * packetCount ? 1 : 0
    }

    /// If the file is indexed, packets come from now on with their times and sizes alone. Their data is undefined until
    /// it is loaded.
    func skipPacketData() {
        guard isIndexed else { return }
        input.skipsPacketData = true
        input.io?.pointee.direct = 1
        context?.pointee.flags |= AVFMT_FLAG_NOPARSE
    }

    /// Reads some or all of the data of a packet, if that was skipped.
    func load(_ packet: Packet, _ part: Range<Int> = 0..<Int.max) throws {
        let part = part.clamped(to: packet.bytes.indices)
        guard input.skipsPacketData, let position = packet.position, !part.isEmpty else { return }
        let place = UnsafeMutableRawBufferPointer(start: packet.raw.pointee.data + part.lowerBound, count: part.count)
        let count = file.read(into: place, at: position + part.lowerBound)
        try check(Int32(clamping: count), file.name, "cannot be read")
        guard count == part.count else { throw Problem.changed(file.name) }
    }

    /// Nil at the end, or where damage makes the rest unreadable.
    func nextPacket(of stream: Int? = nil) throws -> Packet? {
        let packet = try Packet()
        isAtStart = false
        while true {
            let result = av_read_frame(context, packet.raw)
            if result == BIPACK_AVERROR_AGAIN, avio_feof(input.io) == 0 { continue }
            guard result >= 0 else {
                try check(input.io?.pointee.error ?? 0, file.name, "cannot be read")
                stoppedAtDamage = result != BIPACK_AVERROR_EOF
                if stoppedAtDamage { try MemoryCap.ruleOut() }
                return nil
            }
            if stream == nil || packet.stream == stream {
                clocks[packet.stream]?.retime(packet)
                return packet
            }
            av_packet_unref(packet.raw)
        }
    }

    /// Asks to go to or before a timestamp. Some containers land late, so the caller checks what comes next.
    func seek(stream: Int, to timestamp: Int) -> Bool {
        isAtStart = false
        guard clocks[stream]?.changesTimes == true else {
            clocks[stream]?.restart(at: nil)
            return av_seek_frame(context, Int32(stream), Int64(timestamp), AVSEEK_FLAG_BACKWARD) >= 0
        }
        // The links of a chained Ogg file each need their own headers, which lie at their start.
        guard format != "ogg", let point = clocks[stream]?.seekPoint(before: timestamp) else { return false }
        clocks[stream]?.restart(at: point)
        return av_seek_frame(context, Int32(stream), Int64(point.position), AVSEEK_FLAG_BYTE) >= 0
    }

    private func container() throws -> UnsafePointer<AVInputFormat> {
        var found: UnsafePointer<AVInputFormat>?
        if TargaHeader.begins(file) {
            found = av_find_input_format("image2pipe")
        } else {
            av_probe_input_buffer2(input.io, &found, "", nil, 0, 0)
        }
        guard let found else {
            throw Problem.failed(file.name, "is not a video, picture or sound that Bipack can read")
        }
        format = String(String(cString: found.pointee.name).prefix { $0 != "," })
        guard !Self.playlists.contains(format) else {
            throw Problem.invalid(
                file.name, "is a playlist that names other files", advice: "use those files themselves")
        }
        return found
    }

    private func patchBoxes(onlyTrack: Int?) {
        let boxes = MP4Boxes(file: file)
        input.patches = (onlyTrack.map(boxes.patches) ?? []) + (bipack_reads_pcmc() ? [] : boxes.patchesForPCM)
        // What the probe has read already is read again, with the patches.
        input.io?.pointee.direct = input.patches.isEmpty ? 0 : 1
        avio_seek(input.io, 0, SEEK_SET)
    }

    private func open(as container: UnsafePointer<AVInputFormat>) throws {
        context = try allocated(avformat_alloc_context())
        context?.pointee.pb = input.io
        context?.pointee.opaque = input.io?.pointee.opaque
        context?.pointee.io_open = { _, _, _, _, _ in -EPERM }
        // How long an APNG's frame lasts if it has no delay: as long as in browsers.
        var options = ["protocol_whitelist": "none", "default_fps": "10"]
        if format == "image2pipe" {
            context?.pointee.video_codec_id = AV_CODEC_ID_TARGA
            options["frame_size"] = "\(min(file.status.byteCount, 1 << 30))"
        }
        let result = withDictionary(options) {
            avformat_open_input(&context, "", container, &$0)
        }
        // A damaged header may ask for a table of any size.
        guard result != -ENOMEM || MemoryCap.mayHaveRefused() else {
            throw Problem.failed(file.name, "is damaged or incomplete")
        }
        try check(result, file.name, "is damaged or incomplete")
    }
}
