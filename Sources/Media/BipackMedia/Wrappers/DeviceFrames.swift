import BipackCore
import CFFmpeg

/// Memory on a hardware encoder's device, for those that take frames nowhere else, as VA-API's do.
final class DeviceFrames {
    /// What such devices take for 8 bits and for 10.
    static let pixelFormats = [AV_PIX_FMT_NV12, AV_PIX_FMT_P010LE]
    /// Enough for an encoder's references and reordering, where the pool cannot grow.
    private static let poolSize: Int32 = 32

    private var reference: UnsafeMutablePointer<AVBufferRef>?
    private let deviceFormat: AVPixelFormat

    init(for codec: UnsafePointer<AVCodec>, size: PixelSize, format: AVPixelFormat) throws {
        setUpFFmpeg
        let configs = (0...).lazy.map { avcodec_get_hw_config(codec, $0)?.pointee }.prefix { $0 != nil }.compactMap {
            $0
        }
        guard let config = configs.first(where: { $0.methods & Int32(AV_CODEC_HW_CONFIG_METHOD_HW_FRAMES_CTX) != 0 })
        else { throw Problem.failed(nil, "the \(codec.name) encoder takes no frames that Bipack can make") }
        deviceFormat = config.pix_fmt

        var device: UnsafeMutablePointer<AVBufferRef>?
        defer { av_buffer_unref(&device) }
        guard av_hwdevice_ctx_create(&device, config.device_type, nil, nil, 0) >= 0 else {
            let kind = av_hwdevice_get_type_name(config.device_type).map { String(cString: $0) } ?? "hardware"
            throw Problem.failed(
                nil, "the \(codec.name) encoder needs a \(kind) device, and none can be opened",
                advice: "check its driver and the access to /dev/dri, or choose another codec")
        }
        let frames = try allocated(av_hwframe_ctx_alloc(device))
        reference = frames
        let context = UnsafeMutableRawPointer(frames.pointee.data).assumingMemoryBound(to: AVHWFramesContext.self)
        context.pointee.format = deviceFormat
        context.pointee.sw_format = format
        context.pointee.width = Int32(size.width)
        context.pointee.height = Int32(size.height)
        context.pointee.initial_pool_size = Self.poolSize
        try check(av_hwframe_ctx_init(frames), nil, "the \(codec.name) encoder's device cannot hold \(size) frames")
    }

    deinit { av_buffer_unref(&reference) }

    func attach(to context: inout AVCodecContext) {
        context.pix_fmt = deviceFormat
        context.hw_frames_ctx = av_buffer_ref(reference)
    }

    func upload(_ source: Frame) throws -> Frame {
        let frame = try Frame()
        try check(av_hwframe_get_buffer(reference, frame.raw, 0), nil, "the encoder's device is out of frames")
        try check(
            av_hwframe_transfer_data(frame.raw, source.raw, 0), nil, "a frame cannot be sent to the encoder's device")
        return frame
    }
}
