import BipackCore

/// The packets of one sound track, in order.
///
/// Every demuxer of an MP4 holds the file's whole index. So where many layers play at once, the later ones read their
/// packets in batches, and close the file in between.
final class SoundPackets {
    private static let mostKeptOpen = 12
    /// A batch ends once it has both the bytes and the seconds, or the most bytes.
    private static let batchSize = (bytes: 64 << 10, seconds: 3.0, mostBytes: 4 << 20)
    private static let readerCount = Locked(0)

    private let path: String
    private let track: SoundTrack
    private let readsBatches: Bool
    private var demuxer: Demuxer?
    private var batch: ArraySlice<Packet> = []
    /// The last packet that was read before the file was closed.
    private var last: PacketStamp?

    /// - Parameter demuxer: Of the track, at its start.
    init(_ demuxer: Demuxer, of track: SoundTrack, path: String) {
        self.path = path
        self.track = track
        self.demuxer = demuxer
        readsBatches = Self.count(1) > Self.mostKeptOpen && demuxer.isIndexed
    }

    deinit { _ = Self.count(-1) }

    /// Asks to go to or before a timestamp.
    func seek(to timestamp: Int) throws -> Bool {
        batch = []
        last = nil
        return try opened().seek(stream: track.stream, to: timestamp)
    }

    /// Seeking to the first timestamp is not a rewind in every container. Opening the file again is.
    func rewind() {
        batch = []
        last = nil
        demuxer = nil
    }

    func next() throws -> Packet? {
        guard readsBatches else { return try opened().nextPacket(of: track.stream) }
        if batch.isEmpty { try readBatch() }
        return batch.popFirst()
    }

    private static func count(_ change: Int) -> Int {
        readerCount.withLock { count in
            count += change
            return count
        }
    }

    private func opened() throws -> Demuxer {
        let open = try demuxer ?? last.map(reopened) ?? track.openDemuxer(path)
        demuxer = open
        return open
    }

    /// It stays open at the end of the track, where there is nothing to come back to.
    private func readBatch() throws {
        let open = try opened()
        var packets: [Packet] = []
        var bytes = 0
        var seconds = 0.0
        var isFull: Bool {
            bytes >= (seconds < Self.batchSize.seconds ? Self.batchSize.mostBytes : Self.batchSize.bytes)
        }
        while !isFull, let packet = try open.nextPacket(of: track.stream) {
            packets.append(packet)
            bytes += packet.bytes.count
            seconds += Double(packet.duration ?? 0) * track.timeBase.double
        }
        batch = packets[...]
        guard isFull else { return }
        last = packets.last.map(PacketStamp.init)
        demuxer = nil
    }

    /// An edit list may make a seek miss the packet, and then the file is read from its start.
    private func reopened(after stamp: PacketStamp) throws -> Demuxer {
        for target in [stamp.dts, nil] {
            let open = try track.openDemuxer(path)
            _ = target.map { open.seek(stream: track.stream, to: $0) }
            while let packet = try open.nextPacket(of: track.stream) {
                if packet.position == stamp.position, packet.dts == stamp.dts { return open }
            }
        }
        throw Problem.changed(path)
    }
}
