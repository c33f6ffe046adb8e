import BipackCore
import CFFmpeg

/// Changes a picture's pixel format through swscale, for the forms that only codecs use.
final class PixelConverter {
    private var context: BipackScaler?

    deinit { sws_freeContext(context) }

    /// The matrix and the range of each colour apply where that side is Y′CbCr.
    func convert(
        _ source: Frame, to format: AVPixelFormat, from given: ColorDescription = .sdr,
        into wanted: ColorDescription = .sdr
    ) throws -> Frame {
        let result = try Frame(size: source.size, format: format)
        let width = source.raw.pointee.width
        let height = source.raw.pointee.height
        context = sws_getCachedContext(
            context, width, height, source.pixelFormat, width, height, format, BIPACK_SWS_EXACT, nil, nil, nil)
        guard let context else {
            throw Problem.failed(nil, "cannot convert \(source.pixelFormat.name) pixels to \(format.name)")
        }
        // Left alone, swscale assumes BT.601.
        sws_setColorspaceDetails(
            context, given.coefficients, given.range == .full ? 1 : 0, wanted.coefficients,
            wanted.range == .full ? 1 : 0, 0, 1 << 16, 1 << 16)
        let planes = UnsafeRawPointer(source.planes).assumingMemoryBound(to: UnsafePointer<UInt8>?.self)
        try check(
            sws_scale(context, planes, source.rowBytes, 0, height, result.planes, result.rowBytes), nil,
            "cannot convert \(source.pixelFormat.name) pixels")
        return result
    }
}

extension ColorDescription {
    /// swscale numbers the matrices as `AVColorSpace` does.
    fileprivate var coefficients: UnsafePointer<Int32> { sws_getCoefficients(Int32(matrix.forFFmpeg.rawValue)) }
}

extension AVPixelFormat {
    var name: String { av_get_pix_fmt_name(self).map { String(cString: $0) } ?? "unknown" }
    var descriptor: UnsafePointer<AVPixFmtDescriptor>? { av_pix_fmt_desc_get(self) }
}

extension AVPixFmtDescriptor {
    func has(_ flag: Int32) -> Bool { flags & UInt64(flag) != 0 }

    /// Y′, Cb, Cr or R, G, B or grey; then alpha.
    var components: [AVComponentDescriptor] { Array([comp.0, comp.1, comp.2, comp.3].prefix(Int(nb_components))) }
}

extension AVPixelFormat {
    /// The format that holds RGB or Y′CbCr planes as they are; `AV_PIX_FMT_NONE` if FFmpeg has none.
    init(planesOf format: PictureFormat) {
        let samplings = [
            [1, 1]: "444", [2, 1]: "422", [2, 2]: "420", [1, 2]: "440", [4, 1]: "411", [4, 4]: "410",
        ]
        let sampling = samplings[[format.chroma.spacing.width, format.chroma.spacing.height]] ?? "?"
        let alpha = format.hasAlpha ? "a" : ""
        let planes = format.model == .rgb ? "gbr\(alpha)p" : "yuv\(alpha)\(sampling)p"
        self = av_get_pix_fmt(planes + (format.bitDepth == 8 ? "" : "\(format.bitDepth)le"))
    }
}
