import BipackCore

/// When each frame of a spliced stream shows. Frames are evenly spaced, but for copied ones that keep their source's
/// uneven times.
package struct SplicedTimes: Sendable {
    /// Uneven times are kept to about a tick of this clock.
    private static let clockRate = 90_000
    /// Frames that are closer than this could get one timestamp in Matroska.
    private static let shortestFrame = Rational(1, 500)

    let rate: FrameRate
    /// The runs of frames that keep their source's times, rising.
    private var unevenRuns: [(frames: Range<Int>, source: FrameTimes, firstSourceFrame: Int)] = []

    package init(rate: FrameRate) {
        self.rate = rate
    }

    /// Keeps the intervals of a copied run, unless a frame would then be as much as a whole frame from its place, as
    /// in slow motion. Runs must be added in order.
    package mutating func keep(_ source: FrameTimes, from firstSourceFrame: Int, for frames: Range<Int>) {
        guard !source.isConstant else { return }
        let first = source.start(ofFrame: firstSourceFrame)
        let start = { [rate] (offset: Int) in
            offset < frames.count
                ? source.start(ofFrame: firstSourceFrame + offset) - first : rate.instant(ofFrame: offset)
        }
        let fits = (0..<frames.count).allSatisfy { [rate] in
            (start($0) - rate.instant(ofFrame: $0)).magnitude < rate.frameDuration
                && start($0 + 1) - start($0) >= Self.shortestFrame
        }
        if fits { unevenRuns.append((frames, source, firstSourceFrame)) }
    }

    var timeBase: Rational { rate.frameDuration / Rational(ticksPerFrame) }

    /// In ticks of `timeBase`. A frame before the first or after the last has its even place.
    func timestamp(ofFrame frame: Int) -> Int {
        let index = unevenRuns.countOfLeading { $0.frames.upperBound <= frame }
        guard index < unevenRuns.count, case let run = unevenRuns[index], run.frames.contains(frame) else {
            return frame * ticksPerFrame
        }
        let sourceFrame = run.firstSourceFrame + frame - run.frames.lowerBound
        let sinceFirst = run.source.start(ofFrame: sourceFrame) - run.source.start(ofFrame: run.firstSourceFrame)
        return run.frames.lowerBound * ticksPerFrame + (sinceFirst / timeBase).rounded
    }

    private var ticksPerFrame: Int {
        guard !unevenRuns.isEmpty else { return 1 }
        return rate.perSecond.denominator * Rational(Self.clockRate, rate.perSecond.numerator).ceiling
    }
}
