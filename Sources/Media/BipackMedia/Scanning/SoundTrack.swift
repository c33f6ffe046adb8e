import BipackCore
import CFFmpeg

/// What the scan of a file has found of one of its sounds.
struct SoundTrack: Sendable {
    private let locator: StreamLocator
    let timeBase: Rational
    /// The timestamp of the first sample, if the track has timestamps.
    let firstTick: Int?
    /// The samples in the first frame, which an encoder's delay may have shortened.
    let firstFrameLength: Int
    let sampleRate: Int
    let channels: Int
    /// 0 for a codec that has no depth.
    let depth: Int
    /// Whether its first and last samples are the recording's, with none of an encoder's padding around them.
    let isGapless: Bool
    let isLossy: Bool
    /// Whether its timestamps tell its length to the sample.
    let hasExactDuration: Bool
    /// In a short Vorbis file, FFmpeg 5 times all samples late by this many, and takes them for padding at the end.
    let lateSamples: Int
    /// FFmpeg's first name for it.
    let container: String
    let copyable: CopyableSound?
    private(set) var duration: Rational = 0
    private let corrections: StreamClock.Corrections

    /// Nil if none of it can be decoded.
    init?(_ scanned: TrackScan, container: String) throws {
        guard let first = scanned.firstFrame?.raw.pointee, first.sample_rate > 0 else { return nil }
        let codec = scanned.stream.codec
        locator = scanned.stream.locator
        timeBase = scanned.stream.timeBase
        firstTick = timestamp(first.pts)
        firstFrameLength = Int(first.nb_samples)
        sampleRate = Int(first.sample_rate)
        channels = Int(first.ch_layout.nb_channels)
        depth = Int(max(av_get_exact_bits_per_sample(codec.codec_id), codec.bits_per_raw_sample))
        copyable = try CopyableSound(scanned, container: container)
        corrections = scanned.corrections
        isLossy = (avcodec_descriptor_get(codec.codec_id)?.pointee.props ?? 0) & AV_CODEC_PROP_LOSSLESS == 0
        let hidesDelay = container == "mov" && scanned.stamps.first?.pts ?? 0 < 0
        isGapless =
            !isLossy || hidesDelay || container == "ogg" || scanned.stamps.suffix(4).contains { $0.trailingPadding > 0 }
        hasExactDuration = timeBase <= Rational(1, sampleRate) || container == "mov"
        self.container = container
        let isLate = container == "ogg" && codec.codec_id == AV_CODEC_ID_VORBIS && scanned.stamps.first?.pts == 0
        lateSamples = isLate ? (firstTick ?? 0).clamped(to: 0...(scanned.stamps.last?.trailingPadding ?? 0)) : 0
        duration = duration(of: scanned.stamps) + Rational(lateSamples, sampleRate)
    }

    var stream: Int { locator.index }
    var start: Rational { Rational(firstTick ?? 0) * timeBase }

    func facts(number: Int, timeZero: Rational) -> SoundFacts {
        SoundFacts(
            track: number, start: start - timeZero, end: start - timeZero + duration, sampleRate: sampleRate,
            channels: channels)
    }

    func openDemuxer(_ path: String) throws -> Demuxer { try Demuxer(path, keeping: locator, corrections: corrections) }

    private func duration(of all: [PacketStamp]) -> Rational {
        let shown = all.lazy.filter { !$0.isHidden }
        let stamps = Array(shown.suffix(4))
        let frameDuration = Rational(firstFrameLength, sampleRate)
        guard let firstTick, let last = stamps.last, let lastStart = last.pts else {
            return Rational(shown.count) * frameDuration
        }
        let interval = stamps.dropLast().last?.pts.map { lastStart - $0 }
        let lastDuration = (last.duration ?? interval).map { Rational($0) * timeBase } ?? frameDuration
        // Some containers shorten the last packet for its padding as well, which must not be taken off twice.
        let isWhole = interval.map { (last.duration ?? $0) >= $0 - 1 } ?? true
        let padding = stamps.dropLast(isWhole ? 0 : 1).reduce(0) { $0 + $1.trailingPadding }
        return max(0, Rational(lastStart - firstTick) * timeBase + lastDuration - Rational(padding, sampleRate))
    }
}
