import BipackCore
import BipackPlan

/// Chooses the frame of a source that a layer shows at a time of the project.
struct SourceClock: Sendable {
    /// How far ahead it looks, as a share of a frame, so that rounded timestamps neither drop nor repeat one.
    private static let lookahead = Rational(3, 10)

    /// In the project's time.
    private let layerStart: Rational
    private let timeMap: TimeMap
    /// The source time that one frame of the project takes.
    private let step: Rational

    init(layerStart: Rational, timeMap: TimeMap, rate: FrameRate) {
        self.layerStart = layerStart
        self.timeMap = timeMap
        step = timeMap.sourceTime(at: rate.frameDuration) - timeMap.sourceStart
    }

    /// The last frame that has started by then. Past the source's end, its last frame holds.
    func frame(of frames: FrameTimes, at time: Rational) -> Int {
        let ahead = Self.lookahead * min(frames.frameDuration, step)
        let sourceTime = timeMap.wrapped(timeMap.sourceTime(at: time - layerStart) + ahead)
        guard let end = timeMap.sourceEnd else { return frames.frame(at: sourceTime) }
        return frames.frame(at: min(sourceTime, max(timeMap.sourceStart, end - frames.rate.tolerance)))
    }
}

/// The pictures of one file.
struct Footage: Sendable {
    let file: String
    let facts: PictureFacts

    /// - Parameter drawnSize: The size to draw it at, if it is a vector image.
    func frame(at time: Rational, clock: SourceClock, drawnSize: PixelSize) -> SourceFrame {
        SourceFrame(
            .file(file), index: clock.frame(of: facts.frames, at: time), drawnSize: facts.isVector ? drawnSize : nil,
            isStill: facts.kind == .still, hasAlpha: facts.format.hasAlpha)
    }
}

extension FrameTimes {
    /// How far a camera's clock may be from the usual rate that it aims at.
    private static let mostDrift = Rational(1, 50)

    /// The rate of a project that drops and repeats the fewest of these frames. Many phones record a little off the
    /// usual rate, and with too much jitter to count as constant.
    package var ownRate: FrameRate {
        guard !isConstant, count > 1 else { return rate }
        let average = Rational(count - 1) / start(ofFrame: count - 1)
        let measured = [1 / frameDuration, average].map { Rational(($0 * 1000).rounded, 1000) }
        let near = measured.filter { ($0 - rate.perSecond).magnitude <= Self.mostDrift * rate.perSecond }
        let others = near.map(FrameRate.init).map { (rate: $0, slips: slips(at: $0)) }
        // A rate that only happens to fit truly variable times a little better is not worth its oddness.
        guard let best = others.min(by: { $0.slips < $1.slips }), 2 * best.slips < slips(at: rate) else { return rate }
        return best.rate
    }

    /// How often a project of this rate drops or repeats a frame.
    private func slips(at rate: FrameRate) -> Int {
        let clock = SourceClock(layerStart: 0, timeMap: TimeMap(), rate: rate)
        // A long pause only adds repeats at any rate, so the count stops where the frames would have ended without one.
        let shown = (0..<min(2 * count, (duration * rate.perSecond).rounded)).map {
            clock.frame(of: self, at: rate.instant(ofFrame: $0))
        }
        return zip(shown, shown.dropFirst()).count { $1 != $0 + 1 }
    }
}
