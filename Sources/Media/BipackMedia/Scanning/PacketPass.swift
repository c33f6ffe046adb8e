import BipackCore
import CFFmpeg

/// One pass over a file's packets, which hands each to the scan of its track. Of an indexed file it reads only the data
/// that a track asks for.
struct PacketPass {
    /// In seconds. Headers round the length, and count an encoder's padding.
    private static let lengthTolerance = 0.5
    private static let toleranceAfterError = 0.1

    let demuxer: Demuxer
    let tracks: [TrackScan]
    let cancellation: Cancellation?

    /// - Parameter observe: Is given each packet of the tracks.
    func readAll(observe: (Packet) throws -> Void) throws -> PacketLog {
        let secondsPerTick = demuxer.streams.map(\.timeBase.double)
        let coverArt = Set(demuxer.streams.filter { $0.isCoverArt }.map(\.index))
        var holes = HoleFinder(of: demuxer)
        var end = 0.0
        demuxer.skipPacketData()
        while let packet = try next() {
            try observe(packet)
            if !demuxer.isIndexed, !coverArt.contains(packet.stream) {
                holes.take(packet, followsError: demuxer.sawError)
            }
            if let start = packet.pts ?? packet.dts, packet.stream < secondsPerTick.count {
                end = max(end, Double(start + (packet.duration ?? 0)) * secondsPerTick[packet.stream])
            }
            // What follows a still's first picture is a thumbnail, a depth map or the like.
            if demuxer.isStill { break }
        }
        for track in tracks {
            track.log.index = demuxer.builtIndex(of: track.stream)
        }
        let hasHole = demuxer.isIndexed ? demuxer.sawError : holes.hasHole
        let logs = Dictionary(uniqueKeysWithValues: tracks.map { ($0.stream.index, $0.log) })
        return PacketLog(tracks: logs, damage: damage(readUntil: end, hasHole: hasHole))
    }

    /// Reads only as far as the tracks' first frames, and gives them the rest from the log of an earlier pass.
    func readOpening(andRestore log: PacketLog) throws {
        let present = tracks.filter { log.tracks[$0.stream.index]?.stamps.isEmpty == false }
        while present.contains(where: \.needsOpening), try next() != nil {}
        for track in tracks {
            track.log = log.tracks[track.stream.index] ?? track.log
        }
    }

    private func next() throws -> Packet? {
        try cancellation?.check()
        guard let packet = try demuxer.nextPacket() else { return nil }
        try tracks.first { $0.stream.index == packet.stream }?.take(packet, from: demuxer)
        return packet
    }

    /// - Parameter end: When the last packet of any stream ends, in seconds.
    private func damage(readUntil end: Double, hasHole: Bool) -> String? {
        let endsEarly =
            !demuxer.isIndexed
            && end < (demuxer.declaredDuration ?? 0)
                - (demuxer.sawError ? Self.toleranceAfterError : Self.lengthTolerance)
        let hasBrokenFragments = demuxer.isIndexed && MP4Boxes(file: demuxer.file).hasBrokenFragments
        if indexPassesEnd || endsEarly || hasBrokenFragments || demuxer.stoppedAtDamage {
            return "is cut short or damaged; only \(end.short) s of it can be read"
        }
        if hasHole { return "is damaged; a part of it cannot be read, and is skipped" }
        // Elsewhere a second video stream is a preview or a depth map. Here it is another programme, or a later part.
        let videos = demuxer.streams.count {
            $0.isVideo && !$0.isCoverArt
        }
        return demuxer.mayJump && videos > 1 ? "has \(videos) video streams, and only one is shown" : nil
    }

    private var indexPassesEnd: Bool {
        demuxer.streams.contains { stream in
            let last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1)
            return last.map { $0.pointee.pos > demuxer.file.status.byteCount - Int($0.pointee.size) } ?? false
        }
    }
}
