import BipackCore
import BipackPlan

/// How a layer's time runs through its source.
struct SourceClock: Sendable {
    /// The project's time at which the layer starts.
    let layerStart: Rational
    /// Nil for a layer with no time of its own.
    private let range: Range<Rational>?
    private let loops: Bool
    private let speed: Rational
    /// The source time that one frame of the project takes.
    private let step: Rational

    init(_ timing: Timing, start: Rational, rate: FrameRate) {
        let layer = timing.layer
        let animation = timing.source.footage.flatMap {
            $0.facts.kind == .animatedImage ? 0..<$0.facts.frames.duration : nil
        }
        layerStart = start
        range = timing.sourceRange ?? animation
        loops = layer.loops ?? (layer.kind == .image)
        speed = layer.speed
        step = layer.speed * rate.frameDuration
    }

    /// The last frame that starts by a time of the project.
    func frame(of frames: FrameTimes, at time: Rational) -> Int {
        // The slack keeps rounded or jittery timestamps from dropping or repeating a frame.
        let played = (time - layerStart) * speed + Rational(3, 10) * min(frames.frameDuration, step)
        guard let range else { return frames.frame(at: played) }
        let rounds = loops ? max(0, (played / range.length).floor) : 0
        let last = max(range.lowerBound, range.upperBound - frames.rate.tolerance)
        return frames.frame(at: min(range.lowerBound + played - Rational(rounds) * range.length, last))
    }
}

/// The pictures of one file.
struct Footage: Sendable {
    let file: String
    let facts: PictureFacts

    /// - Parameter drawnSize: The pixels that it should have, if it is a drawing.
    func frame(at time: Rational, clock: SourceClock, drawnSize: PixelSize) -> SourceFrame {
        SourceFrame(
            .file(file), index: clock.frame(of: facts.frames, at: time), drawnSize: facts.isDrawing ? drawnSize : nil,
            isStill: facts.kind == .still, hasAlpha: facts.format.hasAlpha)
    }
}
