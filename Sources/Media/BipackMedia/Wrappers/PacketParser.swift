import BipackCore
import CFFmpeg

/// FFmpeg's parser for a video stream. It tells a packet's format from its headers, without decoding it.
final class PacketParser {
    /// What the headers of a packet's first picture say.
    struct Picture {
        let size: PixelSize
        let pixelFormat: AVPixelFormat
        /// Which field it is. Nil for a whole frame.
        let field: AVPictureStructure?
        let isProgressive: Bool
    }

    private var context: UnsafeMutablePointer<AVCodecContext>?
    private let parser: UnsafeMutablePointer<AVCodecParserContext>

    init(_ parameters: CodecParameters) throws {
        parser = try allocated(bipack_parser_init(parameters.raw.pointee.codec_id))
        parser.pointee.flags |= PARSER_FLAG_COMPLETE_FRAMES
        context = try allocated(avcodec_alloc_context3(nil))
        try check(avcodec_parameters_to_context(context, parameters.raw), nil, "cannot be parsed")
    }

    deinit {
        av_parser_close(parser)
        avcodec_free_context(&context)
    }

    /// Nil if its headers cannot be read.
    func picture(in packet: Packet) -> Picture? {
        var data: UnsafeMutablePointer<UInt8>?
        var size: Int32 = 0
        parser.pointee.width = 0
        av_parser_parse2(
            parser, context, &data, &size, packet.raw.pointee.data, packet.raw.pointee.size, BIPACK_NOPTS, BIPACK_NOPTS,
            0)
        let found = parser.pointee
        guard found.width > 0 else { return nil }
        let isField = [AV_PICTURE_STRUCTURE_TOP_FIELD, AV_PICTURE_STRUCTURE_BOTTOM_FIELD].contains(
            found.picture_structure)
        return Picture(
            size: PixelSize(Int(found.width), Int(found.height)), pixelFormat: AVPixelFormat(found.format),
            field: isField ? found.picture_structure : nil,
            isProgressive: !isField && [AV_FIELD_PROGRESSIVE, AV_FIELD_UNKNOWN].contains(found.field_order))
    }
}
