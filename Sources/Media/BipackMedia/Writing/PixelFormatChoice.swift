import BipackCore
import CFFmpeg

/// Chooses among the pixel formats that an encoder takes.
struct PixelFormatChoice {
    private let codec: UnsafePointer<AVCodec>
    /// Without those of a device's memory.
    private let formats: [AVPixelFormat]

    init(for codec: UnsafePointer<AVCodec>, in container: Container) {
        let listed = list(bipack_pixel_formats(codec), until: AV_PIX_FMT_NONE)
        let inMemory = listed.filter { $0.descriptor?.pointee.has(AV_PIX_FMT_FLAG_HWACCEL) == false }
        self.codec = codec
        formats =
            switch container {
            case .gif: [AV_PIX_FMT_PAL8]
            case .webp: [AV_PIX_FMT_RGBA]
            case .jpg: [AV_PIX_FMT_YUVJ444P]
            // Raw video lists none, and takes any.
            case _ where listed.isEmpty: [AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUV420P10LE]
            default: inMemory.isEmpty ? DeviceFrames.pixelFormats : inMemory
            }
    }

    /// The one that most players take. Nil if it has none of that depth.
    ///
    /// - Parameter isDeep: Nil is 8 bits, unless it has only more.
    func best(isDeep: Bool?, keepsAlpha: Bool) -> AVPixelFormat? {
        let liked = ((keepsAlpha ? withAlpha : []) + opaque).filter(formats.contains) + formats
        guard let isDeep else { return liked.first }
        return liked.first { $0.isDeep == isDeep }
    }

    /// Throws if the depth, the colour and the alpha cannot all be had, and names the nearest that can.
    ///
    /// - Parameter subject: What the message calls the encoder or the file.
    func require(of subject: String, depth: Int?, isHDR: Bool, keepsAlpha: Bool) throws -> AVPixelFormat {
        guard !isHDR || depth != 8 else {
            throw Problem.invalid(
                nil, "HDR cannot have a depth of 8 bits", advice: "choose a depth of 10, or the colour space sdr")
        }
        let isDeep = isHDR ? true : depth.map { $0 > 8 }
        let usual = best(isDeep: nil, keepsAlpha: keepsAlpha)
        let wanted = isHDR ? "HDR" : "a depth of \(depth ?? 8) bits"
        let other = isHDR ? "the colour space sdr" : "a depth of \(isDeep == true ? 8 : 10)"
        guard let format = best(isDeep: isDeep, keepsAlpha: keepsAlpha) else {
            throw Problem.invalid(
                nil, "\(subject) cannot have \(wanted)",
                advice: "choose \(other), or \(isDeep == true ? "hevc" : "h264") in .mp4")
        }
        let hasAlpha = { (format: AVPixelFormat?) in format?.frameFormat(keepsAlpha: keepsAlpha).hasAlpha }
        guard hasAlpha(format) == hasAlpha(usual) else {
            throw Problem.invalid(
                nil, "\(subject) cannot have both alpha and \(wanted)", advice: "choose \(other), or prores in .mov")
        }
        return format
    }

    private var withAlpha: [AVPixelFormat] {
        // Newer libvpx lists finer formats with alpha, which browsers do not play.
        guard !codec.name.hasPrefix("libvpx") else { return [AV_PIX_FMT_YUVA420P] }
        return [AV_PIX_FMT_RGBA, AV_PIX_FMT_YUVA420P, AV_PIX_FMT_ARGB, AV_PIX_FMT_YUVA444P10LE, AV_PIX_FMT_RGBA64BE]
    }

    private var opaque: [AVPixelFormat] {
        guard codec.pointee.id != AV_CODEC_ID_MJPEG else { return [AV_PIX_FMT_YUVJ444P] }
        return [AV_PIX_FMT_YUV420P, AV_PIX_FMT_RGB24, AV_PIX_FMT_NV12] + formats.prefix(1).filter { !$0.isDeep }
            + [AV_PIX_FMT_YUV420P10LE, AV_PIX_FMT_P010LE, AV_PIX_FMT_YUV422P10LE, AV_PIX_FMT_RGB48BE]
    }
}

extension AVPixelFormat {
    var bitDepth: Int { max(8, Int(descriptor?.pointee.comp.0.depth ?? 8)) }
    var isDeep: Bool { bitDepth > 8 }

    /// The form that frames are drawn in for it. Where the two differ, swscale converts.
    func frameFormat(keepsAlpha: Bool) -> FrameFormat {
        guard let pixels = descriptor?.pointee else { return .rgb }
        // JPEG has a matrix of its own.
        let isRGB = pixels.has(AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL) || self == AV_PIX_FMT_YUVJ444P
        if keepsAlpha, pixels.has(AV_PIX_FMT_FLAG_ALPHA) {
            return isRGB || (pixels.log2_chroma_w > 0 && !isDeep) ? .rgba : .ycbcra444
        }
        return isRGB ? .rgb : pixels.log2_chroma_h == 1 ? .ycbcr420 : pixels.log2_chroma_w == 1 ? .ycbcr422 : .ycbcr444
    }
}
