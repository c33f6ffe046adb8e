import BipackCore
import CFFmpeg

/// Corrects the timestamps of one stream as its packets are read, so that they rise without a jump.
struct StreamClock: Sendable {
    /// What the scan of the file has found.
    struct Corrections: Sendable {
        /// Rising by position.
        var jumps: [Jump] = []
        /// FFmpeg seeks by its own timestamps, so a corrected stream is sought by bytes. Rising, and empty if no time
        /// is corrected.
        var seekPoints: [SeekPoint] = []
        /// For the demuxer's own index. Without it, a seek would read the file from its start.
        var index: [SeekPoint] = []
    }

    struct Jump: Sendable {
        /// Of the first packet after it.
        let position: Int
        /// What is added to the timestamps from there to the next jump.
        let offset: Int
    }

    struct SeekPoint: BitwiseCopyable, Sendable {
        let timestamp: Int
        let position: Int
    }

    var corrections = Corrections()
    /// FFmpeg times AAC as if it kept its first rate, so its samples are counted here. Nil for any other stream.
    private var counter: (timeBase: Rational, isRaw: Bool)?
    /// Where the last packet of AAC ended.
    private var counted: Rational?
    private var offset = 0

    init() {}

    /// - Parameter isRaw: Whether the file has no timestamps at all.
    init(countingSamplesOf stream: Demuxer.Stream, isRaw: Bool) {
        counter = (stream.timeBase, isRaw)
    }

    var changesTimes: Bool { !corrections.seekPoints.isEmpty || !corrections.jumps.isEmpty }

    func seekPoint(before timestamp: Int) -> SeekPoint? {
        corrections.seekPoints.prefix(corrections.seekPoints.countOfLeading { $0.timestamp <= timestamp }).last
    }

    /// Call it after a seek.
    mutating func restart(at point: SeekPoint?) {
        counted = counter?.isRaw == true ? point.map { Rational($0.timestamp) } : nil
    }

    mutating func retime(_ packet: Packet) {
        countSamples(of: packet)
        if let position = packet.position {
            let jumps = corrections.jumps
            offset = jumps.prefix(jumps.countOfLeading { $0.position <= position }).last?.offset ?? 0
        }
        packet.delay(by: offset)
    }

    /// In a transport stream, only a packet that has a position has a timestamp from the file.
    private mutating func countSamples(of packet: Packet) {
        guard let (timeBase, isRaw) = counter, let header = ADTSHeader(of: packet) else { return }
        let stated = packet.pts.map { Rational($0) }
        guard let start = isRaw || packet.position == nil ? counted ?? stated : stated else { return }
        let end = start + header.duration / timeBase
        counted = end
        packet.raw.pointee.pts = Int64(start.rounded)
        packet.raw.pointee.dts = Int64(start.rounded)
        packet.raw.pointee.duration = Int64(end.rounded - start.rounded)
    }
}
