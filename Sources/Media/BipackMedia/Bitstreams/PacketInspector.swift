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

/// Reads the headers in a video stream's packets, to learn where the stream can be cut.
protocol PacketInspector {
    var header: StreamHeader { get }

    /// Packets come in the order of the file. It throws if no part of the stream may be copied.
    mutating func role(of packet: Packet) throws(CopyObstacle) -> PacketRole
}

extension Demuxer.Stream {
    func copiedCodec() throws(CopyObstacle) -> CopiedCodec {
        guard let copied = CopiedCodec(rawValue: codecName) else {
            let names = CopiedCodec.allCases.map(\.rawValue).joined(separator: ", ")
            throw CopyObstacle("is \(codecName), and not one of \(names)")
        }
        return copied
    }

    func makeInspector() throws(CopyObstacle) -> any PacketInspector {
        let copied = try copiedCodec()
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
