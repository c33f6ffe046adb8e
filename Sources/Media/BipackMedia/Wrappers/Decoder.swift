import BipackCore
import CFFmpeg

/// Turns the packets of one stream into frames. One packet may give none or several.
final class Decoder {
    /// Whether a packet could not be decoded since this was last cleared.
    var sawDamage = false
    private var context: UnsafeMutablePointer<AVCodecContext>?

    /// - Parameters:
    ///   - reorderDepth: The most frames that wait for a later one. Where an H.264 header does not say, FFmpeg finds out
    ///     only by dropping frames.
    ///   - isOnlyForFacts: Whether only the frame's size and format are wanted, so that decoding may skip work.
    init(_ stream: Demuxer.Stream, threads: Int = 1, reorderDepth: Int = 0, isOnlyForFacts: Bool = false) throws {
        guard let codec = Self.codec(for: stream) else {
            throw Problem.failed(nil, "this build of FFmpeg has no decoder for \(stream.codecName)")
        }
        let context = try allocated(avcodec_alloc_context3(codec))
        self.context = context
        let cause = "its \(stream.codecName) stream cannot be decoded"
        try check(avcodec_parameters_to_context(context, stream.pointee.codecpar), nil, cause)
        context.pointee.pkt_timebase = stream.pointee.time_base
        context.pointee.thread_count = Int32(threads)
        if stream.codec.codec_id == AV_CODEC_ID_H264 {
            context.pointee.has_b_frames = max(context.pointee.has_b_frames, Int32(reorderDepth))
        }
        context.pointee.max_pixels = Int64(Limits.sourcePixels)
        if isOnlyForFacts {
            context.pointee.skip_loop_filter = AVDISCARD_ALL
            context.pointee.error_concealment = 0
        }
        try check(avcodec_open2(context, codec, nil), nil, cause)
    }

    /// For the packets that an encoder gives.
    init(for encoder: Encoder) throws {
        let cause = "\(encoder.name) cannot be decoded"
        guard let codec = avcodec_find_decoder(encoder.context.pointee.codec_id) else {
            throw Problem.failed(nil, cause)
        }
        let parameters = try CodecParameters(of: encoder.context)
        context = try allocated(avcodec_alloc_context3(codec))
        try check(avcodec_parameters_to_context(context, parameters.raw), nil, cause)
        try check(avcodec_open2(context, codec, nil), nil, cause)
    }

    deinit { avcodec_free_context(&context) }

    /// Whether the packets that are sent from now on are dropped if no other frame depends on them. Only H.264 obeys:
    /// in HEVC, a frame that is marked so may still serve a higher temporal layer.
    func skipUnreferencedFrames(_ skips: Bool) {
        guard let context, context.pointee.codec_id == AV_CODEC_ID_H264 else { return }
        context.pointee.skip_frame = skips ? AVDISCARD_NONREF : AVDISCARD_DEFAULT
    }

    static func codec(for stream: Demuxer.Stream) -> UnsafePointer<AVCodec>? {
        // WebM keeps alpha beside the picture, where only libvpx looks for it.
        let withAlpha =
            stream.tag("alpha_mode") == "1" ? ["vp8": "libvpx", "vp9": "libvpx-vp9"][stream.codecName] : nil
        return withAlpha.flatMap { avcodec_find_decoder_by_name($0) } ?? avcodec_find_decoder(stream.codec.codec_id)
    }

    /// The stream as it turned out to be. A container's own header may lack a part of this, or be wrong.
    var parameters: CodecParameters {
        get throws { try CodecParameters(of: context) }
    }

    /// The next frame, decoded from as many packets as it takes. Nil once they have run out and all is drained.
    func nextFrame(from nextPacket: () throws -> Packet?) throws -> Frame? {
        while true {
            if let frame = try receive() { return frame }
            guard let packet = try nextPacket() else { return try drain() }
            try send(packet)
        }
    }

    func send(_ packet: Packet) throws {
        // To FFmpeg an empty packet means the end.
        guard packet.raw.pointee.size > 0, case let result = avcodec_send_packet(context, packet.raw), result < 0 else {
            return
        }
        try noteFailure(result)
    }

    /// A frame if one is ready.
    func receive() throws -> Frame? {
        let frame = try Frame()
        // Each damaged frame in the decoder's queue is one error. The bound is for a decoder that is stuck on one.
        for _ in 0..<64 {
            let result = avcodec_receive_frame(context, frame.raw)
            if result == BIPACK_AVERROR_AGAIN || result == BIPACK_AVERROR_EOF { break }
            guard result < 0 else {
                if frame.isDamaged { try ruleOutLackOfMemory() }
                return frame
            }
            try noteFailure(result)
        }
        return nil
    }

    /// One of the frames that the decoder holds back until it knows that no packet follows.
    func drain() throws -> Frame? {
        avcodec_send_packet(context, nil)
        return try receive()
    }

    /// Forgets all earlier packets, as is needed after a seek.
    func flush() { avcodec_flush_buffers(context) }

    /// A decoder that is refused memory often reports bad data, or leaves a frame out.
    func ruleOutLackOfMemory() throws {
        let area = Int(context?.pointee.width ?? 0) * Int(context?.pointee.height ?? 0)
        try MemoryCap.ruleOut(forAllocationsOf: 8 * area)
    }

    private func noteFailure(_ code: Int32) throws {
        guard code != -ENOMEM else { throw Problem.outOfMemory }
        try ruleOutLackOfMemory()
        sawDamage = true
    }
}
