import CFFmpeg

extension Packet {
    /// More than the header of any slice.
    private static let keptOfSlice = 2048

    /// An IDR picture of H.264 or HEVC with each slice cut short. It decodes to a frame that has all of the picture's
    /// facts and next to none of its pixels, in a small part of the time. Nil for another codec.
    func withoutSliceData(in stream: Demuxer.Stream) throws -> Packet? {
        guard let codec = CopiedCodec(rawValue: stream.codecName),
            let header = try StreamHeader(codec: codec, parameters: CodecParameters(of: stream)),
            let framing = header.framing, let units = framing.units(in: bytes)
        else { return nil }
        let kept = units.map { unit in
            header.kind(ofUnit: bytes[unit.lowerBound]) == .idrSlice ? unit.prefix(Self.keptOfSlice) : unit
        }
        let packet = try Packet(record: record)
        try packet.setBytes(kept.map { framing.prefix(forLength: $0.count) + bytes[$0] })
        return packet
    }
}
