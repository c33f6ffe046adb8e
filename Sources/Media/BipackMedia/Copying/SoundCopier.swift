import BipackCore
import CFFmpeg

/// Reads the packets of a `SoundCopy`, timed in samples from the start of the output.
final class SoundCopier {
    /// How far before the start it seeks, since a seek may land late.
    private static let seekMargin: Rational = 2

    let parameters: CodecParameters
    private let copy: SoundCopy
    private let firstSample: Int
    private let sampleCount: Int
    private var demuxer: Demuxer
    /// Where the last packet ended, in samples. It lets FFmpeg undo the rounding of a coarse time base.
    private var lastEnd = BIPACK_NOPTS
    private var upcoming: Packet?

    init(_ copy: SoundCopy) throws {
        self.copy = copy
        parameters = try copy.parameters.copy()
        firstSample = (copy.start * Rational(copy.track.sampleRate)).rounded
        sampleCount = (copy.duration * Rational(copy.track.sampleRate)).rounded
        demuxer = try copy.track.openDemuxer(copy.path)
        upcoming = try seek() ?? read()
        while let packet = upcoming, copy.leavesOut(packet) {
            upcoming = try read()
        }
        try hidePrerollOfOpus()
    }

    var timeBase: Rational { Rational(1, copy.track.sampleRate) }

    /// Nil after the last.
    func next() throws -> Packet? {
        guard let packet = upcoming, let start = packet.pts, start < sampleCount else { return nil }
        upcoming = try read()
        try cut(packet, startingAt: start)
        return packet
    }

    /// A packet from well before the start. Nil if reading must begin at the start of the file, where it then is.
    private func seek() throws -> Packet? {
        let target = copy.start - Self.seekMargin
        guard target > copy.track.start else { return nil }
        if demuxer.seek(stream: copy.track.stream, to: (target / copy.track.timeBase).floor), let packet = try read(),
            copy.leavesOut(packet)
        {
            return packet
        }
        demuxer = try copy.track.openDemuxer(copy.path)
        lastEnd = BIPACK_NOPTS
        return nil
    }

    private func read() throws -> Packet? {
        guard let packet = try demuxer.nextPacket(of: copy.track.stream), let pts = packet.pts, !packet.isCorrupt else {
            return nil
        }
        let ticks = copy.track.timeBase
        let stated = PacketStamp(packet).sampleCount(in: parameters)
        let length = Int32(clamping: stated ?? (Rational(packet.duration ?? 0) * ticks / timeBase).rounded)
        let sample = av_rescale_delta(
            ticks.forFFmpeg, Int64(pts), timeBase.forFFmpeg, length, &lastEnd, timeBase.forFFmpeg)
        guard let start = timestamp(sample), abs(firstSample) < 1 << 60 else { return nil }
        packet.raw.pointee.pts = Int64(start - firstSample)
        packet.raw.pointee.dts = packet.raw.pointee.pts
        packet.raw.pointee.duration = Int64(length)
        packet.raw.pointee.flags = AV_PKT_FLAG_KEY
        return packet
    }

    /// Shortens a packet that reaches past the end. PCM loses the very samples, at the start too.
    private func cut(_ packet: Packet, startingAt start: Int) throws {
        let length = packet.duration ?? 0
        let keptLength = min(length, sampleCount - start)
        packet.raw.pointee.duration = Int64(keptLength)
        guard start < 0 || keptLength < length, let width = copy.bytesPerSample else { return }
        let skipped = max(0, -start)
        try packet.setBytes([Array(packet.bytes.prefix(keptLength * width).dropFirst(skipped * width))])
        packet.delay(by: skipped)
        packet.raw.pointee.duration -= Int64(skipped)
    }

    /// An Opus header says how many samples the decoder drops at the start (RFC 7845, section 4.2).
    private func hidePrerollOfOpus() throws {
        var header = parameters.extradata
        guard copy.isOpus, header.count >= 12, let first = upcoming?.pts else { return }
        let preSkip = Int64((-first).clamped(to: 0...Int(UInt16.max)))
        header.replaceSubrange(10..<12, with: preSkip.bytes.prefix(2))
        try parameters.setExtradata(header)
        parameters.raw.pointee.initial_padding = Int32(preSkip)
    }
}
