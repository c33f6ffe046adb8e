import BipackCore

/// Where a mixer gets its sound from.
package protocol SoundProvider {
    /// One of a file's sound tracks from one of its times onwards.
    func sound(of file: String, track: Int, from time: Rational, sampleRate: Int) throws -> any SoundStream

    /// What to repeat for a loop over some times of a track.
    func loop(_ times: Range<Rational>, of file: String, track: Int, sampleRate: Int) throws -> SoundLoop

    /// In LUFS, of the sum of some of a file's tracks over some of its times. Nil if that is silent or too short.
    func loudness(of file: String, tracks: [Int], times: Range<Rational>) throws -> Double?
    /// Any effect but `denoise`. None of these has a latency.
    func filter(_ effect: SoundEffect, sampleRate: Int) throws -> any SoundFilter
    func fourierTransform(length: Int) throws -> FourierTransform
    /// A sound played faster or slower at the same pitch.
    func stretched(_ sound: any SoundStream, speed: Double, sampleRate: Int) throws -> any SoundStream
}
