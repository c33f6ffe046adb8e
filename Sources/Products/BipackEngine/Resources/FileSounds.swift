import BipackAudio
import BipackCore
import BipackMedia

/// Gives the mixer the decoded sound of a job's media files.
package struct FileSounds: SoundProvider {
    let media: MediaLibrary
    let warnings: Warnings

    package func sound(of file: String, track: Int, from time: Rational, sampleRate: Int) throws -> any SoundStream {
        try media.file(file).sound(track: track, from: time, sampleRate: sampleRate, warnings: warnings)
    }

    package func loop(_ times: Range<Rational>, of file: String, track: Int, sampleRate: Int) throws -> SoundLoop {
        try media.file(file).loop(times, track: track, sampleRate: sampleRate, warnings: warnings)
    }

    package func stretched(_ sound: any SoundStream, speed: Double, sampleRate: Int) throws -> any SoundStream {
        try StretchedSound(sound, speed: speed, sampleRate: sampleRate)
    }
}
