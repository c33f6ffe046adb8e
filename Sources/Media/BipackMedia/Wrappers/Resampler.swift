import BipackCore
import CFFmpeg

/// Changes the sample format, channels and rate of sound through libswresample.
final class Resampler {
    /// How sound is laid out in memory.
    struct SoundFormat {
        var layout: AVChannelLayout
        var format: AVSampleFormat
        var rate: Int

        init(layout: AVChannelLayout, format: AVSampleFormat, rate: Int) {
            self.layout = layout
            self.format = format
            self.rate = rate
        }

        /// Interleaved floats, as the mixer has them.
        init(channels: Int = 2, rate: Int) {
            self.init(layout: AVChannelLayout(), format: AV_SAMPLE_FMT_FLT, rate: rate)
            av_channel_layout_default(&layout, Int32(channels))
        }
    }

    private var context: OpaquePointer?

    /// - Parameter matrix: For each output channel, the gain of each input channel. Nil is the standard downmix.
    init(from source: SoundFormat, to result: SoundFormat, matrix: [[Double]]? = nil) throws {
        var source = source
        var result = result
        let cause = "cannot convert \(source.layout.nb_channels) channels of sound at \(source.rate) Hz"
        try check(
            swr_alloc_set_opts2(
                &context, &result.layout, result.format, Int32(result.rate),
                &source.layout, source.format, Int32(source.rate), 0, nil), nil, cause)
        av_opt_set_int(UnsafeMutableRawPointer(context), "filter_size", 64, 0)
        if let matrix {
            try check(swr_set_matrix(context, Array(matrix.joined()), source.layout.nb_channels), nil, cause)
        }
        try check(swr_init(context), nil, cause)
    }

    deinit { swr_free(&context) }

    /// For a result of interleaved stereo floats. Some input may be held back for the next call.
    func stereo(from planes: UnsafeRawPointer, count: Int) throws -> [StereoSample] {
        let capacity = try check(swr_get_out_samples(context, Int32(count)), nil, "cannot convert the sound")
        return try [StereoSample](unsafeUninitializedCapacity: Int(capacity)) { samples, filled in
            var plane = samples.baseAddress
            let converted = bipack_swr_convert(context, &plane, capacity, planes, Int32(count))
            filled = Int(try check(converted, nil, "cannot convert the sound"))
        }
    }

    func stereo(from samples: [StereoSample]) throws -> [StereoSample] {
        try samples.withUnsafeBytes { bytes in
            var plane = bytes.baseAddress
            return try stereo(from: &plane, count: samples.count)
        }
    }

    /// Fills a frame from interleaved floats of the same rate and length.
    func fill(_ frame: Frame, from values: ArraySlice<Float>) throws {
        let count = frame.raw.pointee.nb_samples
        try values.withUnsafeBytes { bytes in
            var plane = bytes.baseAddress
            let converted = bipack_swr_convert(context, frame.raw.pointee.extended_data, count, &plane, count)
            try check(converted, nil, "cannot convert the sound")
        }
    }
}
