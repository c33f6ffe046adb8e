import BipackCore
import BipackMedia

/// Draws an export's frames and hands them to an encoder, which works on its own thread a few frames behind.
final class FramePipeline {
    /// The most frames that wait for the encoder.
    private static let backlog = 2

    private let composition: Composition
    private let end: Int
    private let video: VideoEncoderSettings?
    /// Kept from one segment to the next, so that the decoders do not have to seek.
    private var running: (stream: FrameStream, nextFrame: Int)?

    /// - Parameters:
    ///   - end: The frame after the export's last.
    ///   - video: Nil for an output without pictures.
    init(_ composition: Composition, upTo end: Int, for video: VideoEncoderSettings?) {
        self.composition = composition
        self.end = end
        self.video = video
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
            progress?.advance(by: 1)
        }
        for job in jobs {
            try job.wait()
        }
    }

    private func stream(for frames: Range<Int>) -> FrameStream? {
        guard let video else { return nil }
        let continued = running?.nextFrame == frames.lowerBound ? running?.stream : nil
        let stream = continued ?? FrameStream(composition, frames: frames.lowerBound..<end, for: video)
        running = (stream, frames.upperBound)
        return stream
    }
}
