import BipackCore
import CFFmpeg

/// A file's sound, if it has one format and no gap from first to last, so that any part of it can be copied.
struct CopyableSound: Sendable {
    /// The containers whose header fixes the format of all the sound.
    private static let fixedFormats: Set = ["mov", "matroska", "wav", "flac"]

    let parameters: CodecParameters
    /// The most packets that start within any one second.
    let peakPacketRate: Int
    /// Whether an edit list hides what comes before its start.
    let hasEditList: Bool

    init?(_ scanned: TrackScan, container: String) throws {
        guard let first = scanned.firstFrame, first.pts != nil, first.raw.pointee.sample_rate > 0 else { return nil }
        parameters = try scanned.decoder.parameters
        peakPacketRate = Self.mostPacketsInASecond(of: scanned)
        hasEditList = container == "mov"
        // The scan has compared the headers that AAC's packets have in any other container.
        guard Self.fixedFormats.contains(container) || parameters.codecName == "aac", !scanned.log.changesHeader,
            scanned.corrections.jumps.isEmpty,
            isContinuous(scanned, rate: Double(first.raw.pointee.sample_rate))
        else { return nil }
    }

    private static func mostPacketsInASecond(of scanned: TrackScan) -> Int {
        let stamps = scanned.stamps
        let second = (1 / scanned.stream.timeBase).ceiling
        var first = 0
        return stamps.indices.reduce(0) { most, last in
            while (stamps[last].pts ?? 0) - (stamps[first].pts ?? 0) > second { first += 1 }
            return max(most, last - first + 1)
        }
    }

    /// Compressed packets keep their own times when they are copied, so small gaps between them stay as they are. PCM
    /// loses its gaps in most containers, so there they add up.
    private func isContinuous(_ scanned: TrackScan, rate: Double) -> Bool {
        let tick = scanned.stream.timeBase.double
        let isPCM = parameters.codecName.hasPrefix("pcm")
        var drift = 0.0
        return zip(scanned.stamps, scanned.stamps.dropFirst()).allSatisfy { packet, next in
            guard !packet.isCorrupt, let start = packet.pts, let nextStart = next.pts, start < nextStart else {
                return false
            }
            let length =
                packet.sampleCount(in: parameters).map { Double($0) / rate } ?? Double(packet.duration ?? 0) * tick
            let gap = Double(nextStart - start) * tick - length
            drift += gap
            return (isPCM ? abs(drift) : gap) <= SoundDecoder.driftAllowed.double
        }
    }
}
