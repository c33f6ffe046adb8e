import CFFmpeg

/// Finds the packets of H.264 that hold only the second field of a frame, as broadcasts and camcorders have them.
struct FieldPairs {
    /// The parser reads at most the headers of the first slice, and the small units before it.
    static let headLength = 1 << 13

    private let parser: PacketParser
    /// The parity of the last packet, if it began with a field that may still lack its second.
    private var unpaired: AVPictureStructure?

    /// Nil unless the first packet shows that the stream is interlaced H.264.
    init?(of stream: Demuxer.Stream, first: Packet) {
        guard stream.codec.codec_id == AV_CODEC_ID_H264, let parser = try? PacketParser(CodecParameters(of: stream)),
            parser.picture(in: first)?.isProgressive != true
        else { return nil }
        self.parser = parser
    }

    /// Packets come in the order of the file. Packets that hold both fields all begin with the same parity.
    mutating func isSecondField(_ packet: Packet) -> Bool {
        let field = parser.picture(in: packet)?.field
        let isSecond = field != nil && unpaired != nil && field != unpaired
        unpaired = isSecond ? nil : field
        return isSecond
    }
}
