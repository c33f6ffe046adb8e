import BipackCore
import CFFmpeg

/// A video encoder and its settings, chosen and checked before anything is written.
package struct VideoEncoderSettings {

    /// For each encoder whose segments can be joined, the options that keep its headers the same for any pictures and
    /// machine.
    private static let joining: [String: [String: String]] = [
        "libx264": ["x264-params": "stitchable=1"], "libx265": ["x265-params": "info=0"], "libvpx-vp9": [:],
        "libaom-av1": [:], "libsvtav1": [:], "prores_ks": [:], "ffv1": [:],
    ]

    let codec: UnsafePointer<AVCodec>
    private(set) var pixelFormat: AVPixelFormat
    var options: [String: String] = [:]
    private(set) var tag: String?
    /// The form that frames must be drawn in.
    package private(set) var input = FrameFormat.rgb
    /// Whether the encoder shares chroma between pixels, so that an odd canvas must be made even.
    package private(set) var needsEvenSize: Bool

    package init(_ chosen: VideoOptions, container: Container, isTransparent: Bool) throws {
        let name = chosen.codec ?? container.defaultVideoCodec(isTransparent: isTransparent)
        let keepsAlpha = isTransparent && container.holdsAlpha
        codec = try findEncoder(name, of: AVMEDIA_TYPE_VIDEO, usualNames: VideoOptions.codecs)
        pixelFormat = container == .gif ? AV_PIX_FMT_PAL8 : Self.pixelFormat(for: codec, keepsAlpha: keepsAlpha)
        tag = container.tag(for: codec.pointee.id)
        needsEvenSize = pixelFormat.descriptor?.pointee.log2_chroma_w != 0
        input = Self.input(for: pixelFormat, keepsAlpha: keepsAlpha)
        options = fixedOptions
        try setQuality(chosen)
        try setSpeed(chosen.preset)
    }

    /// For frames in the format of a source. Nil if this build of FFmpeg has no encoder that writes it.
    init?(matching format: StreamFormat, _ chosen: VideoOptions, container: Container) throws {
        // ProRes 4444 is decoded to 12 bits, and encoded from 10.
        let name = format.pixelFormat.name
        let wanted = av_get_pix_fmt(format.codec == .prores ? name.replacing("p12", with: "p10") : name)
        guard let encoder = try? findEncoder(format.codec.rawValue, of: AVMEDIA_TYPE_VIDEO, usualNames: []),
            list(bipack_pixel_formats(encoder), until: AV_PIX_FMT_NONE).contains(wanted)
        else { return nil }
        try self.init(chosen, container: container, isTransparent: false)
        pixelFormat = wanted
        tag = format.tag(in: container)
        needsEvenSize = false
        input = Self.input(for: wanted, keepsAlpha: format.picture.hasAlpha)
        // A renderer gives 4:2:0 only at even sizes.
        if input == .ycbcr420, format.size != format.size.roundedUpToEven { input = .rgb }
        if let profile = format.proResProfile { options["profile"] = "\(profile)" }
    }

    /// The settings for segments that are encoded apart and then joined. Nil if this encoder's segments are not known
    /// to join.
    package var joinable: VideoEncoderSettings? {
        guard let more = Self.joining[codec.name] else { return nil }
        var settings = self
        settings.options.merge(more) { $0 + ":" + $1 }
        return settings
    }

    package var keepsAlpha: Bool { input == .rgba }

    /// Whether the encoder takes only frames that are on its device.
    var needsUpload: Bool {
        let supported = list(bipack_pixel_formats(codec), until: AV_PIX_FMT_NONE)
        return !supported.isEmpty && !supported.contains(pixelFormat)
    }

    private static func input(for format: AVPixelFormat, keepsAlpha: Bool) -> FrameFormat {
        let pixels = format.descriptor?.pointee
        if keepsAlpha, pixels?.has(AV_PIX_FMT_FLAG_ALPHA) == true { return .rgba }
        return pixels?.log2_chroma_h == 1 ? .ycbcr420 : .rgb
    }

    private static func pixelFormat(for codec: UnsafePointer<AVCodec>, keepsAlpha: Bool) -> AVPixelFormat {
        let supported = list(bipack_pixel_formats(codec), until: AV_PIX_FMT_NONE)
        // Newer libvpx lists finer formats with alpha, which browsers do not play.
        let withAlpha =
            codec.name.hasPrefix("libvpx")
            ? [AV_PIX_FMT_YUVA420P] : [AV_PIX_FMT_YUVA444P10LE, AV_PIX_FMT_RGBA, AV_PIX_FMT_YUVA420P, AV_PIX_FMT_ARGB]
        let opaque =
            codec.pointee.id == AV_CODEC_ID_MJPEG ? [AV_PIX_FMT_YUVJ444P] : [AV_PIX_FMT_YUV420P, AV_PIX_FMT_RGB24]
        let inMemory = supported.filter { $0.descriptor?.pointee.has(AV_PIX_FMT_FLAG_HWACCEL) == false }
        guard !supported.isEmpty else { return opaque[0] }
        let liked = (keepsAlpha ? withAlpha : []) + opaque + [DeviceFrames.pixelFormat]
        return liked.first(where: inMemory.contains) ?? inMemory.first ?? DeviceFrames.pixelFormat
    }

    private var fixedOptions: [String: String] {
        switch codec.name {
        // x265 and SVT-AV1 print to standard error by themselves. SVT-AV1 has no option for it.
        case "libx265": return ["x265-params": "log-level=none"]
        case "libsvtav1":
            setDefaultEnvironment("SVT_LOG", to: "-1")
            return [:]
        case "libvpx-vp9", "libaom-av1": return ["row-mt": "1"]
        // VP8 cannot have both alpha and hidden reference frames.
        case "libvpx": return input == .rgba ? ["auto-alt-ref": "0"] : [:]
        case "prores_ks": return ["profile": input == .rgba ? "4444" : "hq", "vendor": "apl0"]
        case "ffv1": return ["level": "3"]
        case "png": return ["pred": "up", "compression_level": "4"]
        case "mjpeg": return ["qmin": "2", "qmax": "2"]
        default: return [:]
        }
    }

}
