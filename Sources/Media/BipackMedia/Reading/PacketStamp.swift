import CFFmpeg

/// A packet's times and flags, without its data.
struct PacketStamp {
    let isKey: Bool
    let isHidden: Bool
    let role: PacketRole
    // An hour has 300,000 packets, so these are stored as FFmpeg has them, in less room than optionals take.
    private let rawSize: Int32
    private let rawPadding: UInt32
    private let rawPTS: Int64
    private let rawDTS: Int64
    private let rawDuration: Int64

    init(_ packet: Packet, role: PacketRole) {
        isKey = packet.isKey
        isHidden = packet.isHidden
        self.role = role
        rawSize = packet.raw.pointee.size
        rawPadding = UInt32(clamping: packet.trailingPadding)
        rawPTS = packet.raw.pointee.pts
        rawDTS = packet.raw.pointee.dts
        rawDuration = Int64(packet.duration ?? 0)
    }

    /// The samples in a packet of sound, if its codec and its size tell.
    func sampleCount(in parameters: CodecParameters) -> Int? {
        let count = av_get_audio_frame_duration2(parameters.raw, rawSize)
        return count > 0 ? Int(count) : nil
    }

    var pts: Int? { timestamp(rawPTS) }
    var dts: Int? { timestamp(rawDTS) }
    var duration: Int? { rawDuration > 0 ? Int(rawDuration) : nil }
    var trailingPadding: Int { Int(rawPadding) }
}
