import BipackCore

/// Reads the headers in all the packets of a video stream, to learn where it can be cut.
struct VideoInspection {
    struct Entry {
        /// Nil if the packet is hidden or damaged.
        let pts: Int?
        let startsClosedGOP: Bool
    }

    /// An inspector reads no more than this of a packet, or of each slice in it.
    private static let headLength = 1100

    private let stream: Int
    private var inspector: Result<any PacketInspector, CopyObstacle>
    private var entries: [Entry] = []

    init(of stream: Demuxer.Stream) {
        self.stream = stream.index
        inspector = Result(catching: stream.makeInspector)
    }

    /// Goes through a file's video. Of an indexed file it reads only the headers.
    init(reading path: String, track: PictureTrack, cancellation: Cancellation?) throws {
        let demuxer = try track.openDemuxer(path)
        self.init(of: demuxer.streams[track.stream])
        demuxer.skipPacketData()
        while case .success(let running) = inspector, let packet = try demuxer.nextPacket(of: stream) {
            try cancellation?.check()
            try Self.loadHeaders(of: packet, as: running.header, from: demuxer)
            take(packet)
        }
    }

    /// Packets come in the order of the file. Those of other streams are passed over.
    mutating func take(_ packet: Packet) {
        guard packet.stream == stream, case .success(var running) = inspector else { return }
        do {
            let role = try packet.isCorrupt ? .damaged : running.role(of: packet)
            inspector = .success(running)
            entries.append(
                Entry(
                    pts: packet.isHidden || role == .damaged ? nil : packet.pts,
                    startsClosedGOP: role == .startsClosedGOP && packet.isKey))
        } catch {
            inspector = .failure(error)
        }
    }

    func video(of track: PictureTrack) -> Result<CopyableVideo, CopyObstacle> {
        Result { () throws(CopyObstacle) in
            try CopyableVideo(track, header: inspector.get().header, packets: entries)
        }
    }

    /// Loads all of a packet but the bodies of its slices.
    private static func loadHeaders(of packet: Packet, as header: StreamHeader, from demuxer: Demuxer) throws {
        guard case .lengths(let width) = header.framing else {
            return try demuxer.load(packet, 0..<(header.framing == nil ? headLength : .max))
        }
        var loaded = 0
        var position = 0
        func load(upTo end: Int) throws {
            guard min(end, packet.bytes.count) > loaded else { return }
            // A little more takes in the slice that follows a few short units.
            try demuxer.load(packet, max(loaded, position)..<end + headLength / 4)
            loaded = end + headLength / 4
        }
        while position + width < packet.bytes.count {
            try load(upTo: position + headLength)
            let end = position + width + Int(bigEndian: packet.bytes[position..<position + width])
            if ![.idrSlice, .otherSlice].contains(header.kind(ofUnit: packet.bytes[position + width])) {
                try load(upTo: end)
            }
            position = end
        }
        try load(upTo: position < packet.bytes.count ? packet.bytes.count : 0)
    }
}
