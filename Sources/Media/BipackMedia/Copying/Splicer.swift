import BipackCore
import CFFmpeg

/// Makes one stream of copied and encoded packets: one header that serves them all, one framing, and timestamps that
/// rise across every join.
struct Splicer {
    let parameters: CodecParameters
    let times: SplicedTimes
    private let reorderDepth: Int
    /// Nil for a codec without NAL units.
    private let framing: NALFraming?
    /// Nil if every frame is copied.
    private let encodedHeader: StreamHeader?
    private var packetCount = 0

    init(_ splice: Splice, times: SplicedTimes, encoder: VideoEncoder?) throws {
        self.times = times
        reorderDepth = splice.reorderDepth
        encodedHeader = try encoder.flatMap { StreamHeader(codec: splice.format.codec, parameters: try $0.parameters) }
        // The muxer turns Annex B into lengths if the header is Annex B too, as HEVC's is from a transport stream.
        let isH264 = splice.format.codec == .h264
        framing = isH264 ? .lengths(4) : splice.header.framing
        let extradata = try isH264 ? Self.avcC(of: splice, adding: encodedHeader) : splice.header.extradata
        parameters = try splice.format.parameters(extradata: extradata)
        parameters.raw.pointee.video_delay = Int32(reorderDepth)
    }

    /// Takes packets in decoding order. Each one's timestamp is its frame in the output, and becomes ticks of `times`.
    ///
    /// - Parameters:
    ///   - source: The header of the file that it was copied from; nil if it was encoded.
    ///   - segmentStart: The first frame of its segment.
    mutating func splice(_ packet: Packet, from source: StreamHeader?, segmentStart: Int) throws {
        // Every packet is one frame, so the first of a segment comes after as many packets as frames.
        let followsJoin = packetCount == segmentStart && segmentStart > 0
        if let header = source ?? encodedHeader {
            try reframe(packet, from: header, repeatsSets: followsJoin && header.codec == .h264)
        }
        try retime(packet)
        av_packet_free_side_data(packet.raw)
        packetCount += 1
    }

    /// The nth packet is decoded when the frame that is `reorderDepth` before the nth shows.
    private func retime(_ packet: Packet) throws {
        guard let frame = packet.pts, frame >= packetCount - reorderDepth else {
            throw Problem.failed(
                nil, "the encoder reorders frames further than the copied video", advice: "export without copying")
        }
        let start = times.timestamp(ofFrame: frame)
        packet.raw.pointee.pts = Int64(start)
        packet.raw.pointee.dts = Int64(times.timestamp(ofFrame: packetCount - reorderDepth))
        packet.raw.pointee.duration = Int64(times.timestamp(ofFrame: frame + 1) - start)
    }

    /// Gives the packet the stream's framing. The header lists every parameter set, so the packet keeps none, unless
    /// it is to repeat those of its own video for a player that does not look at the header again.
    private func reframe(_ packet: Packet, from header: StreamHeader, repeatsSets: Bool) throws {
        guard let framing else { return }
        let bytes = packet.bytes
        guard let units = header.framing?.units(in: bytes) else {
            throw Problem.failed(nil, "a video packet is damaged")
        }
        let kind = { (unit: Range<Int>) in header.kind(ofUnit: bytes[unit.lowerBound]) }
        let kept = units.filter { kind($0) != .parameterSet && kind($0) != .endOfStream }
        guard repeatsSets || kept.count < units.count || header.framing != framing else { return }
        var parts = kept.map { Array(bytes[$0]) }
        if repeatsSets {
            parts.insert(contentsOf: header.parameterSets, at: kept.prefix { kind($0) == .delimiter }.count)
        }
        try packet.setBytes(parts.flatMap { [framing.prefix(forLength: $0.count), $0] })
    }

    private static func avcC(of splice: Splice, adding encoded: StreamHeader?) throws -> [UInt8] {
        guard let sets = H264ParameterSets(splice.header.parameterSets + (encoded?.parameterSets ?? [])) else {
            throw Problem.failed(
                nil, "the encoder's parameter sets collide with the copied video's", advice: "export without copying")
        }
        let picture = splice.format.picture
        let chromaFormat: UInt8 = picture.chroma.spacing.height == 2 ? 1 : picture.chroma.spacing.width == 2 ? 2 : 3
        return sets.configuration(chromaFormat: chromaFormat, bitDepth: UInt8(picture.bitDepth))
    }
}
