import CFFmpeg

/// A packet's times and flags, without its data.
struct PacketStamp: BitwiseCopyable {
    let isKey: Bool
    let isHidden: Bool
    let isCorrupt: Bool
    // An hour has 300,000 packets, so these are stored as FFmpeg has them, in less room than optionals take.
    private let rawSize: Int32
    private let rawPadding: UInt32
    private var rawDuration: Int32
    private var rawPTS: Int64
    private var rawDTS: Int64
    private let rawPosition: Int64

    init(_ packet: Packet) {
        isKey = packet.isKey
        isHidden = packet.isHidden
        isCorrupt = packet.isCorrupt
        rawSize = packet.raw.pointee.size
        rawPadding = UInt32(clamping: packet.trailingPadding)
        rawDuration = Int32(clamping: packet.duration ?? 0)
        rawPTS = packet.raw.pointee.pts
        rawDTS = packet.raw.pointee.dts
        rawPosition = packet.raw.pointee.pos
    }

    var pts: Int? { timestamp(rawPTS) }
    var dts: Int? { timestamp(rawDTS) }
    var duration: Int? { rawDuration > 0 ? Int(rawDuration) : nil }
    var position: Int? { rawPosition >= 0 ? timestamp(rawPosition) : nil }
    var trailingPadding: Int { Int(rawPadding) }

    /// The samples in a packet of sound, if its codec and its size tell.
    func sampleCount(in parameters: CodecParameters) -> Int? {
        let count = av_get_audio_frame_duration2(parameters.raw, rawSize)
        return count > 0 ? Int(count) : nil
    }

    mutating func delay(by ticks: Int) {
        rawPTS = pts.map { Int64($0 + ticks) } ?? BIPACK_NOPTS
        rawDTS = dts.map { Int64($0 + ticks) } ?? BIPACK_NOPTS
    }

    /// Makes it last for as long as the next packet does too.
    mutating func extend(by packet: Packet) {
        rawDuration = Int32(clamping: Int(rawDuration) + (packet.duration ?? 0))
    }
}
