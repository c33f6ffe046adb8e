import BipackCore
import CFFmpeg

/// Encodes a renderer's pictures, one for each frame from time 0.
final class VideoEncoder {
    let encoder: Encoder
    private let converter = PixelConverter()
    private let pool = BufferPool()
    private let pixelFormat: AVPixelFormat
    /// The colour of the pictures that it is given, and of those that it stores. They differ only for JPEG.
    private let givenColor: ColorDescription
    private let storedColor: ColorDescription
    private let device: DeviceFrames?
    private let pictureType: AVPictureType
    private var frameCount: Int64 = 0

    init(_ track: VideoTrack, flags: Int32 = 0) throws {
        let format = track.settings.pixelFormat
        let isRGB = format.descriptor?.pointee.has(AV_PIX_FMT_FLAG_RGB) == true
        let isJPEG = format == AV_PIX_FMT_YUVJ444P
        // JPEG has no tags for the matrix and the range: it is always full-range BT.601.
        let color = isJPEG ? ColorDescription(space: track.color.space, matrix: .bt601, range: .full) : track.color
        let device =
            try track.settings.needsUpload
            ? DeviceFrames(for: track.settings.codec, size: track.size, format: format) : nil
        self.device = device
        pixelFormat = format
        pictureType = track.settings.forcesKeyFrames ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE
        givenColor = track.color
        storedColor = color
        encoder = try Encoder(track.settings.codec, options: track.settings.options) { context in
            context.width = Int32(track.size.width)
            context.height = Int32(track.size.height)
            context.pix_fmt = format
            device?.attach(to: &context)
            context.sample_aspect_ratio = AVRational(num: 1, den: 1)
            context.framerate = track.rate.perSecond.forFFmpeg
            context.time_base = track.rate.frameDuration.forFFmpeg
            context.thread_count = Int32(track.threads)
            context.flags |= flags
            context.bit_rate = track.settings.usualBitRate(for: track.size, at: track.rate) ?? context.bit_rate
            context.color_range = isRGB ? AVCOL_RANGE_JPEG : color.range.forFFmpeg
            context.colorspace = isRGB ? AVCOL_SPC_RGB : color.matrix.forFFmpeg
            if let matched = track.matched { return matched.describe(in: &context) }
            // A picture file with no tags is sRGB. Tagged BT.709, browsers would show it paler than the video.
            guard !isRGB || color.space.isHDR, !isJPEG else { return }
            context.color_primaries = color.space.primaries.forFFmpeg
            context.color_trc = color.space.transfer.forFFmpeg
            context.chroma_sample_location = AVCHROMA_LOC_LEFT
        }
    }

    deinit {
        // SVT-AV1 1.4 waits for ever on closing unless it has had a frame.
        guard frameCount == 0, encoder.name == "libsvtav1" else { return }
        let size = PixelSize(Int(encoder.context.pointee.width), Int(encoder.context.pointee.height))
        let format = FrameFormat.ycbcr420.pictureFormat(in: givenColor)
        _ = try? encode(Picture(size: size, format: format, pool: BufferPool()))
    }

    var parameters: CodecParameters {
        get throws { try CodecParameters(of: encoder.context) }
    }

    /// The packets that are ready after a picture. Nil ends the stream, and gives all the rest.
    func encode(_ picture: Picture?) throws -> [Packet] {
        let packets = try encoder.encode(picture.map(frame))
        for packet in packets {
            // Without a duration, MP4 ends before its last frame.
            packet.raw.pointee.duration = 1
        }
        return packets
    }

    private func frame(of picture: Picture) throws -> Frame {
        let context = encoder.context.pointee
        let sharesChroma = pixelFormat.descriptor?.pointee.log2_chroma_w != 0
        var frame = try Frame(
            wrapping: picture.format.hasAlpha && picture.format.model == .rgb && sharesChroma
                ? picture.withColorInClearPixels(pool: pool) : picture)
        if frame.pixelFormat != pixelFormat {
            frame = try converter.convert(frame, to: pixelFormat, from: givenColor, into: storedColor)
        }
        frame = try device?.upload(frame) ?? frame
        frame.raw.pointee.pts = frameCount
        frame.raw.pointee.pict_type = pictureType
        frame.raw.pointee.color_range = context.color_range
        frame.raw.pointee.colorspace = context.colorspace
        frame.raw.pointee.color_primaries = context.color_primaries
        frame.raw.pointee.color_trc = context.color_trc
        frame.raw.pointee.chroma_location = context.chroma_sample_location
        frame.raw.pointee.sample_aspect_ratio = context.sample_aspect_ratio
        frameCount += 1
        return frame
    }
}
