/// What planning knows of a media file. Time 0 is its first picture or, with no picture, its first sound.
package struct MediaFacts: Hashable, Sendable {
    package var picture: PictureFacts?
    /// The default track.
    package var sound: SoundFacts?
    /// Every track that can be decoded.
    package var sounds: [SoundFacts]

    package init(picture: PictureFacts? = nil, sound: SoundFacts? = nil, sounds: [SoundFacts]? = nil) {
        self.sounds = sounds ?? [sound].compactMap { $0 }
        self.picture = picture
        self.sound = sound
    }
}

extension MediaFacts {
    /// Cameras and encoders let the sound run a little past the picture.
    private static let usualOverhang = Rational(1, 2)

    /// When its sound ends, if that is well after its last picture.
    package var lateSoundEnd: Rational? {
        guard let pictures = picture?.frames.duration, let end = sounds.map(\.end).max() else { return nil }
        return end > pictures + Self.usualOverhang ? end : nil
    }

    /// The same file with only some of its sound tracks.
    package func keeping(_ tracks: [SoundFacts]) -> MediaFacts {
        MediaFacts(picture: picture, sound: tracks.first, sounds: tracks)
    }
}

package struct PictureFacts: Hashable, Sendable {
    package enum Kind: Hashable, Sendable {
        case still, animatedImage, video
    }

    package var kind: Kind
    /// The size of the decoded pictures, upright.
    package var pixels: PixelSize
    /// The size as it is shown: upright, in square pixels.
    package var size: PixelSize
    package var format: PictureFormat
    package var frames: FrameTimes
    /// Whether it is a vector image, such as SVG, which can be drawn at any size.
    package var isVector = false
    package var hdr = HDRMetadata()
    /// That of its first frame, in seconds, if the file has one.
    package var timecode: Rational?

    package init(kind: Kind, pixels: PixelSize, size: PixelSize, format: PictureFormat, frames: FrameTimes) {
        self.kind = kind
        self.pixels = pixels
        self.size = size
        self.format = format
        self.frames = frames
    }
}

package struct SoundFacts: Hashable, Sendable {
    /// Its number among all the file's sound tracks, from 0.
    package var track: Int
    /// Before 0 if the sound begins ahead of the picture.
    package var start: Rational
    package var end: Rational
    package var sampleRate: Int
    package var channels: Int

    package init(track: Int = 0, start: Rational, end: Rational, sampleRate: Int, channels: Int) {
        self.track = track
        self.start = start
        self.end = end
        self.sampleRate = sampleRate
        self.channels = channels
    }
}

/// Single pixels from a coarse grid over one frame, row by row: enough to find a screen in it.
package struct SampledFrame: Sendable {
    package var size: PixelSize
    /// Nil where the picture is transparent, or is not looked at.
    package var colors: [Components?]

    package init(size: PixelSize, colors: [Components?]) {
        precondition(colors.count == size.area, "a colour for each point of the grid")
        self.size = size
        self.colors = colors
    }
}

/// What the timing of a project asks about files.
package protocol MediaInspector {
    func facts(of file: String) throws -> MediaFacts

    /// The names in a folder, which is empty or ends in a slash.
    func entries(ofFolder folder: String) throws -> [String]
}

/// Everything that preparing a project asks about files, as a protocol so that tests need no media.
package protocol SourceInspector: MediaInspector {
    var warnings: Warnings { get }

    /// Announces the files whose facts will be asked for, so that they can be scanned in parallel.
    func expect(_ files: [String])

    /// The bytes of a subtitle or LUT file.
    func contents(of file: String) throws -> [UInt8]

    /// Checks that a text's fonts may be used and have its letters, and returns what measures it.
    func measurer(for text: TextBlock) throws -> any TextMeasurer

    /// Reads an ASS or SSA file.
    func script(in file: String) throws -> SubtitleScript

    /// Samples of a few frames. The choice of frames depends on the file alone, so trimming a clip does not change its
    /// key.
    ///
    /// - Parameter space: The project's working space.
    func sampledFrames(of file: String, in space: ColorSpace) throws -> [SampledFrame]
}
