import BipackCore
import CFFmpeg

/// What a packet is to copying.
enum PacketRole: UInt8 {
    /// Neither it nor any later packet needs an earlier one.
    case startsClosedGOP
    case dependent
    /// Its GOP cannot be copied.
    case damaged
}

/// Why a stream cannot be copied, as the rest of a sentence that begins with its file's name.
package struct CopyObstacle: Error, Hashable, Sendable {
    package let cause: String

    package init(_ cause: String) {
        self.cause = cause
    }

    static let changesFormat = CopyObstacle("changes its size or format midway")
    static let interlaced = CopyObstacle("is interlaced")
    static let damagedHeader = CopyObstacle("has a damaged header")
}

/// Reads the headers in a video stream's packets as its file is scanned, to learn where the stream can be cut.
protocol PacketInspector {
    var header: StreamHeader { get }

    /// Packets come in the order of the file. It throws if no part of the stream may be copied.
    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole
}

extension Demuxer.Stream {
    func makeInspector() throws(CopyObstacle) -> any PacketInspector {
        guard let copied = CopiedCodec(rawValue: codecName) else {
            let names = CopiedCodec.allCases.map(\.rawValue).joined(separator: ", ")
            throw CopyObstacle("is \(codecName), and not one of \(names)")
        }
        guard let parameters = try? CodecParameters(of: self),
            let header = StreamHeader(codec: copied, parameters: parameters)
        else { throw .damagedHeader }
        return switch copied {
        case .h264: H264Inspector(header: header, parser: try? PacketParser(parameters))
        case .hevc: try HEVCInspector(header: header)
        case .vp9: VP9Inspector(header: header)
        case .prores: ProResInspector(header: header)
        case .ffv1: FFV1Inspector(header: header)
        }
    }
}

/// A value that must be the same wherever a stream states it.
struct ConstantFormat {
    private var first: [Int]?

    mutating func check(_ fields: [Int]) throws(CopyObstacle) {
        first = first ?? fields
        guard fields == first else { throw .changesFormat }
    }
}

/// Every ProRes frame stands alone, and states its own format (SMPTE RDD 36).
private struct ProResInspector: PacketInspector {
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
private struct FFV1Inspector: PacketInspector {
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
