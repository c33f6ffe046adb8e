import BipackCore
import CFFmpeg

/// Makes stereo of decoded sound that has one format. Only a subwoofer's channel is left out.
struct Downmix {
    /// −3 dB, at which a channel between left and right is as loud as one at a side.
    private static let centerGain = 0.5.squareRoot()
    /// The most channels that libswresample takes.
    private static let mostChannels = 64

    /// The warning about what had to be guessed.
    private(set) var guess: String?
    private let form: [Int]
    private let resampler: Resampler

    init(for frame: Frame, rate: Int) throws {
        let sound = frame.raw.pointee
        let channels = Int(sound.ch_layout.nb_channels)
        guard channels <= Self.mostChannels else {
            throw Problem.failed(nil, "its \(channels) channels are past the limit of \(Self.mostChannels)")
        }
        let known = channels > 2 ? Self.standardMatrix(for: sound.ch_layout) : nil
        if channels > 2, known == nil {
            guess =
                "its \(channels) channels have no usual layout, so the first two are left and right, and the others are in the middle"
        }
        // The matrix alone says where each channel goes, so any layout of that many will do.
        var source = Resampler.SoundFormat(channels: channels, rate: Int(sound.sample_rate))
        source.format = AVSampleFormat(sound.format)
        av_channel_layout_from_mask(&source.layout, channels <= 2 ? source.layout.u.mask : .max >> (64 - channels))
        form = Self.form(of: frame)
        resampler = try Resampler(
            from: source, to: Resampler.SoundFormat(rate: rate), matrix: known ?? Self.plainMatrix(for: channels))
    }

    func takes(_ frame: Frame) -> Bool { Self.form(of: frame) == form }

    func stereo(from frame: Frame) throws -> [StereoSample] {
        try resampler.stereo(from: frame.raw.pointee.extended_data, count: Int(frame.raw.pointee.nb_samples))
    }

    private static func form(of frame: Frame) -> [Int] {
        let sound = frame.raw.pointee
        let mask = sound.ch_layout.order == AV_CHANNEL_ORDER_NATIVE ? sound.ch_layout.u.mask : 0
        return [sound.format, sound.sample_rate, sound.ch_layout.nb_channels].map(Int.init) + [
            Int(truncatingIfNeeded: mask)
        ]
    }

    /// FFmpeg's own would lower mono by 3 dB.
    private static func plainMatrix(for channels: Int) -> [[Double]] {
        let others = [Double](repeating: centerGain, count: max(0, channels - 2))
        return channels == 1 ? [[1], [1]] : [[1, 0] + others, [0, 1] + others]
    }

    /// FFmpeg's, and the middle for a speaker that it would leave out, such as one overhead. Nil without labels.
    private static func standardMatrix(for labelled: AVChannelLayout) -> [[Double]]? {
        var layout = labelled
        var stereo = Resampler.SoundFormat(rate: 0).layout
        var gains = [Double](repeating: 0, count: mostChannels * mostChannels)
        guard layout.order == AV_CHANNEL_ORDER_NATIVE,
            swr_build_matrix2(
                &layout, &stereo, centerGain, centerGain, 0, Double(Int32.max), 1, &gains, mostChannels,
                AV_MATRIX_ENCODING_NONE, nil) >= 0
        else { return nil }
        let columns = (0..<Int(layout.nb_channels)).map { index in
            let speaker = av_channel_layout_channel_from_index(&layout, UInt32(index))
            let column = [gains[index], gains[mostChannels + index]]
            let isLost = column == [0, 0] && ![AV_CHAN_LOW_FREQUENCY, AV_CHAN_LOW_FREQUENCY_2].contains(speaker)
            return isLost ? [0.5, 0.5] : column
        }
        return (0..<2).map { side in columns.map { $0[side] } }
    }
}
