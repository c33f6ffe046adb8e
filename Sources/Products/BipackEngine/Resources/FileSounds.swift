import BipackAudio
import BipackCore
import BipackMedia

/// Gives the mixer the decoded sound of a job's media files.
package final class FileSounds: SoundProvider, Sendable {
    private struct Stretch: Hashable {
        let file: String
        let tracks: [Int]
        let times: Range<Rational>
    }

    private let media: MediaLibrary
    private let warnings: Warnings
    private let cancellation: Cancellation
    private let loudnesses = Locked<[Stretch: Double?]>([:])

    init(media: MediaLibrary, warnings: Warnings, cancellation: Cancellation) {
        self.media = media
        self.warnings = warnings
        self.cancellation = cancellation
    }

    package func sound(of file: String, track: Int, from time: Rational, sampleRate: Int) throws -> any SoundStream {
        try media.file(file).sound(track: track, from: time, sampleRate: sampleRate, warnings: warnings)
    }

    package func loop(_ times: Range<Rational>, of file: String, track: Int, sampleRate: Int) throws -> SoundLoop {
        try media.file(file).loop(times, track: track, sampleRate: sampleRate, warnings: warnings)
    }

    package func loudness(of file: String, tracks: [Int], times: Range<Rational>) throws -> Double? {
        let stretch = Stretch(file: file, tracks: tracks, times: times)
        if let known = loudnesses.withLock({ $0[stretch] }) { return known }
        let options = SoundOptions()
        let sounds = try tracks.map {
            try sound(of: file, track: $0, from: times.lowerBound, sampleRate: options.sampleRate)
        }
        let count = (times.length * Rational(options.sampleRate)).rounded
        let measured = try SummedSound(sounds).loudness(ofNext: count, options: options, cancellation: cancellation)
        if measured == nil {
            warnings.add(file, "is silent or too short to measure where it plays, so its loudness is left as it is")
        }
        loudnesses.withLock { $0[stretch] = .some(measured) }
        return measured
    }

    package func filter(_ effect: SoundEffect, sampleRate: Int) throws -> any SoundFilter {
        try GraphSoundFilter(effect, sampleRate: sampleRate)
    }

    package func fourierTransform(length: Int) throws -> FourierTransform { try FFT(length: length).transform }

    package func stretched(_ sound: any SoundStream, speed: Double, sampleRate: Int) throws -> any SoundStream {
        try StretchedSound(sound, speed: speed, sampleRate: sampleRate)
    }
}
