import BipackCore
import BipackMedia

extension Export {

    /// Creates the output, with the writer of its format.
    func makeWriter() throws -> any MediaWriter {
        guard let track = video.track else { return try begunMovie() }
        return switch container {
        case .mp4, .mov, .mkv, .webm, .wav, .m4a, .mp3, .flac, .opus: try begunMovie()
        case .png, .jpg: try ImageWriter(track, staging: staging, path: path)
        case .y4m: try Y4MWriter(request.output, track: track, staging: staging)
        case .gif: try gifWriter(track)
        case .webp: try webPWriter(track)
        }
    }

    /// Its file is not created yet.
    func makeMovie() throws -> MovieWriter {
        var streams = MovieStreams(video: video.track, sound: sound?.stream)
        streams.copiedVideo = video.copiedStream
        streams.hdr = composition.timeline.hdr
        streams.annotations = annotations
        streams.date = request.date
        streams.isThreaded = composition.environment.threads > 1
        return try MovieWriter(container, streams: streams)
    }

    private func begunMovie() throws -> MovieWriter {
        let movie = try makeMovie()
        try movie.begin(request.output, staging: staging)
        return movie
    }

    private func webPWriter(_ track: VideoTrack) throws -> WebPWriter {
        let highestRate = 1000 / WebPWriter.shortestFrame
        if track.rate.perSecond > Rational(highestRate) {
            composition.resources.warnings.add(
                outputName, "a WebP plays at most \(highestRate) frames a second, so some are left out")
        }
        return try WebPWriter(request.output, track: track, staging: staging)
    }

    private func gifWriter(_ track: VideoTrack) throws -> GIFWriter {
        if track.rate.perSecond > 50 {
            composition.resources.warnings.add(
                outputName, "a GIF plays at most 50 frames a second, so some are left out")
        }
        let samples = FrameStream(composition, frames: frames, for: track)
        return try GIFWriter(
            request.output, track: track, frameCount: frames.count, staging: staging, nextSample: samples.next)
    }
}
