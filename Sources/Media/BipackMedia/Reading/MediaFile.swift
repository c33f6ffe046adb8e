import BipackCore
import BipackImages

/// A media file that has been scanned. It holds nothing open; readers open the file again.
package struct MediaFile: Sendable {
    package let path: String
    package let facts: MediaFacts
    /// When it was recorded, in ISO 8601, if it says so.
    package private(set) var date: String?
    package private(set) var copyableVideo = Result<CopyableVideo, CopyObstacle>.failure(CopyObstacle("is no video"))
    private(set) var copyableSound: CopyableSound?
    private var image: ImageFormat?
    private(set) var pictureTrack: PictureTrack?
    private(set) var soundTrack: SoundTrack?

    /// Reads every packet, and decodes the first picture and the first sound. Headers are not trusted for timing.
    package init(_ path: String, warnings: Warnings, cancellation: Cancellation? = nil) throws {
        self.path = path
        image = try ImageFormat(of: path)
        if let image {
            facts = MediaFacts(picture: try image.reader(of: path, warnings: warnings).facts)
            return
        }
        let scan = try MediaScan(path, warnings: warnings, cancellation: cancellation)
        pictureTrack = scan.picture
        soundTrack = scan.sound
        date = scan.date
        copyableVideo = scan.copyableVideo ?? copyableVideo
        copyableSound = scan.copyableSound
        facts = MediaFacts(
            picture: scan.picture?.facts,
            sound: scan.sound.map { $0.facts(timeZero: scan.picture?.start ?? $0.start) })
    }

    /// The bits of a sample of lossless sound; else 0.
    package var soundDepth: Int { soundTrack?.depth ?? 0 }

    /// The frames that decode without any other, rising.
    package var keyFrames: [Int] { pictureTrack?.index.keyFrameNumbers ?? [0] }

    package func pictures(threads: Int = 1, warnings: Warnings) throws -> any PictureReader {
        if let image { return try image.reader(of: path, warnings: warnings) }
        guard let pictureTrack else { throw Problem.invalid(path, "has no picture") }
        return try TrackReader(path, track: pictureTrack, threads: threads, warnings: warnings)
    }
}

struct PictureTrack: Sendable {
    let stream: Int
    /// The container's time of the first picture, in seconds.
    let start: Rational
    let index: FrameIndex
    let orientation: Orientation
    /// The container's, if it has one.
    let pixelAspect: Rational?
    let mayBeInterlaced: Bool
    /// The conversion that its ICC profile asks for.
    let profile: ColorTable?
    let facts: PictureFacts
    let cachedStill: CachedStill?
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
    /// 0 for a codec that has no depth.
    let depth: Int

    var start: Rational { Rational(firstTick ?? 0) * timeBase }

    func facts(timeZero: Rational) -> SoundFacts {
        SoundFacts(
            start: start - timeZero, end: start - timeZero + duration, sampleRate: sampleRate, channels: channels)
    }
}
