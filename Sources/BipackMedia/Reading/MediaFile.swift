import BipackCore

/// A media file that has been looked through once. It holds nothing open; readers open the file again.
package struct MediaFile: Sendable {
    package let path: String
    package let facts: MediaFacts
    let pictureTrack: PictureTrack?
    let soundTrack: SoundTrack?

    /// Reads every packet, and decodes the first picture and the first sound. Headers are not trusted for timing.
    package init(_ path: String, warnings: Warnings) throws {
        let scan = try MediaScan(path, warnings: warnings)
        self.path = path
        pictureTrack = scan.picture
        soundTrack = scan.sound
        facts = MediaFacts(
            picture: scan.picture?.facts,
            sound: scan.sound.map { $0.facts(timeZero: scan.picture?.start ?? $0.start) })
    }

    /// The frames that decode without any other, rising.
    package var keyFrames: [Int] { pictureTrack?.index.keyFrames ?? [] }
}

struct PictureTrack: Sendable {
    let stream: Int
    /// The container's time of the first picture, in seconds.
    let start: Rational
    let index: FrameIndex
    let orientation: Orientation
    let facts: PictureFacts
}

struct SoundTrack: Sendable {
    let stream: Int
    let timeBase: Rational
    /// The timestamp of the first sample, if the track has timestamps.
    let firstTick: Int?
    /// The samples in the first frame, which an encoder's delay may have shortened.
    let firstFrameLength: Int
    let duration: Rational
    let sampleRate: Int
    let channels: Int

    var start: Rational { Rational(firstTick ?? 0) * timeBase }

    func facts(timeZero: Rational) -> SoundFacts {
        SoundFacts(
            start: start - timeZero, end: start - timeZero + duration, sampleRate: sampleRate, channels: channels)
    }
}
