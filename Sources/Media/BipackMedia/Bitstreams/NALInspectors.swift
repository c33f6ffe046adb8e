import BipackCore
import CFFmpeg

/// Finds H.264's IDR pictures, and gathers the parameter sets that travel in its packets.
struct H264Inspector: PacketInspector {
    /// The first build of x264 whose 4:4:4 follows the standard. Decoders read an earlier one rightly only after its
    /// first packet has named the build, and that packet may be cut away.
    private static let firstStandardX264 = 151
    private static let x264Notice = Array("x264 - core ".utf8)

    private(set) var header: StreamHeader
    private let parser: PacketParser?
    private var format = ConstantFormat()
    private var isFirstPacket = true

    init(header: StreamHeader, parser: PacketParser?) {
        self.header = header
        self.parser = parser
    }

    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole {
        let knownSets = header.parameterSets.count
        let role = header.role(ofUnitsIn: packet)
        // Checked as they come, so that a stream with new sets in every packet does not fill the memory.
        if header.parameterSets.count > max(1, knownSets), H264ParameterSets(header.parameterSets) == nil {
            throw CopyObstacle("gives one parameter set id two meanings")
        }
        guard role != .damaged, let picture = parser?.picture(in: packet) else { return .damaged }
        guard picture.field == nil else { throw .interlaced }
        try format.check([picture.size.width, picture.size.height, Int(picture.pixelFormat.rawValue)])
        if isFirstPacket, picture.pixelFormat.descriptor?.pointee.log2_chroma_w == 0 {
            try checkX264Build(in: packet)
        }
        isFirstPacket = false
        return role
    }

    private func checkX264Build(in packet: Packet) throws(CopyObstacle) {
        let opening = Array(packet.bytes.prefix(4096))
        guard let notice = opening.firstRange(of: Self.x264Notice) else { return }
        let digits = String(decoding: opening[notice.upperBound...].prefix(4), as: UTF8.self).prefix(while: \.isNumber)
        if let build = Int(digits), build < Self.firstStandardX264 {
            throw CopyObstacle("is 4:4:4 from an early x264, which decodes only from its first packet on")
        }
    }
}

/// Finds HEVC's IDR pictures. Its header must hold every parameter set, as `hvc1` demands.
struct HEVCInspector: PacketInspector {
    private static let sequenceSetType: UInt8 = 33

    private(set) var header: StreamHeader

    init(header: StreamHeader) throws(CopyObstacle) {
        self.header = header
        switch header.parameterSets.count(where: { $0[0] >> 1 == Self.sequenceSetType }) {
        case 0: throw CopyObstacle("has its parameter sets only among its frames")
        case 1: break
        default: throw CopyObstacle("has several layers or formats in one stream")
        }
    }

    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole {
        let knownSets = header.parameterSets.count
        let role = header.role(ofUnitsIn: packet)
        guard header.parameterSets.count == knownSets else { throw CopyObstacle("changes its parameter sets midway") }
        return role
    }
}

extension StreamHeader {
    /// It also adds the packet's parameter sets to the header.
    fileprivate mutating func role(ofUnitsIn packet: Packet) -> PacketRole {
        let bytes = packet.bytes
        guard let units = framing?.units(in: bytes), units.count <= Self.mostUnits else { return .damaged }
        let kinds = units.map { kind(ofUnit: bytes[$0.lowerBound]) }
        for (unit, kind) in zip(units, kinds) where kind == .parameterSet {
            add(parameterSet: bytes[unit])
        }
        return switch (kinds.contains(.idrSlice), kinds.contains(.otherSlice)) {
        case (true, false): .startsClosedGOP
        case (false, true): .dependent
        case (true, true), (false, false): .damaged
        }
    }

    /// More than any level allows slices in a picture.
    private static let mostUnits = 2000
}
