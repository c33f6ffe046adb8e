import BipackCore

/// What the frames of an export are, and how they are encoded.
package struct VideoTrack {
    package var settings: VideoEncoderSettings
    package var size: PixelSize
    package var rate: FrameRate
    package var color: ColorDescription
    package var threads: Int
    /// The format of a source that its frames are stored in, if they are to match one.
    package private(set) var matched: StreamFormat?

    package init(
        settings: VideoEncoderSettings, size: PixelSize, rate: FrameRate, color: ColorDescription, threads: Int
    ) {
        self.settings = settings
        self.size = settings.needsEvenSize ? size.roundedUpToEven : size
        self.rate = rate
        self.color = color
        self.threads = threads
    }

    init(matching format: StreamFormat, settings: VideoEncoderSettings, rate: FrameRate, threads: Int) {
        self.init(settings: settings, size: format.size, rate: rate, color: format.color, threads: threads)
        matched = format
    }

    func adding(_ options: [String: String]) -> VideoTrack {
        var track = self
        track.settings.options.merge(options) { $1 }
        return track
    }
}
