import BipackCore

/// Where a mixer gets its sound from.
package protocol SoundProvider {
    /// One of a file's sound tracks from one of its times onwards.
    func sound(of file: String, track: Int, from time: Rational, sampleRate: Int) throws -> any SoundStream

    /// A sound played faster or slower at the same pitch.
    func stretched(_ sound: any SoundStream, speed: Double, sampleRate: Int) throws -> any SoundStream
}
