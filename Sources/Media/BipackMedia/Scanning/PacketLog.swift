import BipackCore

/// What reading all of a file's packets has shown. It is all that a scan needs of a file but its opening.
struct PacketLog {
    struct Track {
        var stamps: [PacketStamp] = []
        /// Whether a packet has brought another header, or another configuration of the channels.
        var changesHeader = false
        /// The places to seek to that the demuxer has noted on its way.
        var index: [StreamClock.SeekPoint] = []
    }

    /// By the streams' numbers.
    var tracks: [Int: Track] = [:]
    /// The warning about the file's damage.
    var damage: String?
}

/// Keeps what scans have found from one process to the next.
package protocol ScanMemory: Sendable {
    /// Nil unless it has the records of the file as it now is.
    func records(of path: String, status: FileStatus) -> [[UInt8]]?
    func keep(_ records: [[UInt8]], of path: String, status: FileStatus)
}

/// As records: the damage, and for each track its number with its flag, and then its stamps and its index as they lie in memory. So
/// they serve only the program that made them.
extension PacketLog {
    var records: [[UInt8]] {
        let trackRecords = tracks.flatMap { stream, track -> [[UInt8]] in
            [
                Int64(stream).bytes + [track.changesHeader ? 1 : 0], track.stamps.withUnsafeBytes { Array($0) },
                track.index.withUnsafeBytes { Array($0) },
            ]
        }
        return [Array((damage ?? "").utf8)] + trackRecords
    }

    init(records: [[UInt8]]) {
        damage = records.first.flatMap { $0.isEmpty ? nil : String(decoding: $0, as: UTF8.self) }
        func values<Value: BitwiseCopyable>(_ record: [UInt8]) -> [Value] {
            record.withUnsafeBytes { Array($0.bindMemory(to: Value.self)) }
        }
        for first in stride(from: 1, to: records.count - 2, by: 3) {
            tracks[Int(Int64(bytes: records[first].prefix(8)))] = Track(
                stamps: values(records[first + 1]), changesHeader: records[first].last == 1,
                index: values(records[first + 2]))
        }
    }
}
