import BipackCore
import CFFmpeg

/// Turns frames into packets.
final class Encoder {
    /// The most that one of an encoder's allocations takes for each pixel of a frame.
    private static let bytesPerPixel = 64

    /// The shortest side that an encoder may ask for. Newer versions take less, so it only explains a refusal.
    private static let shortestSides = ["libx265": 16, "libsvtav1": 64]

    let context: UnsafeMutablePointer<AVCodecContext>
    let name: String
    private let options: [String: String]

    /// - Parameter describe: Sets what the frames will be, before the encoder is opened.
    init(_ codec: UnsafePointer<AVCodec>, options: [String: String], describe: (inout AVCodecContext) -> Void) throws {
        setUpFFmpeg
        name = codec.name
        self.options = options
        context = try allocated(avcodec_alloc_context3(codec))
        describe(&context.pointee)
        let result = withDictionary(options) { avcodec_open2(context, codec, &$0) }
        guard result != -ENOMEM else { throw Problem.outOfMemory }
        guard result >= 0 else {
            // An encoder's library asks for many pictures at once, and may report a refusal as a wrong setting.
            try MemoryCap.ruleOut(forAllocationsOf: Self.bytesPerPixel * size.area)
            let (cause, advice) = explanation(ofRefusal: result, by: codec)
            throw Problem.failed(nil, "the \(name) encoder cannot start: \(cause)", advice: advice)
        }
    }

    private var size: PixelSize { PixelSize(Int(context.pointee.width), Int(context.pointee.height)) }

    private func explanation(ofRefusal code: Int32, by codec: UnsafePointer<AVCodec>) -> (String, advice: String) {
        if codec.pointee.capabilities & (AV_CODEC_CAP_HARDWARE | AV_CODEC_CAP_HYBRID) != 0 {
            return ("its device or driver is missing, or cannot do this", "choose a software codec, such as h264")
        }
        if let side = Self.shortestSides[name], min(size.width, size.height) < side {
            return ("a side is shorter than \(side) pixels", "choose a larger size, or vp9")
        }
        return (ffmpegReason(code), "it may not take this size or these settings")
    }

    deinit {
        var owned: UnsafeMutablePointer<AVCodecContext>? = context
        avcodec_free_context(&owned)
    }

    /// All settings that decide its packets. The thread count is left out: it changes the bytes, but such packets still
    /// join.
    var identity: [String] {
        let fields = context.pointee
        let numbers = [
            fields.width, fields.height, fields.pix_fmt.rawValue, fields.time_base.num, fields.time_base.den,
            fields.sample_fmt.rawValue, fields.ch_layout.nb_channels, fields.flags,
        ]
        let color = [
            fields.colorspace.rawValue, fields.color_range.rawValue, fields.color_primaries.rawValue,
            fields.color_trc.rawValue,
        ]
        let headers = Array(UnsafeBufferPointer(start: fields.extradata, count: Int(fields.extradata_size)))
        return [name, "\(numbers)", "\(color)", "\(fields.bit_rate)", "\(headers)"]
            + options.map { "\($0)=\($1)" }.sorted()
    }

    /// The packets that are ready after a frame. Nil ends the stream, and gives all the rest.
    func encode(_ frame: Frame?) throws -> [Packet] {
        try check(avcodec_send_frame(context, frame?.raw), nil, "the \(name) encoder failed")
        var packets: [Packet] = []
        while true {
            let packet = try Packet()
            let result = avcodec_receive_packet(context, packet.raw)
            if result == BIPACK_AVERROR_AGAIN || result == BIPACK_AVERROR_EOF { return packets }
            try check(result, nil, "the \(name) encoder failed")
            packets.append(packet)
        }
    }
}

extension UnsafePointer<AVCodec> {
    var name: String { String(cString: pointee.name) }

    func has(property: Int32) -> Bool { (avcodec_descriptor_get(pointee.id)?.pointee.props ?? 0) & property != 0 }

    func has(option: String) -> Bool {
        var owner = pointee.priv_class
        return owner != nil && av_opt_find(&owner, option, nil, 0, AV_OPT_SEARCH_FAKE_OBJ) != nil
    }
}
