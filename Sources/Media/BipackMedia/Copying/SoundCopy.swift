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
    let path: String
    let track: SoundTrack
    let parameters: CodecParameters
    private let container: Container
    /// In the container's seconds.
    let start: Rational
    let duration: Rational
    /// Whether it leaves out the beginning of the file's sound.
    private let cutsStart: Bool

    /// Nil if it must be encoded.
    ///
    /// - Parameters:
    ///   - times: The file's seconds that play from the start of the output.
    ///   - outputDuration: At least as long.
    package init?(
        of file: MediaFile, track number: Int, times: Range<Rational>, outputDuration: Rational, options: SoundOptions,
        container: Container
    ) {
        guard let (track, facts) = file.soundTrack(number), let sound = track.copyable,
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

    package var isPCM: Bool { parameters.codecName.hasPrefix("pcm") }
    var isOpus: Bool { parameters.raw.pointee.codec_id == AV_CODEC_ID_OPUS }

    /// The bytes of one sample of all channels. Nil unless it is PCM.
    var bytesPerSample: Int? {
        isPCM ? Int(av_get_bits_per_sample(parameters.raw.pointee.codec_id)) / 8 * track.channels : nil
    }

    /// Whether the output can hide the first part of a packet: by an edit list, by Opus's pre-skip, or by cutting PCM.
    /// If not, the sound begins with the first whole packet.
    private var canStartAnywhere: Bool { container.isQuickTimeFamily || isOpus || bytesPerSample != nil }

    /// Whether a packet is left out for coming before the start. Its times are in samples from there.
    func leavesOut(_ packet: Packet) -> Bool {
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
