import BipackCore
import CFFmpeg

/// What the scan of a file records of one stream: its timestamps, and its first frame.
final class TrackScan {
    /// A stream that has given no frame after this many packets is taken to be undecodable.
    private static let mostPacketsWithoutAFrame = 2000

    let stream: Demuxer.Stream
    private(set) var stamps: [PacketStamp] = []
    private(set) var firstPacket: Packet?
    private(set) var firstFrame: Frame?
    /// Its failure says why none of a video stream can be copied.
    private(set) var inspector: Result<any PacketInspector, CopyObstacle>
    /// Whether a packet has brought another header, or another configuration of the channels.
    private(set) var changesHeader = false
    let decoder: Decoder
    private let isSound: Bool

    init(sound stream: Demuxer.Stream) throws {
        self.stream = stream
        decoder = try Decoder(stream)
        isSound = true
        inspector = .failure(CopyObstacle("is sound"))
    }

    init(pictures stream: Demuxer.Stream) throws {
        self.stream = stream
        decoder = try Decoder(stream, isOnlyForFacts: true)
        isSound = false
        inspector = Result(catching: stream.makeInspector)
    }

    func take(_ packet: Packet) throws {
        if stamps.isEmpty { stamps.reserveCapacity(Int(avformat_index_get_entries_count(stream))) }
        stamps.append(PacketStamp(packet, role: role(of: packet)))
        changesHeader = changesHeader || packet.bringsNewHeader || (isSound && differsInADTSHeader(packet))
        firstPacket = firstPacket ?? packet
        if isSound, firstFrame == nil, stamps.count <= Self.mostPacketsWithoutAFrame {
            decoder.send(packet)
            firstFrame = try decoder.receive()
        }
    }

    func finish(reading path: String) throws {
        guard !isSound else {
            firstFrame = try firstFrame ?? decoder.drain()
            return
        }
        // If the first packet is also the first frame shown, draining the decoder gives that frame without decoding any
        // other.
        if let firstPacket, firstPacket.isKey, !firstPacket.isHidden, opensWithItsFirstPicture {
            decoder.send(firstPacket)
            firstFrame = try decoder.drain()
        }
        guard firstFrame == nil, firstPacket != nil else { return }
        decoder.flush()
        let demuxer = try Demuxer(path, keeping: stream.index)
        var sent = 0
        firstFrame = try decoder.nextFrame {
            sent += 1
            return sent > Self.mostPacketsWithoutAFrame ? nil : try demuxer.nextPacket(of: stream.index)
        }
    }

    private func role(of packet: Packet) -> PacketRole {
        guard !packet.isCorrupt else { return .damaged }
        guard case .success(var running) = inspector else { return .dependent }
        do {
            let role = try running.role(of: packet)
            inspector = .success(running)
            return role
        } catch {
            inspector = .failure(error)
            return .dependent
        }
    }

    /// AAC outside MP4 and Matroska states its profile, rate and channels in every packet.
    private func differsInADTSHeader(_ packet: Packet) -> Bool {
        guard stream.codec.codec_id == AV_CODEC_ID_AAC, stream.codec.extradata_size == 0, let firstPacket else {
            return false
        }
        let configuration = { (packet: Packet) in zip(packet.bytes, [0xFF, 0xF0, 0xFD, 0xC0]).map(&) }
        return configuration(packet) != configuration(firstPacket)
    }

    private var opensWithItsFirstPicture: Bool {
        stamps.dropFirst().allSatisfy { later in stamps[0].pts.map { $0 < later.pts ?? .min } ?? false }
    }
}
