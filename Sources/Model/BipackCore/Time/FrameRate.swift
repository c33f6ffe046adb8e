/// Frames a second, and the rules that tie times to frames.
package struct FrameRate: Hashable, Sendable {
    package let perSecond: Rational

    package init(_ perSecond: Rational) {
        precondition(perSecond > 0, "a frame rate is above zero")
        self.perSecond = perSecond
    }

    /// The rates that cameras and screens use, whole ones first.
    package static let usual = [15, 24, 25, 30, 50, 60, 120].map { FrameRate(Rational($0)) } + ntsc
    package static let ntsc = [24, 30, 60, 120].map { FrameRate(Rational($0 * 1000, 1001)) }

    package var frameDuration: Rational { 1 / perSecond }

    /// How far a time may be from a frame's instant and still count as it: 1 ms, and at most a quarter frame.
    package var tolerance: Rational { min(Rational(1, 1000), frameDuration / 4) }

    package func instant(ofFrame frame: Int) -> Rational { Rational(frame) / perSecond }

    /// The instant of a frame if `time` is within the tolerance of one, else `time` itself.
    package func snapped(_ time: Rational) -> Rational {
        let frames = time * perSecond
        guard frames.denominator != 1 else { return time }
        let nearest = instant(ofFrame: frames.rounded)
        return (nearest - time).magnitude <= tolerance ? nearest : time
    }

    package func frame(showingAt time: Rational) -> Int { (snapped(time) * perSecond).floor }

    /// The first frame whose instant is not before `time`, which is also the number of frames that last that long.
    package func firstFrame(from time: Rational) -> Int { (snapped(time) * perSecond).ceiling }

    /// The frame whose instant is nearest to `time`, which is also that length in whole frames.
    package func nearestFrame(to time: Rational) -> Int { (time * perSecond).rounded }

    /// Those whose instants lie in a span.
    package func frames(in span: Range<Rational>) -> Range<Int> {
        firstFrame(from: span.lowerBound)..<firstFrame(from: span.upperBound)
    }
}
