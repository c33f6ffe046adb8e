import BipackCore
import BipackProject

/// Where a player is and what it is asked to do. It keeps no time of its own, so it is tested with made-up instants.
package struct PlaybackState: Sendable {
    /// Ties frames to real time. A tick is a frame number that goes on counting when playback loops.
    package struct Clock: Sendable {
        let firstTick: Int
        /// Nil until the first frame is ready, so that a slow seek drops nothing.
        var start: ContinuousClock.Instant?
    }

    package private(set) var composition: Composition
    /// The composition as the inspection shows it.
    private var inspected: Composition
    package private(set) var frame = 0
    /// Nil while paused.
    package private(set) var clock: Clock?
    package var loops = false
    private var box: PixelSize?
    private var inspection = Inspection()
    /// Counts the seeks and pauses. A frame or sound that was begun before one is not sent.
    private(set) var generation = 0
    /// Counts the changes that call for a new picture.
    private(set) var revision = 0
    /// The last revision that was sent, as a picture or as a failure.
    var sentRevision = -1
    var isClosed = false
    /// The tick of frame 0 in the current pass of a loop. With it, the project's length can change while ticks go on
    /// counting.
    private var loopStartTick = 0

    package init(_ composition: Composition, box: PixelSize?) {
        self.composition = composition
        inspected = composition
        self.box = box
    }

    /// As its frames are drawn.
    package var shown: Composition { inspected.fitted(into: box) }
    var frameCount: Int { composition.timeline.frameCount }
    var currentTick: Int { loopStartTick + frame }
    /// Where playing ends.
    var lastTick: Int { loops ? .max : loopStartTick + frameCount - 1 }

    package func frame(of tick: Int) -> Int { max(0, min(tick, lastTick) - loopStartTick) % frameCount }

    /// The frames that play from a tick on, for some seconds or up to the end.
    func frames(from tick: Int, during seconds: Double) -> [Int] {
        let count = min(Int(seconds * composition.timeline.rate.perSecond.double), frameCount)
        return (tick...max(tick, min(tick + count, lastTick))).map(frame(of:))
    }

    /// The frame on show, and the first two of each of the next few clips, however far off they are.
    package func frames(ofNextClips count: Int) -> [Int] {
        let timeline = composition.timeline
        let clips = timeline.overview.layers.filter { $0.kind == .video && !$0.shown.isEmpty }
        let starts = Set(clips.map { timeline.rate.firstFrame(from: $0.shown.lowerBound) }.filter { $0 > frame })
        return [frame] + starts.sorted().prefix(count).flatMap { [$0, $0 + 1] }.filter { $0 < frameCount }
    }

    package mutating func play() {
        guard clock == nil else { return }
        clock = Clock(firstTick: 0)
        seek(to: frame == frameCount - 1 ? 0 : frame)
    }

    package mutating func pause() {
        guard clock != nil else { return }
        clock = nil
        generation += 1
    }

    package mutating func seek(to wanted: Int) {
        frame = wanted.clamped(to: 0...frameCount - 1)
        clock = clock.map { _ in Clock(firstTick: frame) }
        loopStartTick = 0
        generation += 1
        revision += 1
    }

    package mutating func resize(toFit box: PixelSize?) {
        self.box = box
        revision += 1
    }

    package mutating func inspect(_ new: Inspection) {
        guard new != inspection else { return }
        inspection = new
        inspected = composition.inspected(new)
        revision += 1
    }

    package mutating func show(_ edited: Composition) {
        let old = composition.timeline
        let new = edited.timeline
        composition = edited
        inspected = edited.inspected(inspection)
        revision += 1
        if old.rate != new.rate || frame >= new.frameCount {
            seek(to: new.rate.frame(showingAt: old.rate.instant(ofFrame: frame)))
        }
    }

    /// The tick to draw after one that was sent: the next, or a later one if the clock has passed it.
    package func tick(after last: Int, at now: ContinuousClock.Instant) -> Int {
        guard let clock, let start = clock.start else { return last + 1 }
        let passed = start.duration(to: now) / .seconds(1) * composition.timeline.rate.perSecond.double
        return min(max(last + 1, clock.firstTick + Int(passed) + 1), lastTick)
    }

    /// When a tick should show. Nil if the clock does not run yet.
    package func presentationTime(ofTick tick: Int) -> ContinuousClock.Instant? {
        guard let clock else { return nil }
        return clock.start?.advanced(
            by: .seconds(composition.timeline.rate.instant(ofFrame: tick - clock.firstTick).double))
    }

    package mutating func startClock(at instant: ContinuousClock.Instant) {
        if clock?.start == nil {
            clock?.start = instant
        }
    }

    /// Notes that a tick is on show.
    package mutating func markShown(_ tick: Int) {
        frame = frame(of: tick)
        if tick >= lastTick {
            pause()
        }
        loopStartTick = tick - frame
    }
}
