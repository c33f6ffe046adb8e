import BipackCore

/// What the frames of an export are, and how they are encoded.
package struct VideoTrack {
    package var settings: VideoEncoderSettings
    package var size: PixelSize
    package var rate: FrameRate
    package var color: ColorDescription
    package var threads: Int

    package init(
        settings: VideoEncoderSettings, size: PixelSize, rate: FrameRate, color: ColorDescription, threads: Int
    ) {
        self.settings = settings
        self.size = settings.needsEvenSize ? size.roundedUpToEven : size
        self.rate = rate
        self.color = color
        self.threads = threads
    }
}
