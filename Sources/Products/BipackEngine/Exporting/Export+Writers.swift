import BipackCore
import BipackMedia

extension Export {
    /// A GIF's palette is made from about this many frames, spread over the whole.
    private static let paletteFrames = 100

    /// Creates the output, with the writer of its format.
    func makeWriter() throws -> any MediaWriter {
        guard let video else { return try movieWriter() }
        return switch container {
        case .mp4, .mov, .mkv, .webm, .wav, .m4a: try movieWriter()
        case .png, .jpg: try ImageWriter(video, staging: staging, path: path)
        case .y4m: try Y4MWriter(request.output, track: video, staging: staging)
        case .gif: try gifWriter(video)
        }
    }

    private func movieWriter() throws -> MovieWriter {
        let movie = try MovieWriter(container, video: video, sound: sound?.settings)
        try movie.begin(request.output, staging: staging)
        return movie
    }

    private func gifWriter(_ video: VideoTrack) throws -> GIFWriter {
        if video.rate.perSecond > 50 {
            composition.resources.warnings.add(
                outputName, "a GIF plays at most 50 frames a second, so some are left out")
        }
        let step = Rational(frames.count, Self.paletteFrames).ceiling
        let samples = FrameStream(composition, frames: frames, every: step, for: video.settings)
        return try GIFWriter(request.output, track: video, staging: staging, nextSample: samples.next)
    }
}
