/// The left and right channel at one instant. Full scale is ±1.
package typealias StereoSample = SIMD2<Float>

/// A sound that is read from some sample onwards, at the rate that it was opened with.
package protocol SoundStream: AnyObject {
    /// Exactly `count` more samples; silence where the sound has none.
    func read(_ count: Int) throws -> [StereoSample]
}
