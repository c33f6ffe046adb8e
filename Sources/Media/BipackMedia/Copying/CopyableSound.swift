import BipackCore
import CFFmpeg

/// A file's sound, if it has one format and no gap from first to last, so that any part of it can be copied.
struct CopyableSound: Sendable {
    /// The containers whose header fixes the format of all the sound.
    private static let fixedFormats: Set = ["mov", "matroska", "wav", "flac"]
    /// A packet that starts later than this after the one before has ended leaves a gap.
    private static let longestPause = Rational(1, 25)

    let parameters: CodecParameters
    /// The most packets that start within any one second.
    let packetsASecond: Int

    init?(_ scanned: TrackScan, container: String) throws {
        guard let first = scanned.firstFrame, first.pts != nil, first.raw.pointee.sample_rate > 0 else { return nil }
        parameters = try scanned.decoder.parameters
        packetsASecond = Self.mostPacketsInASecond(of: scanned)
        // The scan has compared the headers that AAC's packets have in any other container.
        guard Self.fixedFormats.contains(container) || parameters.codecName == "aac", !scanned.changesHeader,
            Self.isContinuous(
                scanned, packetLength: Int(parameters.raw.pointee.frame_size), rate: Int(first.raw.pointee.sample_rate))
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

    /// - Parameter packetLength: In samples, or 0 if the codec's packets differ.
    private static func isContinuous(_ scanned: TrackScan, packetLength: Int, rate: Int) -> Bool {
        let timeBase = scanned.stream.timeBase
        let pause = (longestPause / timeBase).ceiling
        let fixedLength = packetLength > 0 ? (Rational(packetLength, rate) / timeBase).ceiling : nil
        return zip(scanned.stamps, scanned.stamps.dropFirst()).allSatisfy { packet, next in
            guard packet.role != .damaged, let start = packet.pts, let nextStart = next.pts else { return false }
            return start < nextStart && nextStart - start - (fixedLength ?? packet.duration ?? 0) <= pause
        }
    }
}
