import BipackCore
import CFFmpeg

/// libavutil's Fourier transform of one length.
package final class FFT {
    private let length: Int
    private var context: OpaquePointer?
    private var function: av_tx_fn?

    package init(length: Int) throws {
        var scale: Float = 1
        self.length = length
        let flags = UInt64(AV_TX_UNALIGNED.rawValue)
        try check(
            av_tx_init(&context, &function, AV_TX_FLOAT_FFT, 0, Int32(length), &scale, flags), nil,
            "cannot transform the sound")
    }

    deinit { av_tx_uninit(&context) }

    package func transform(_ samples: [StereoSample]) -> [StereoSample] {
        precondition(samples.count == length, "a transform has one length")
        var input = samples
        var result = samples
        function?(context, &result, &input, MemoryLayout<StereoSample>.stride)
        return result
    }
}
