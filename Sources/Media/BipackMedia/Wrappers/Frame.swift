import BipackCore
import CFFmpeg

/// A decoded picture, or a run of decoded sound.
final class Frame {
    let raw: UnsafeMutablePointer<AVFrame>

    init() throws { raw = try allocated(av_frame_alloc()) }

    deinit {
        var owned: UnsafeMutablePointer<AVFrame>? = raw
        av_frame_free(&owned)
    }

    var pts: Int? { timestamp(raw.pointee.pts) }
    var isDamaged: Bool { raw.pointee.decode_error_flags != 0 || raw.pointee.flags & AV_FRAME_FLAG_CORRUPT != 0 }

    var isInterlaced: Bool { bipack_frame_is_interlaced(raw) }

    var size: PixelSize { PixelSize(Int(raw.pointee.width), Int(raw.pointee.height)) }
    var pixelFormat: AVPixelFormat { AVPixelFormat(raw.pointee.format) }

    /// The eight plane pointers and row lengths, which Swift imports as tuples.
    var planes: UnsafeMutablePointer<UnsafeMutablePointer<UInt8>?> { field(\.data) }
    var rowBytes: UnsafeMutablePointer<Int32> { field(\.linesize) }

    /// For interleaved stereo floats.
    var stereoSamples: [StereoSample] {
        let first = UnsafeRawPointer(planes[0])?.assumingMemoryBound(to: StereoSample.self)
        return Array(UnsafeBufferPointer(start: first, count: Int(raw.pointee.nb_samples)))
    }

    func sideData(_ type: AVFrameSideDataType) -> [UInt8]? {
        av_frame_get_side_data(raw, type).map {
            Array(UnsafeBufferPointer(start: $0.pointee.data, count: $0.pointee.size))
        }
    }

    /// A picture whose samples are not yet set.
    convenience init(size: PixelSize, format: AVPixelFormat) throws {
        try self.init()
        describe(size, format)
        try check(av_frame_get_buffer(raw, 0), nil, "cannot make a \(size) picture")
    }

    /// A frame over a picture's memory, without a copy. The memory stays alive for as long as an encoder keeps the
    /// frame.
    convenience init(wrapping picture: Picture) throws {
        try self.init()
        describe(picture.size, AVPixelFormat(planesOf: picture.format))
        let order: [Int] = picture.format.model == .rgb ? [1, 2, 0, 3] : [0, 1, 2, 3]
        for (slot, index) in order.enumerated() where index < picture.planes.count {
            planes[slot] = picture.planes[index].base.assumingMemoryBound(to: UInt8.self)
            rowBytes[slot] = Int32(picture.planes[index].bytesPerRow)
        }
        let loan = Unmanaged.passRetained(picture.owner).toOpaque()
        let release: @convention(c) (UnsafeMutableRawPointer?, UnsafeMutablePointer<UInt8>?) -> Void = { loan, _ in
            Unmanaged<AnyObject>.fromOpaque(loan!).release()
        }
        raw.pointee.buf.0 = try allocated(av_buffer_create(planes[0], 1, release, loan, AV_BUFFER_FLAG_READONLY))
    }

    /// Sound whose samples are not yet set.
    ///
    /// - Parameter first: The number of its first sample.
    convenience init(form: Resampler.SoundFormat, count: Int, first: Int) throws {
        try self.init()
        raw.pointee.ch_layout = form.layout
        raw.pointee.format = form.format.rawValue
        raw.pointee.sample_rate = Int32(form.rate)
        raw.pointee.nb_samples = Int32(count)
        raw.pointee.pts = Int64(first)
        try check(av_frame_get_buffer(raw, 0), nil, "cannot hold the sound")
    }

    /// Interleaved floats. One channel is the left.
    convenience init(_ samples: [StereoSample], channels: Int, rate: Int, first: Int) throws {
        try self.init(form: Resampler.SoundFormat(channels: channels, rate: rate), count: samples.count, first: first)
        let values = UnsafeMutableRawPointer(planes[0]!).assumingMemoryBound(to: Float.self)
        for (index, sample) in samples.enumerated() {
            for channel in 0..<channels {
                values[index * channels + channel] = sample[channel]
            }
        }
    }

    private func describe(_ size: PixelSize, _ format: AVPixelFormat) {
        raw.pointee.width = Int32(size.width)
        raw.pointee.height = Int32(size.height)
        raw.pointee.format = format.rawValue
    }

    private func field<Tuple, Element>(_ path: WritableKeyPath<AVFrame, Tuple>) -> UnsafeMutablePointer<Element> {
        UnsafeMutableRawPointer(raw.pointer(to: path)!).assumingMemoryBound(to: Element.self)
    }
}
