import BipackCore
import CFFmpeg

/// Notices where a demuxer has skipped a damaged part of its file without a word.
///
/// A stream's time may leap because nothing was recorded, and bytes between packets may be an index or padding. Both in
/// one place are a hole.
struct HoleFinder {
    /// The most packets by which the two signs of one hole come apart.
    private static let reach = 32
    /// More bytes than a container's headers put between two packets.
    private static let longestHeaders = 1024
    /// Their packets follow one another, and have no times but their count.
    private static let rawSound: Set = ["aac", "mp3", "ac3", "eac3", "loas"]
    private static let longestRawPacket = 8192

    /// The header of the packets that fill a transport stream up to its bit rate.
    private static let nullPacket: [UInt8] = [0x47, 0x1F, 0xFF]

    private let demuxer: Demuxer
    private var hasFoundHole = false
    private var largestPacket = 0
    private let isRawSound: Bool
    private var packetCount = 0
    /// Where the data that has been seen ends, and the most bytes that were passed over so far.
    private var end: Int?
    private var longestSkip = 0
    private var lastTimes: [Int: (dts: Int, interval: Int?)] = [:]
    /// The numbers of the last packets that showed each sign.
    private var lastLeap = Int.min / 2
    private var lastLoss = Int.min / 4

    init(of demuxer: Demuxer) {
        self.demuxer = demuxer
        isRawSound = Self.rawSound.contains(demuxer.format)
    }

    /// Recorders that are stopped often leave their last packet unfinished, which the demuxer reports and is no hole.
    var hasHole: Bool {
        let unread = demuxer.file.status.byteCount - (end ?? 0)
        return hasFoundHole || lacksFrames
            || (demuxer.sawError && !demuxer.isStill && unread > largestPacket + Self.longestHeaders)
    }

    /// - Parameter followsError: Whether the demuxer has reported damage before it.
    mutating func take(_ packet: Packet, followsError: Bool) {
        packetCount += 1
        largestPacket = max(largestPacket, packet.bytes.count)
        let skipsBytes = skipsBytes(before: packet)
        let leap = leap(before: packet)
        // A leap of minutes with no bytes missing is where two recordings were joined, which breaks the counters too.
        lastLeap = leap > 1.5 && (leap < 250 || skipsBytes) ? packetCount : lastLeap
        lastLoss = skipsBytes || packet.isCorrupt ? packetCount : lastLoss
        let holdsJunk = isRawSound && (skipsBytes || packet.bytes.count > Self.longestRawPacket)
        hasFoundHole = hasFoundHole || followsError || holdsJunk || abs(lastLeap - lastLoss) <= Self.reach
    }

    /// An AVI's times are only a count and never leap, but its header says how many frames it has.
    private var lacksFrames: Bool {
        guard demuxer.format == "avi", lastLoss > 0,
            let video = demuxer.streams.first(where: { $0.isVideo }),
            let last = lastTimes[video.index]
        else { return false }
        return last.dts + (last.interval ?? 1) < video.pointee.nb_frames
    }

    private func isPadding(at position: Int) -> Bool {
        demuxer.format == "mpegts" && demuxer.file.bytes(Self.longestHeaders, at: position).contains(Self.nullPacket)
    }

    private mutating func skipsBytes(before packet: Packet) -> Bool {
        guard let position = packet.position else {
            end = end.map { $0 + packet.bytes.count }
            return false
        }
        let skipped = position - (end ?? position)
        end = max(end ?? 0, position + packet.bytes.count)
        defer { longestSkip = max(longestSkip, skipped) }
        return skipped > Self.longestHeaders + 2 * longestSkip && (isRawSound || packetCount > Self.reach)
            && !isPadding(at: position - skipped / 2)
    }

    /// How many times longer the interval before a packet is than the one before that.
    private mutating func leap(before packet: Packet) -> Double {
        guard let dts = packet.dts else { return 0 }
        let last = lastTimes[packet.stream]
        let interval = last.map { dts - $0.dts }
        lastTimes[packet.stream] = (dts, interval)
        guard let interval, let usual = last?.interval, usual > 0 else { return 0 }
        return (Double(interval) - 1) / Double(usual)
    }
}
