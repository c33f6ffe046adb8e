/// When each frame of a file starts, counted from its first.
package struct FrameTimes: Hashable, Sendable {
    package let count: Int
    /// The end of the last frame.
    package let duration: Rational
    /// The file's rate or, if that varies, the usual rate nearest to its median interval.
    package let rate: FrameRate
    /// How long a typical frame lasts.
    package let frameDuration: Rational
    /// The starts in ticks of `timeBase`; empty if the rate is constant.
    private var starts: [Int] = []
    private var timeBase: Rational = 1

    package var isConstant: Bool { starts.isEmpty }

    package init(count: Int, rate: FrameRate) {
        precondition(count > 0, "a picture track has a frame")
        self.count = count
        self.rate = rate
        duration = rate.instant(ofFrame: count)
        frameDuration = rate.frameDuration
    }

    /// Finds the rate behind a file's timestamps, which its time base may have rounded.
    ///
    /// - Parameters:
    ///   - starts: Rising, from 0, in ticks of `timeBase`.
    ///   - lastDuration: In ticks, if the file says.
    ///   - declaredRate: What the file claims. It is believed only if the timestamps agree.
    package init(starts stated: [Int], lastDuration: Int?, timeBase: Rational, declaredRate: FrameRate?) {
        let pulldown = Pulldown(starts: stated, timeBase: timeBase)
        let starts = pulldown?.evenStarts ?? stated
        let intervals = zip(starts.dropFirst(), starts).map { $0 - $1 }.sorted()
        let median = intervals.isEmpty ? lastDuration : intervals[intervals.count / 2]
        let typical = median.map { Rational($0) * timeBase } ?? declaredRate?.frameDuration ?? Rational(1, 25)
        let last = lastDuration.map { Rational($0) * timeBase } ?? typical

        let uniform = intervals.first == intervals.last ? [FrameRate(1 / typical)] : []
        let declared = declaredRate.map { [$0] } ?? []
        // A declared rate that is only the file's average, such as 55200/1841, always fits, so it is tried last.
        let candidates = declared.filter { [1, 2, 1001].contains($0.perSecond.denominator) } + uniform
        let constant =
            pulldown?.rate
            ?? (candidates + FrameRate.usual + declared).first {
                $0.perSecond <= Limits.frameRate && Self.starts(starts, in: timeBase, fit: $0)
            }

        // Screen recorders hold the last frame for as long as nothing moves.
        if let constant, last < constant.frameDuration * Rational(3, 2) {
            self.init(count: starts.count, rate: constant)
        } else {
            let rate = constant ?? Self.usualRate(nearest: typical)
            self.init(starts: starts, timeBase: timeBase, last: last, typical: typical, rate: rate)
        }
    }

    /// For an animated picture, whose frames each last a stated number of seconds. As in browsers, 10 ms or less is 100.
    package init(delays stated: [Rational]) {
        let tick = Rational(1, 600_000)
        let delays = stated.map { (($0 <= Rational(1, 100) ? Rational(1, 10) : $0) / tick).rounded }
        let typical = Rational(delays.sorted()[delays.count / 2]) * tick
        let last = Rational(delays[delays.count - 1]) * tick
        guard delays.contains(where: { $0 != delays[0] }) else {
            self.init(count: delays.count, rate: FrameRate(1 / typical))
            return
        }
        let starts = delays.dropLast().reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
        self.init(starts: starts, timeBase: tick, last: last, typical: typical, rate: Self.usualRate(nearest: typical))
    }

    private init(starts: [Int], timeBase: Rational, last: Rational, typical: Rational, rate: FrameRate) {
        count = starts.count
        duration = Rational(starts[starts.count - 1]) * timeBase + last
        frameDuration = typical
        self.rate = rate
        self.starts = starts
        self.timeBase = timeBase
    }

    private static func starts(_ starts: [Int], in timeBase: Rational, fit rate: FrameRate) -> Bool {
        let ticksPerFrame = (rate.frameDuration / timeBase).double
        // Rounding moves a timestamp by up to a tick, but where a tick is a whole frame that would be a dropped one.
        let allowed = min(1.01, ticksPerFrame / 4)
        return starts.enumerated().allSatisfy { abs(Double($1) - Double($0) * ticksPerFrame) <= allowed }
    }

    private static func usualRate(nearest interval: Rational) -> FrameRate {
        let distance = { (rate: FrameRate) in (rate.frameDuration - interval).magnitude }
        return FrameRate.usual.reduce(FrameRate.usual[0]) { distance($1) < distance($0) ? $1 : $0 }
    }

    package func start(ofFrame frame: Int) -> Rational {
        isConstant ? rate.instant(ofFrame: frame) : Rational(starts[frame]) * timeBase
    }

    /// The last frame that starts by `time`; before the first frame, the first.
    package func frame(at time: Rational) -> Int {
        if isConstant {
            return (time * rate.perSecond).floor.clamped(to: 0...count - 1)
        }
        let tick = (time / timeBase).floor
        return max(0, starts.countOfLeading { $0 <= tick } - 1)
    }
}
