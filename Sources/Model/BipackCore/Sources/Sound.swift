/// The left and right channel at one instant. Full scale is ±1.
package typealias StereoSample = SIMD2<Float>

/// A sound that is read from some sample onwards, at the rate that it was opened with.
package protocol SoundStream: AnyObject {
    /// Exactly `count` more samples; silence where the sound has none.
    func read(_ count: Int) throws -> [StereoSample]
}

/// A stretch of a file that is to be repeated.
package struct SoundLoop {
    package let times: Range<Rational>
    /// False if a codec or resampling may have made the samples at its ends ring.
    package let isExact: Bool

    package init(times: Range<Rational>, isExact: Bool) {
        self.times = times
        self.isExact = isExact
    }
}
