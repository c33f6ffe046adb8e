/// Finds VP9's key frames, by section 6.2 of its specification. Any frame may change the size, so each is read.
struct VP9Inspector: PacketInspector {
    private static let syncCode = 0x498342
    private static let rgbColorSpace = 7

    let header: StreamHeader
    private var color = ConstantFormat()
    private var size = ConstantFormat()

    init(header: StreamHeader) {
        self.header = header
    }

    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole {
        var reader = BitReader(packet.bytes)
        guard reader.number(2) == 2 else { return .damaged }
        let profile = reader.number(1) + 2 * reader.number(1)
        reader.skip(profile == 3 ? 1 : 0)
        let showsExistingFrame = reader.flag()
        guard !showsExistingFrame else { return .dependent }
        let isKey = !reader.flag()
        let isShown = reader.flag()
        let isErrorResilient = reader.flag()
        if isKey { return try roleOfKeyFrame(&reader, profile: profile) }
        let isIntraOnly = !isShown && reader.flag()
        guard !isIntraOnly else { return .dependent }
        // The reset of the probabilities, the references that it refreshes, and the three that it uses.
        reader.skip((isErrorResilient ? 0 : 2) + 8 + 3 * 4)
        let hasSizeOfReference = reader.flag() || reader.flag() || reader.flag()
        guard !hasSizeOfReference else { return .dependent }
        return try readSize(&reader) ? .dependent : .damaged
    }

    private mutating func roleOfKeyFrame(_ reader: inout BitReader, profile: Int) throws(CopyObstacle) -> PacketRole {
        guard reader.number(24) == Self.syncCode else { return .damaged }
        let depth = reader.number(profile >= 2 ? 1 : 0)
        let space = reader.number(3)
        let range = reader.number(space == Self.rgbColorSpace ? 0 : 1)
        let statesSubsampling = profile % 2 == 1
        let subsampling = reader.number(!statesSubsampling ? 0 : space == Self.rgbColorSpace ? 1 : 3)
        guard try readSize(&reader) else { return .damaged }
        try color.check([profile, depth, space, range, subsampling])
        return .startsClosedGOP
    }

    /// False if the packet ends first.
    private mutating func readSize(_ reader: inout BitReader) throws(CopyObstacle) -> Bool {
        let fields = [reader.number(16), reader.number(16)]
        guard !reader.isOverrun else { return false }
        try size.check(fields)
        return true
    }
}
