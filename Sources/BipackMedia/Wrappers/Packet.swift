import CFFmpeg

/// A piece of one compressed stream.
final class Packet {
    let raw: UnsafeMutablePointer<AVPacket>

    init() throws { raw = try allocated(av_packet_alloc()) }

    deinit {
        var owned: UnsafeMutablePointer<AVPacket>? = raw
        av_packet_free(&owned)
    }

    var stream: Int { Int(raw.pointee.stream_index) }
    var bytes: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: raw.pointee.data, count: Int(raw.pointee.size)) }
    var pts: Int? { timestamp(raw.pointee.pts) }
    var dts: Int? { timestamp(raw.pointee.dts) }
    var duration: Int? { timestamp(raw.pointee.duration).flatMap { $0 > 0 ? $0 : nil } }
    var isKey: Bool { raw.pointee.flags & AV_PKT_FLAG_KEY != 0 }
    /// Whether an edit list hides it: it is decoded for the sake of others, and never shown.
    var isHidden: Bool { raw.pointee.flags & AV_PKT_FLAG_DISCARD != 0 }

    /// The samples at its end that are an encoder's padding.
    var trailingPadding: Int {
        var size = 0
        guard let data = av_packet_get_side_data(raw, AV_PKT_DATA_SKIP_SAMPLES, &size), size >= 8 else { return 0 }
        return Int(UInt32(littleEndian: UnsafeRawPointer(data).loadUnaligned(fromByteOffset: 4, as: UInt32.self)))
    }
}
