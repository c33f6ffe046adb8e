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

    /// The options that let each key frame be asked for. Given a GOP of 1 instead, x265 writes an intra profile that
    /// few hardware decoders take, and SVT-AV1 1.4 writes pictures that are no key frames.
    private static let forcingKeyFrames = [
        "libx265": ["forced-idr": "1"], "libsvtav1": ["svtav1-params": "enable-force-key-frames=1"],
    ]

    let codec: UnsafePointer<AVCodec>
    private(set) var pixelFormat: AVPixelFormat
    var options: [String: String] = [:]
    private(set) var tag: String?
    /// The form that frames must be drawn in.
    package private(set) var input = FrameFormat.rgb
    /// Whether the encoder shares chroma between pixels, so that an odd canvas must be made even.
    package private(set) var needsEvenSize: Bool
    /// Whether each frame must be marked as a key frame when it is given to the encoder.
    private(set) var forcesKeyFrames = false
    /// What the frames are given in, and the output is tagged with.
    package private(set) var color: ColorDescription

    /// - Parameter workingSpace: The project's. A container that holds no HDR gets SDR.
    package init(_ chosen: VideoOptions, container: Container, isTransparent: Bool, workingSpace: ColorSpace = .bt709)
        throws
    {
        let space = container.holdsHDR ? workingSpace : .bt709
        let usual = container.defaultVideoCodec(isTransparent: isTransparent, isHDR: space.isHDR)
        let name = chosen.codec ?? usual
        // libwebp is always given alpha, and stores it only where there is any.
        let keepsAlpha = (isTransparent && container.holdsAlpha) || container == .webp
        codec = try findEncoder(name, of: AVMEDIA_TYPE_VIDEO, usualNames: VideoOptions.codecs)
        try container.checkHolds(codec, named: name, usual: usual)
        let formats = PixelFormatChoice(for: codec, in: container)
        let subject = container.isMovie ? name : "a .\(container) file"
        // Few players take H.264 of ten bits, so it gets them only from a source that is such already.
        let isDeepWanted =
            codec.pointee.id == AV_CODEC_ID_H264
            ? chosen.deepSourceCodecs.contains("h264") : !chosen.deepSourceCodecs.isEmpty
        let keepsDeep =
            isDeepWanted && container.isMovie && !keepsAlpha
            && formats.best(isDeep: true, keepsAlpha: false) != nil
        pixelFormat = try formats.require(
            of: subject, depth: chosen.bitDepth ?? (keepsDeep ? 10 : nil), isHDR: space.isHDR,
            keepsAlpha: keepsAlpha)
        color = ColorDescription(space: space, bitDepth: pixelFormat.bitDepth)
        tag = container.tag(for: codec.pointee.id)
        needsEvenSize = pixelFormat.descriptor?.pointee.log2_chroma_w != 0
        input = pixelFormat.frameFormat(keepsAlpha: keepsAlpha)
        options = fixedOptions
        setLongestGOP(chosen.longestGOP)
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
        color = format.color
        color.bitDepth = wanted.bitDepth
        input = wanted.frameFormat(keepsAlpha: format.picture.hasAlpha)
        // A renderer shares chroma only at even sizes, and 4:2:2 is no longer that once it is rotated.
        let isOdd = format.size != format.size.roundedUpToEven
        if (input.sharesChroma && isOdd) || (input == .ycbcr422 && format.orientation != .upright) { input = .ycbcr444 }
        if let profile = format.proResProfile { options["profile"] = "\(profile)" }
    }

    /// The settings for segments that are encoded apart and then joined. Nil if this encoder's segments are not known
    /// to join.
    package var joinable: VideoEncoderSettings? {
        guard let more = Self.joining[codec.name] else { return nil }
        var settings = self
        settings.add(more)
        return settings
    }

    package var keepsAlpha: Bool { input.hasAlpha }
    package var isProRes: Bool { codec.pointee.id == AV_CODEC_ID_PRORES }

    /// They replace those of the same name, but for the lists of parameters that x264 and its kin take.
    mutating func add(_ more: [String: String]) {
        for (name, value) in more {
            options[name] = name.hasSuffix("-params") ? options[name].map { $0 + ":" + value } ?? value : value
        }
    }

    /// Whether the encoder takes only frames that are on its device.
    var needsUpload: Bool {
        let supported = list(bipack_pixel_formats(codec), until: AV_PIX_FMT_NONE)
        return !supported.isEmpty && !supported.contains(pixelFormat)
    }

    private mutating func setLongestGOP(_ frames: Int?) {
        guard frames == 1, let forcing = Self.forcingKeyFrames[codec.name] else {
            options["g"] = frames.map(String.init)
            return
        }
        forcesKeyFrames = true
        options["g"] = "2"
        add(forcing)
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
        case "prores_ks": return ["profile": keepsAlpha ? "4444" : "hq", "vendor": "apl0"]
        case "ffv1": return ["level": "3"]
        case "png": return ["pred": "up", "compression_level": "4"]
        case "mjpeg": return ["qmin": "2", "qmax": "2"]
        default: return [:]
        }
    }
}
