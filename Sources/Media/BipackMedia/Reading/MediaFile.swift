import BipackCore
import BipackImages

/// A media file that has been scanned. It holds nothing open; readers open the file again.
package struct MediaFile: Sendable {
    package let path: String
    package let facts: MediaFacts
    /// When it was recorded, in ISO 8601, if it says so.
    package private(set) var date: String?
    package private(set) var hasChapters = false
    package private(set) var hasSubtitles = false
    private(set) var pictureTrack: PictureTrack?
    private var alphaTrack: AlphaTrack?
    private var soundTracks: [SoundTrack?] = []
    private var image: ImageFormat?
    private let inspected = Locked<Result<CopyableVideo, CopyObstacle>?>(nil)

    /// Finds the time of every packet, and decodes the first picture and the first sound.
    package init(_ path: String, warnings: Warnings, cancellation: Cancellation? = nil, memory: (any ScanMemory)? = nil)
        throws
    {
        self.path = path
        image = try ImageFormat(of: path)
        if let image {
            facts = MediaFacts(picture: try image.reader(of: path, warnings: warnings).facts)
            return
        }
        let scan = try MediaScan(path, warnings: warnings, cancellation: cancellation, memory: memory)
        pictureTrack = scan.picture
        alphaTrack = scan.alpha
        soundTracks = scan.sounds
        date = scan.date
        hasChapters = scan.hasChapters
        hasSubtitles = scan.hasSubtitles
        inspected.withLock { $0 = scan.copyableVideo }
        let timeZero = scan.picture?.start ?? scan.defaultSound.flatMap { scan.sounds[$0]?.start } ?? 0
        let sounds = scan.sounds.enumerated().compactMap { $1?.facts(number: $0, timeZero: timeZero) }
        var picture = scan.picture?.facts
        if let alphaTrack, let format = picture?.format {
            picture?.format = alphaTrack.applied(to: format)
        }
        let rate = picture?.frames.rate
        picture?.timecode = scan.timecode.flatMap { text in rate?.time(ofTimecode: text) }
        facts = MediaFacts(picture: picture, sound: sounds.first { $0.track == scan.defaultSound }, sounds: sounds)
    }

    /// The bits of a sample of its default sound, if that is lossless; else 0.
    package var soundDepth: Int { facts.sound.flatMap { soundTrack($0.track) }?.track.depth ?? 0 }

    /// FFmpeg's name for it. Nil if it has no pictures that FFmpeg decodes.
    package var videoCodec: String? { pictureTrack?.codecName }

    /// The frames that decode without any other, rising.
    package var keyFrames: [Int] { pictureTrack?.index.keyFrameNumbers ?? [0] }

    package func pictures(threads: Int = 1, warnings: Warnings) throws -> any PictureReader {
        if let image { return try image.reader(of: path, warnings: warnings) }
        guard let pictureTrack else { throw Problem.invalid(path, "has no picture") }
        let colors = try TrackReader(path, track: pictureTrack, threads: threads, warnings: warnings)
        guard let alphaTrack else { return colors }
        return try AlphaJoiner(colors, with: alphaTrack, of: path, warnings: warnings)
    }

    /// The first call may read the headers of all the video's packets.
    package func copyableVideo(cancellation: Cancellation? = nil) throws -> Result<CopyableVideo, CopyObstacle> {
        guard let track = pictureTrack else { return .failure(CopyObstacle("is no video")) }
        guard alphaTrack == nil else { return .failure(CopyObstacle("has its alpha in a second track")) }
        if case .failure(let obstacle) = track.storedFormat { return .failure(obstacle) }
        return try inspected.withLock { known in
            let video =
                try known ?? VideoInspection(reading: path, track: track, cancellation: cancellation).video(of: track)
            known = video
            return video
        }
    }

    func soundTrack(_ number: Int) -> (track: SoundTrack, facts: SoundFacts)? {
        facts.sounds.first { $0.track == number }.flatMap { facts in soundTracks[number].map { ($0, facts) } }
    }
}
