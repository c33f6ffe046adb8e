/// Every ProRes frame stands alone, and states its own format (SMPTE RDD 36).
struct ProResInspector: PacketInspector {
    let header: StreamHeader
    var format = ConstantFormat()

    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole {
        let bytes = packet.bytes
        guard bytes.count >= 28, bytes[4..<8].elementsEqual("icpf".utf8) else { return .damaged }
        // The width, the height, the chroma format with the interlacing, and the depth of the alpha.
        try format.check((bytes[16..<20] + [bytes[20] & 0xCC, bytes[25] & 0x0F]).map(Int.init))
        return .startsClosedGOP
    }
}

/// FFV1's key frames reset its coder's statistics, which the frames after them go on from.
///
/// A packet is range-coded (RFC 9043), and its first symbols divide the range of its first two bytes evenly: whether it
/// is a key frame, and then, before version 2, whether the version is 0.
struct FFV1Inspector: PacketInspector {
    private static let leastOfKeyFrame = 0x7F80
    private static let leastOfVersion0 = 0xBF40

    var header: StreamHeader
    var format = ConstantFormat()

    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole {
        var reader = BitReader(packet.bytes)
        let opening = reader.number(16)
        guard !reader.isOverrun else { return .damaged }
        guard opening >= Self.leastOfKeyFrame else { return .dependent }
        if header.extradata.isEmpty {
            let version = opening >= Self.leastOfVersion0 ? 0 : 1
            try format.check([version])
            header.earlyFFV1Version = version
        }
        return .startsClosedGOP
    }
}
