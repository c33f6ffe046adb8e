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

    package init(settings: VideoEncoderSettings, size: PixelSize, rate: FrameRate, threads: Int) {
        self.settings = settings
        self.size = settings.needsEvenSize ? size.roundedUpToEven : size
        self.rate = rate
        self.threads = threads
        color = settings.color
    }

    init(matching format: StreamFormat, settings: VideoEncoderSettings, rate: FrameRate, threads: Int) {
        self.init(settings: settings, size: format.size, rate: rate, threads: threads)
        matched = format
    }

    /// Makes the encoder state it in the stream, if it can.
    package func stating(_ hdr: HDRMetadata) -> VideoTrack { adding(hdr.options(forEncoder: settings.codec.name)) }

    func adding(_ options: [String: String]) -> VideoTrack {
        var track = self
        track.settings.add(options)
        return track
    }
}
