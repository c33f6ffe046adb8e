import BipackCore
import CFFmpeg

/// A piece of one compressed stream.
package final class Packet {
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
    /// Where in its file it lies. Nil for one that was split from a larger packet, after the first.
    var position: Int? { raw.pointee.pos >= 0 ? timestamp(raw.pointee.pos) : nil }
    var isKey: Bool { raw.pointee.flags & AV_PKT_FLAG_KEY != 0 }
    /// Whether an edit list hides it: it is decoded only because other frames refer to it.
    var isHidden: Bool { raw.pointee.flags & AV_PKT_FLAG_DISCARD != 0 }

    /// Whether the demuxer found it cut short or damaged.
    var isCorrupt: Bool { raw.pointee.flags & AV_PKT_FLAG_CORRUPT != 0 }

    /// Whether it begins another of its stream's headers, as where an MP4 has several sample entries.
    var bringsNewHeader: Bool { av_packet_get_side_data(raw, AV_PKT_DATA_NEW_EXTRADATA, nil) != nil }

    /// Replaces its data by these runs of bytes.
    func setBytes(_ parts: [[UInt8]]) throws {
        let joined = try Packet()
        try check(
            av_new_packet(joined.raw, Int32(clamping: parts.reduce(0) { $0 + $1.count })), nil,
            "a packet cannot be held")
        var end = 0
        for part in parts {
            joined.raw.pointee.data.advanced(by: end).update(from: part, count: part.count)
            end += part.count
        }
        try check(av_packet_copy_props(joined.raw, raw), nil, "a packet cannot be held")
        av_packet_unref(raw)
        av_packet_move_ref(raw, joined.raw)
    }

    /// Moves it later by some ticks of its time base.
    func delay(by ticks: Int) {
        raw.pointee.pts = pts.map { Int64($0 + ticks) } ?? BIPACK_NOPTS
        raw.pointee.dts = dts.map { Int64($0 + ticks) } ?? BIPACK_NOPTS
    }

    /// The samples at its end that are an encoder's padding.
    var trailingPadding: Int {
        get { paddingField.map { Int(UInt32(littleEndian: $0.loadUnaligned(as: UInt32.self))) } ?? 0 }
        set { paddingField?.storeBytes(of: UInt32(clamping: newValue).littleEndian, as: UInt32.self) }
    }

    private var paddingField: UnsafeMutableRawPointer? {
        var size = 0
        guard let data = av_packet_get_side_data(raw, AV_PKT_DATA_SKIP_SAMPLES, &size), size >= 8 else { return nil }
        return UnsafeMutableRawPointer(data + 4)
    }
}

/// As bytes, for the cache: its times and flags, then its data and each piece of side data after a length.
extension Packet {
    package var record: [UInt8] {
        let fields = raw.pointee
        var record = [fields.pts, fields.dts, fields.duration, Int64(fields.flags), Int64(bytes.count)].flatMap(\.bytes)
        record += bytes
        for side in UnsafeBufferPointer(start: fields.side_data, count: Int(fields.side_data_elems)) {
            record += Int64(side.type.rawValue).bytes + Int64(side.size).bytes
            record += UnsafeBufferPointer(start: side.data, count: side.size)
        }
        return record
    }

    package convenience init(record: [UInt8]) throws {
        try self.init()
        var rest = record[...]
        func take(_ count: Int64) throws -> ArraySlice<UInt8> {
            guard (0...Int64(rest.count)).contains(count) else {
                throw Problem.failed(nil, "a cached packet is damaged")
            }
            defer { rest = rest.dropFirst(Int(count)) }
            return rest.prefix(Int(count))
        }
        func number() throws -> Int64 { Int64(bytes: try take(8)) }
        let pts = try number()
        let dts = try number()
        let duration = try number()
        let flags = try number()
        let data = try take(number())
        try check(av_new_packet(raw, Int32(clamping: data.count)), nil, "a cached packet cannot be held")
        _ = UnsafeMutableBufferPointer(start: raw.pointee.data, count: data.count).update(fromContentsOf: data)
        raw.pointee.pts = pts
        raw.pointee.dts = dts
        raw.pointee.duration = duration
        raw.pointee.flags = Int32(truncatingIfNeeded: flags)
        while !rest.isEmpty {
            let type = try AVPacketSideDataType(UInt32(truncatingIfNeeded: number()))
            let side = try take(number())
            let place = try allocated(av_packet_new_side_data(raw, type, side.count))
            _ = UnsafeMutableBufferPointer(start: place, count: side.count).update(fromContentsOf: side)
        }
    }
}
