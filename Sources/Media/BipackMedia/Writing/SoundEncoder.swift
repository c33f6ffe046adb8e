import BipackCore
import CFFmpeg

/// A sound encoder and its settings, chosen and checked before anything is written.
package struct SoundEncoderSettings {
    fileprivate let codec: UnsafePointer<AVCodec>
    fileprivate let form: Resampler.SoundFormat

    package var sampleRate: Int { form.rate }
    package var isLossy: Bool { !codec.has(property: AV_CODEC_PROP_LOSSLESS) }

    package init(_ chosen: SoundOptions, container: Container) throws {
        let usual = container.defaultSoundCodec
        let pcm = chosen.accompaniesMaster ? "pcm_s24le" : usual == "pcm" ? chosen.usualPCM : nil
        let name = chosen.codec ?? pcm ?? usual
        codec = try findEncoder(name, of: AVMEDIA_TYPE_AUDIO, usualNames: SoundOptions.codecs)
        try container.checkHolds(codec, named: name, usual: usual)
        let rates = list(bipack_sample_rates(codec), until: 0).map(Int.init).sorted()
        let hasRate = { (rate: Int) in rates.isEmpty || rates.contains(rate) }
        // A source's rate is kept only where the codec has it.
        let rate = chosen.chosenRate ?? (hasRate(chosen.usualRate) ? chosen.usualRate : SoundOptions().usualRate)
        guard hasRate(rate) else {
            throw Problem.invalid(
                nil, "\(name) has no sample rate of \(rate) Hz",
                advice: "allowed: \(rates.map(String.init).joined(separator: ", "))")
        }
        // The most precise sample format that the encoder takes, so that lossless codecs get 24 bits.
        let supported = list(bipack_sample_formats(codec), until: AV_SAMPLE_FMT_NONE)
        let finest = [AV_SAMPLE_FMT_FLTP, AV_SAMPLE_FMT_FLT, AV_SAMPLE_FMT_S32P, AV_SAMPLE_FMT_S32]
        var form = Resampler.SoundFormat(channels: chosen.channels, rate: rate)
        form.format = finest.first(where: supported.contains) ?? supported.first ?? AV_SAMPLE_FMT_FLT
        self.form = form
    }
}

/// Encodes the mixer's samples, cutting them into the frames that the codec wants.
final class SoundEncoder {
    private static let bitsPerSecondPerChannel = 96_000

    let encoder: Encoder
    private let form: Resampler.SoundFormat
    private let resampler: Resampler
    private let channels: Int
    /// Interleaved values that do not fill a frame yet.
    private var waiting: [Float] = []
    private var sampleCount = 0

    init(_ settings: SoundEncoderSettings, flags: Int32) throws {
        let form = settings.form
        let channels = Int(form.layout.nb_channels)
        self.form = form
        self.channels = channels
        resampler = try Resampler(from: Resampler.SoundFormat(channels: channels, rate: form.rate), to: form)
        encoder = try Encoder(settings.codec, options: [:]) { context in
            context.ch_layout = form.layout
            context.sample_fmt = form.format
            context.sample_rate = Int32(form.rate)
            context.time_base = AVRational(num: 1, den: Int32(form.rate))
            context.bit_rate = Int64(channels * min(Self.bitsPerSecondPerChannel, 4 * form.rate))
            context.flags |= flags
        }
    }

    var peakPacketRate: Int { form.rate / packetLength + 1 }

    private var packetLength: Int {
        encoder.context.pointee.frame_size > 0 ? Int(encoder.context.pointee.frame_size) : 1024
    }

    /// The packets that are ready after more samples. Nil ends the stream, and gives all the rest.
    func encode(_ samples: [StereoSample]?) throws -> [Packet] {
        for sample in samples ?? [] {
            waiting.append(sample.x)
            if channels == 2 { waiting.append(sample.y) }
        }
        let frameValues = channels * packetLength
        var packets: [Packet] = []
        var rest = waiting[...]
        while rest.count >= frameValues || (samples == nil && !rest.isEmpty) {
            packets += try encoder.encode(frame(of: rest.prefix(frameValues)))
            rest = rest.dropFirst(frameValues)
        }
        waiting = Array(rest)
        return try samples == nil ? packets + encoder.encode(nil) : packets
    }

    private func frame(of values: ArraySlice<Float>) throws -> Frame {
        let frame = try Frame(form: form, count: values.count / channels, first: sampleCount)
        try resampler.fill(frame, from: values)
        sampleCount += values.count / channels
        return frame
    }
}
