import BipackCore
import CFFmpeg

/// What the scan of a file records of one stream: its timestamps, and its first frame.
final class TrackScan {
    /// A stream that has given no frame after this many packets is taken to be undecodable.
    private static let mostPacketsWithoutAFrame = 2000

    let stream: Demuxer.Stream
    let decoder: Decoder
    var log = PacketLog.Track()
    private(set) var firstPacket: Packet?
    private(set) var firstFrame: Frame?
    private(set) var corrections = StreamClock.Corrections()
    private var fieldPairs: FieldPairs?
    private var adtsConfiguration: Int?

    init(_ stream: Demuxer.Stream) throws {
        self.stream = stream
        decoder = try Decoder(stream, isOnlyForFacts: !stream.isSound)
    }

    var stamps: [PacketStamp] { log.stamps }

    /// Whether it needs the data of the next packet for its first frame.
    var needsOpening: Bool {
        firstPacket == nil || (stream.isSound && firstFrame == nil && stamps.count < Self.mostPacketsWithoutAFrame)
    }

    func take(_ packet: Packet, from demuxer: Demuxer) throws {
        if needsOpening {
            try demuxer.load(packet)
            try open(with: packet)
        } else if fieldPairs != nil {
            try demuxer.load(packet, 0..<FieldPairs.headLength)
        }
        if fieldPairs?.isSecondField(packet) == true {
            log.stamps[stamps.count - 1].extend(by: packet)
            return
        }
        log.stamps.append(PacketStamp(packet))
        if packet.bringsNewHeader
            || (adtsConfiguration != nil && ADTSHeader(of: packet)?.configuration != adtsConfiguration)
        {
            log.changesHeader = true
        }
    }

    /// Closes the jumps in its timestamps.
    ///
    /// - Parameter other: The sound of a picture. In a container that may jump, the two have one time base.
    func closeJumps(following picture: TimeJumps?, beside other: TrackScan?) -> TimeJumps {
        let found = TimeJumps(
            closingIn: &log.stamps, timeBase: stream.timeBase, following: picture, beside: other?.stamps ?? [])
        corrections.jumps = found.jumps
        // A sound that sets in only in a later part has been moved from its first frame on.
        if let jump = found.jumps.first, jump.position == stamps.first?.position, let start = firstFrame?.pts {
            firstFrame?.raw.pointee.pts = Int64(start + jump.offset)
        }
        return found
    }

    /// Decodes the first frame, and finds where to seek if FFmpeg's own times are not the track's.
    func finish(reading path: String) throws {
        if !corrections.jumps.isEmpty || (adtsConfiguration != nil && log.changesHeader) {
            corrections.seekPoints = seekPoints()
        }
        corrections.index = log.index
        firstFrame = try stream.isSound ? firstFrame ?? decoder.drain() : firstPicture(in: path)
    }

    private func open(with packet: Packet) throws {
        if firstPacket == nil {
            firstPacket = packet
            fieldPairs = FieldPairs(of: stream, first: packet)
            adtsConfiguration = ADTSHeader.begins(packetsOf: stream) ? ADTSHeader(of: packet)?.configuration : nil
            log.stamps.reserveCapacity(Int(avformat_index_get_entries_count(stream)))
        }
        guard stream.isSound else { return }
        try decoder.send(packet)
        firstFrame = try decoder.receive()
    }

    private func seekPoints() -> [StreamClock.SeekPoint] {
        let points = stamps.compactMap { stamp -> StreamClock.SeekPoint? in
            guard stamp.isKey, let position = stamp.position, let time = stamp.dts ?? stamp.pts else { return nil }
            return StreamClock.SeekPoint(timestamp: time, position: position)
        }
        return points.thinned(for: stream)
    }

    private func firstPicture(in path: String) throws -> Frame? {
        guard let firstPacket else { return nil }
        // If the first packet is also the first frame shown, draining the decoder gives that frame without decoding any
        // other.
        if firstPacket.isKey, !firstPacket.isHidden, fieldPairs == nil, opensWithItsFirstPicture {
            try decoder.send((stamps.count > 1 ? firstPacket.withoutSliceData(in: stream) : nil) ?? firstPacket)
            if let frame = try decoder.drain() { return frame }
        }
        decoder.flush()
        let demuxer = try Demuxer(path, keeping: stream.locator, corrections: corrections)
        var sent = 0
        return try decoder.nextFrame {
            sent += 1
            return sent > Self.mostPacketsWithoutAFrame ? nil : try demuxer.nextPacket(of: stream.index)
        }
    }

    private var opensWithItsFirstPicture: Bool {
        stamps.dropFirst().allSatisfy { later in stamps[0].pts.map { $0 < later.pts ?? .min } ?? false }
    }
}
