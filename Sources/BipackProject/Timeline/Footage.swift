import BipackCore
import BipackPlan

/// How a layer's time runs through its source.
struct SourceClock: Sendable {
    /// The project's time at which the layer starts.
    let layerStart: Rational
    let sourceStart: Rational
    /// Where the picture holds, if it has an end.
    let sourceEnd: Rational?
    /// The source time that one frame of the project takes.
    let step: Rational

    func sourceTime(at time: Rational) -> Rational { sourceStart + (time - layerStart) }
}

/// The pictures of one file.
struct Footage: Sendable {
    let file: String
    let facts: PictureFacts

    /// The last frame that starts by then. The slack keeps rounded or jittery timestamps from dropping or repeating one.
    func frame(at time: Rational, clock: SourceClock) -> SourceFrame {
        let frames = facts.frames
        let slack = Rational(3, 10) * min(frames.frameDuration, clock.step)
        let held = clock.sourceEnd.map { $0 - frames.rate.tolerance }
        let wanted = clock.sourceTime(at: time) + slack
        return SourceFrame(
            file: file, index: frames.frame(at: min(wanted, held ?? wanted)), isStill: facts.kind == .still,
            hasAlpha: facts.format.hasAlpha)
    }
}
