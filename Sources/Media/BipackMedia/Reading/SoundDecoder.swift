import BipackCore
import CFFmpeg

/// A file's sound as stereo at its own rate, by sample number. Sample 0 is the first that the track has.
final class SoundDecoder: SoundStream {
    /// Consecutive samples, and the number of the first.
    private typealias Run = (start: Int, samples: [StereoSample])

    /// Codecs need some sound before the target to warm up.
    private static let preroll = Rational(1, 2)
    /// Timestamps jitter, so samples are counted. A timestamp this far from the count is a real gap or overlap.
    static let driftAllowed = Rational(1, 25)

    /// More bytes than an unfinished last packet has.
    private static let longestPacket = 4096

    private let path: String
    private let track: SoundTrack
    private let warnings: Warnings
    private let packets: SoundPackets
    private let decoder: Decoder
    private var downmix: Downmix?

    /// The next sample to deliver.
    private var position: Int
    /// Nil once the track has ended.
    private var run: Run?
    /// What is added to timestamps since they jumped back, as they do where recordings were joined.
    private var restartOffset = 0
    private var bytesSinceFrame = 0

    init(_ path: String, track: SoundTrack, from firstSample: Int, warnings: Warnings) throws {
        self.path = path
        self.track = track
        self.warnings = warnings
        position = firstSample
        let demuxer = try track.openDemuxer(path)
        packets = SoundPackets(demuxer, of: track, path: path)
        decoder = try within(path) { try Decoder(demuxer.streams[track.stream]) }
        if try !seek() {
            run = try nextRun(expectedAt: 0)
        }
    }

    func read(_ count: Int) throws -> [StereoSample] {
        var result = [StereoSample](repeating: .zero, count: count)
        let wanted = position..<position + count
        while let (start, samples) = run, start < wanted.upperBound {
            let end = start + samples.count
            for sample in (start..<end).clamped(to: wanted) {
                result[sample - position] = samples[sample - start]
            }
            guard end <= wanted.upperBound else { break }
            run = try nextRun(expectedAt: end)
        }
        position = wanted.upperBound
        return result
    }

    /// Decodes all the rest, and returns the number of samples that the track has.
    func readToEnd() throws -> Int {
        var end = 0
        while let (start, samples) = run {
            end = start + samples.count
            run = try nextRun(expectedAt: end)
        }
        return end
    }

    /// Goes to a little before `position`. False if decoding must begin at the start of the file, where it then is.
    private func seek() throws -> Bool {
        guard let firstTick = track.firstTick else { return false }
        let target = Rational(position, track.sampleRate)
        var lead = Self.preroll
        while target > lead {
            if try packets.seek(to: (Rational(firstTick) + (target - lead) / track.timeBase).floor) {
                run = try nextRun(expectedAt: nil)
                if let run, Rational(run.start, track.sampleRate) <= target - Self.preroll / 2 { return true }
            }
            decoder.flush()
            lead = lead * 8
        }
        if lead > Self.preroll {
            packets.rewind()
        }
        return false
    }

    private func nextRun(expectedAt expected: Int?) throws -> Run? {
        decoder.sawDamage = false
        bytesSinceFrame = 0
        guard let frame = try decoder.nextFrame(from: nextPacket) else {
            warnIfEndIsLost(after: expected ?? position)
            return nil
        }
        let samples = try within(path) { try stereo(from: frame) }
        guard let stamped = stampedStart(of: frame) else { return expected.map { ($0, samples) } }
        guard let expected else { return (stamped, samples) }
        if decoder.sawDamage {
            warnings.add(path, "its sound is damaged, and has gaps")
            return (stamped + restartOffset, samples)
        }
        if stamped + restartOffset < expected - track.sampleRate {
            restartOffset = expected - stamped
        }
        let drift = Rational(abs(stamped + restartOffset - expected), track.sampleRate)
        return (drift > Self.driftAllowed ? stamped + restartOffset : expected, samples)
    }

    /// Tags after the last packet fail to decode too, and lose nothing. A transport stream has no tags.
    private func warnIfEndIsLost(after sample: Int) {
        let endsEarly = Rational(sample, track.sampleRate) < track.duration - Self.preroll
        guard decoder.sawDamage, endsEarly || (track.container == "mpegts" && bytesSinceFrame > Self.longestPacket)
        else { return }
        warnings.add(path, "its sound is damaged or changes its codec, and ends early")
    }

    private func nextPacket() throws -> Packet? {
        let packet = try packets.next()
        packet?.trailingPadding -= track.lateSamples
        bytesSinceFrame += packet?.bytes.count ?? 0
        return packet
    }

    /// Where a frame's timestamp puts it. Matroska rounds to milliseconds, which the regular length of frames undoes.
    private func stampedStart(of frame: Frame) -> Int? {
        guard let pts = frame.pts, let firstTick = track.firstTick else { return nil }
        let samplesPerTick = track.timeBase * Rational(track.sampleRate)
        let exact = Rational(pts - firstTick) * samplesPerTick
        guard exact.magnitude < Rational(1 << 50) else { return nil }
        let length = max(1, Int(frame.raw.pointee.nb_samples))
        let onGrid = track.firstFrameLength + Rational(exact.rounded - track.firstFrameLength, length).rounded * length
        return (Rational(onGrid) - exact).magnitude < samplesPerTick * Rational(3, 2) && samplesPerTick > 1
            ? onGrid : exact.rounded
    }

    private func stereo(from frame: Frame) throws -> [StereoSample] {
        if let downmix, downmix.takes(frame) { return try downmix.stereo(from: frame) }
        let new = try Downmix(for: frame, rate: track.sampleRate)
        downmix = new
        new.guess.map { warnings.add(path, $0) }
        // Each link of a chained Ogg file is timed in its own samples, and FFmpeg reads all by the first link's rate.
        if track.container == "ogg", frame.raw.pointee.sample_rate != track.sampleRate {
            warnings.add(path, "its sample rate changes, so its times and its length are a guess from there on")
        }
        return try new.stereo(from: frame)
    }
}
