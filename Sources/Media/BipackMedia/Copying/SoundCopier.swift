import BipackCore
import CFFmpeg

/// A part of a file's sound that an output can take as it is.
package struct SoundCopy: Sendable {
    /// A camera's sound often starts a little after its picture, or stops a little before. A longer silence is encoded.
    private static let longestSilence = Rational(1, 4)
    /// Where the output can neither hide nor pad a part of a packet, it loses at most this much.
    private static let longestLoss = Rational(1, 30)

    let peakPacketRate: Int
    private let hasEditList: Bool
    fileprivate let path: String
    fileprivate let track: SoundTrack
    fileprivate let parameters: CodecParameters
    fileprivate let container: Container
    /// In the container's seconds.
    fileprivate let start: Rational
    fileprivate let duration: Rational
    /// Whether it leaves out the beginning of the file's sound.
    private let cutsStart: Bool

    /// Nil if it must be encoded.
    ///
    /// - Parameters:
    ///   - times: The file's seconds that play from the start of the output.
    ///   - outputDuration: At least as long.
    package init?(
        of file: MediaFile, times: Range<Rational>, outputDuration: Rational, options: SoundOptions,
        container: Container
    ) {
        guard let track = file.soundTrack, let facts = file.facts.sound, let sound = file.copyableSound,
            container.copiedSoundCodecs.contains(sound.parameters.codecName), options.allow(sound.parameters)
        else { return nil }
        path = file.path
        self.track = track
        self.container = container
        parameters = sound.parameters
        peakPacketRate = sound.peakPacketRate
        hasEditList = sound.hasEditList
        start = times.lowerBound - facts.start + track.start
        duration = min(times.upperBound, facts.end) - times.lowerBound
        cutsStart = times.lowerBound > max(0, facts.start)
        let silenceBefore = facts.start - times.lowerBound
        let silenceAfter = outputDuration - duration
        // A file of sound alone has nothing else to keep its timing and its length.
        let isWhole =
            container.holdsPictures
            ? max(silenceBefore, silenceAfter) <= Self.longestSilence
            : silenceBefore <= 0 && silenceAfter <= Self.longestLoss
        let startsWell = canStartAnywhere || !cutsStart || Rational(packetLength, track.sampleRate) <= Self.longestLoss
        guard duration > 0, isWhole, startsWell else { return nil }
    }

    /// In samples. Where the codec's packets differ, the first stands for all.
    private var packetLength: Int { max(Int(parameters.raw.pointee.frame_size), track.firstFrameLength) }

    fileprivate var isOpus: Bool { parameters.raw.pointee.codec_id == AV_CODEC_ID_OPUS }

    /// The bytes of one sample of all channels. Nil unless it is PCM.
    fileprivate var bytesPerSample: Int? {
        parameters.codecName.hasPrefix("pcm")
            ? Int(av_get_bits_per_sample(parameters.raw.pointee.codec_id)) / 8 * track.channels : nil
    }

    /// Whether the output can hide the first part of a packet: by an edit list, by Opus's pre-skip, or by cutting PCM.
    /// If not, the sound begins with the first whole packet.
    private var canStartAnywhere: Bool { container.isQuickTimeFamily || isOpus || bytesPerSample != nil }

    /// Whether a packet is left out for coming before the start. Its times are in samples from there.
    fileprivate func leavesOut(_ packet: Packet) -> Bool {
        let start = packet.pts ?? 0
        guard !canStartAnywhere else { return start + (packet.duration ?? 0) <= -preroll }
        // Whatever stays is heard, so only an encoder's delay does, and only if the source does not hide it either.
        return start < (cutsStart || hasEditList ? 0 : -packetLength * 9 / 8)
    }

    /// The samples before the start that are kept, and hidden, because the decoder needs them.
    private var preroll: Int {
        guard bytesPerSample == nil else { return 0 }
        // An encoder's own delay, which the source hides as well.
        guard cutsStart else { return track.sampleRate / 10 }
        return switch parameters.codecName {
        case "alac", "flac": 0
        // Opus converges in 80 ms, and an MP3 frame takes bits from several before it.
        case "opus", "mp3": track.sampleRate * 2 / 25
        default: packetLength
        }
    }
}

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
        demuxer = try Demuxer(copy.path, keeping: copy.track.stream)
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
        demuxer = try Demuxer(copy.path, keeping: copy.track.stream)
        lastEnd = BIPACK_NOPTS
        return nil
    }

    private func read() throws -> Packet? {
        guard let packet = try demuxer.nextPacket(of: copy.track.stream), let pts = packet.pts, !packet.isCorrupt else {
            return nil
        }
        let ticks = copy.track.timeBase
        let stated = Int(av_get_audio_frame_duration2(parameters.raw, packet.raw.pointee.size))
        let length = Int32(clamping: stated > 0 ? stated : (Rational(packet.duration ?? 0) * ticks / timeBase).rounded)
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

extension SoundOptions {
    /// Whether nothing was asked for that this sound is not already.
    fileprivate func allow(_ sound: CodecParameters) -> Bool {
        let fields = sound.raw.pointee
        let encoder = try? codec.map { try findEncoder($0, of: AVMEDIA_TYPE_AUDIO, usualNames: []) }
        return (codec == nil || encoder?.pointee.id == fields.codec_id)
            && (chosenRate ?? Int(fields.sample_rate)) == fields.sample_rate
            && (chosenChannels ?? Int(fields.ch_layout.nb_channels)) == fields.ch_layout.nb_channels
    }
}
