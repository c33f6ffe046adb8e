/// A change of a sound that keeps its timing. Frequencies are in hertz, levels and gains in decibels, times in seconds.
package enum SoundEffect: Hashable, Encodable, Sendable {
    case highpass(frequency: Double)
    case lowpass(frequency: Double)
    case equalizer(frequency: Double, gain: Double, q: Double)
    case compressor(threshold: Double, ratio: Double, attack: Double, release: Double, makeup: Double)
    case denoise(amount: Double)
}

/// A sound effect at work.
package protocol SoundFilter: AnyObject {
    /// As many samples as it is given. Blocks must follow one another.
    func process(_ samples: [StereoSample]) throws -> [StereoSample]
}

/// The discrete Fourier transform of one length. A sample's left is the real part, and its right the imaginary.
package typealias FourierTransform = ([StereoSample]) -> [StereoSample]
