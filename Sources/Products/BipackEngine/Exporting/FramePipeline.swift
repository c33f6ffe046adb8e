import BipackCore
import BipackMedia

/// Draws an export's frames and hands them to an encoder, which works on its own thread while the next is drawn.
final class FramePipeline {
    /// The most frames that the encoder has yet to finish while the next is drawn. More would only cost memory.
    private static let backlog = 1

    private let composition: Composition
    private let stretches: [Range<Int>]
    private let track: VideoTrack?
    /// Kept from one segment to the next, so that the decoders do not have to seek.
    private var running: (stream: FrameStream, nextFrame: Int)?

    init(_ video: VideoPlan) {
        composition = video.composition
        stretches = video.drawn
        track = video.track
    }

    /// Returns when `encode` has had every frame, and throws what it threw.
    func run(
        _ frames: Range<Int>, progress: FrameCounter?, encode: @escaping (_ frame: Int, Picture?) throws -> Void
    ) throws {
        let pictures = stream(for: frames)
        let encoding = Worker(isThreaded: composition.environment.threads > 1)
        var jobs: [Pending<Void>] = []
        for frame in frames {
            let picture = try pictures?.next()
            jobs.append(encoding.submit { try encode(frame, picture) })
            if jobs.count > Self.backlog {
                try jobs.removeFirst().wait()
            }
            progress?.advance(\.encoded)
        }
        for job in jobs {
            try job.wait()
        }
    }

    private func stream(for frames: Range<Int>) -> FrameStream? {
        guard let track else { return nil }
        let continued = running?.nextFrame == frames.lowerBound ? running?.stream : nil
        let end = stretches[stretches.countOfLeading { $0.upperBound < frames.upperBound }].upperBound
        let stream = continued ?? FrameStream(composition, frames: frames.lowerBound..<end, for: track)
        // At the end of a stretch its decoders are closed, so that they hold no memory while frames are copied.
        running = frames.upperBound < end ? (stream, frames.upperBound) : nil
        return stream
    }
}
