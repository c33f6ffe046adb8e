import BipackCore
import CFFmpeg

/// How a video stream stores its pictures. Frames can stand in one stream only if all of this is equal.
package struct StreamFormat: Hashable, Sendable {
    /// The code points of ITU-T H.273, as the file has them, even where they say "unspecified".
    struct ColorTags: Hashable, Sendable {
        let matrix: UInt32
        let range: UInt32
        let primaries: UInt32
        let transfer: UInt32
        let chromaLocation: UInt32
    }

    /// The tags that name ProRes's profiles, in the order of the profiles' numbers.
    private static let proResTags = ["apco", "apcs", "apcn", "apch", "ap4h", "ap4x"]

    package let codec: CopiedCodec
    /// As it is stored, before it is rotated upright or its pixels are made square.
    package let size: PixelSize
    package let orientation: Orientation
    /// What the stored samples mean.
    package let picture: PictureFormat
    let pixelAspect: Rational
    let tags: ColorTags
    /// Nil for other codecs.
    let proResProfile: Int?
    /// FFmpeg's record of its Dolby Vision, if it has that.
    let dolbyVision: [UInt8]?
    private let rawPixelFormat: Int32

    /// Throws if the stream cannot be copied, as far as its times and its first frame tell.
    init(of scanned: TrackScan, first: Frame, track: PictureTrack) throws(CopyObstacle) {
        let stream = scanned.stream
        let codec = try stream.copiedCodec()
        try Self.checkIsShownAsStored(first, in: stream, track: track)
        guard track.index.hasTimestamps else { throw CopyObstacle("does not give each frame a time of its own") }
        guard scanned.corrections.jumps.isEmpty else { throw CopyObstacle("has jumps in its timestamps") }
        guard !scanned.log.changesHeader else { throw .changesFormat }
        guard let picture = try? PictureFormat(of: first), picture.model != .gray, !first.hasUnknownMatrix,
            AVPixelFormat(planesOf: picture) != AV_PIX_FMT_NONE
        else { throw CopyObstacle("has \(first.pixelFormat.name) pixels, which Bipack cannot draw in") }
        let fields = first.raw.pointee
        let tag = String(fourCharacterCode: stream.codec.codec_tag)
        self.codec = codec
        self.picture = picture
        size = first.size
        orientation = track.orientation
        pixelAspect = track.pixelAspect ?? Rational(positive: fields.sample_aspect_ratio) ?? 1
        tags = ColorTags(
            matrix: fields.colorspace.rawValue,
            range: picture.range == .full ? AVCOL_RANGE_JPEG.rawValue : fields.color_range.rawValue,
            primaries: fields.color_primaries.rawValue, transfer: fields.color_trc.rawValue,
            chromaLocation: fields.chroma_location.rawValue)
        dolbyVision = stream.sideData(AV_PKT_DATA_DOVI_CONF, size: MemoryLayout<AVDOVIDecoderConfigurationRecord>.size)
        proResProfile = Self.proResTags.firstIndex(of: tag)
        // FFmpeg's "yuvj" formats only repeat the range.
        rawPixelFormat = av_get_pix_fmt(first.pixelFormat.name.replacing("yuvj", with: "yuv")).rawValue
        guard codec != .prores || proResProfile != nil else { throw CopyObstacle("is an unknown kind of ProRes") }
    }

    /// Throws if decoding does more to the frames than to rotate them, so that copied frames would look different.
    private static func checkIsShownAsStored(_ first: Frame, in stream: Demuxer.Stream, track: PictureTrack)
        throws(CopyObstacle)
    {
        if first.isInterlaced { throw .interlaced }
        if track.aperture != nil { throw CopyObstacle("is cropped by its container") }
        if track.facts.format.profile != nil { throw CopyObstacle("has a colour profile, which the project converts") }
        if stream.tag("alpha_mode") == "1", track.facts.format.hasAlpha {
            throw CopyObstacle("keeps its alpha in a second stream")
        }
    }

    /// The colour that frames are drawn in.
    package var color: ColorDescription {
        var color = ColorDescription(space: picture.space, bitDepth: picture.bitDepth)
        guard case .ycbcr(let matrix) = picture.model else { return color }
        color.matrix = matrix
        color.range = picture.range
        return color
    }

    /// The size of its decoded pictures, which stand upright.
    package var uprightSize: PixelSize { orientation.upright(size) }

    /// The format of its decoded pictures.
    package var uprightPicture: PictureFormat {
        var upright = picture
        upright.chroma = orientation.upright(picture.chroma, in: size)
        return upright
    }

    var pixelFormat: AVPixelFormat { AVPixelFormat(rawPixelFormat) }

    /// The name of the first thing in which it differs from another; nil if they are equal.
    func difference(from other: StreamFormat) -> String? {
        let differences: KeyValuePairs = [
            "codec": codec != other.codec, "rotation tag": orientation != other.orientation,
            "stored size": size != other.size,
            "profile": proResProfile != other.proResProfile, "pixel format": rawPixelFormat != other.rawPixelFormat,
            "pixels' shape": pixelAspect != other.pixelAspect, "Dolby Vision data": dolbyVision != other.dolbyVision,
            "colour tags": self != other,
        ]
        return differences.first(where: \.value)?.key
    }

    /// The four characters that name the codec, where the muxer's own choice would be wrong.
    func tag(in container: Container) -> String? {
        proResProfile.map { Self.proResTags[$0] } ?? container.tag(for: codec.id)
    }

    /// Tells an encoder how to tag its frames.
    func describe(in context: inout AVCodecContext) {
        context.sample_aspect_ratio = pixelAspect.forFFmpeg
        context.colorspace = AVColorSpace(tags.matrix)
        context.color_range = AVColorRange(tags.range)
        context.color_primaries = AVColorPrimaries(tags.primaries)
        context.color_trc = AVColorTransferCharacteristic(tags.transfer)
        context.chroma_sample_location = AVChromaLocation(tags.chromaLocation)
    }

    /// The description of a stream in this format, for a muxer.
    func parameters(extradata: [UInt8]) throws -> CodecParameters {
        var owned = avcodec_alloc_context3(nil)
        defer { avcodec_free_context(&owned) }
        let context = try allocated(owned)
        context.pointee.codec_type = AVMEDIA_TYPE_VIDEO
        context.pointee.codec_id = codec.id
        context.pointee.width = Int32(size.width)
        context.pointee.height = Int32(size.height)
        context.pointee.pix_fmt = pixelFormat
        // QuickTime's players look here for whether there is alpha.
        context.pointee.bits_per_coded_sample = picture.hasAlpha ? 32 : 0
        describe(in: &context.pointee)
        let parameters = try CodecParameters(of: context)
        try parameters.setExtradata(extradata)
        return parameters
    }
}
