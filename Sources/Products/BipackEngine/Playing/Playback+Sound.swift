import BipackCore
import BipackMedia
import BipackPlan

extension Playback {
    /// A mixer, and the frame that it will give next.
    private struct Needle {
        let soundtrack: Soundtrack
        let plan: MixPlan
        var frame: Int
    }

    /// Sound that is later than this is left out, so that it cannot stay behind the picture.
    private static let mostLateness = Duration.milliseconds(250)

    func mix() {
        var next = (run: -1, tick: 0)
        var needle: Needle?
        let hasWork = { (state: PlaybackState) in
            state.clock?.start != nil && (state.run != next.run || next.tick <= state.lastTick)
        }
        while case let started = shared.wait(until: { $0.isClosed || hasWork($0) }), !started.isClosed {
            if started.run != next.run {
                next = (started.run, started.clock?.firstTick ?? 0)
                needle = nil
            }
            let due = started.instant(of: next.tick) ?? .now
            let state = shared.wait(until: { $0.isClosed || $0.run != next.run }, orUntil: due - Self.soundLead)
            guard state.run == next.run, !state.isClosed, next.tick <= state.lastTick else { continue }
            defer { next.tick += 1 }
            guard !state.composition.timeline.mix.tracks.isEmpty, due.duration(to: .now) < Self.mostLateness else {
                needle = nil
                continue
            }
            do {
                needle = try play(state.frame(of: next.tick), of: state, after: needle)
            } catch {
                fail(error, at: state.currentTick, run: state.run)
            }
        }
    }

    private func play(_ frame: Int, of state: PlaybackState, after earlier: Needle?) throws -> Needle {
        let timeline = state.composition.timeline
        let running = earlier?.frame == frame && earlier?.plan == timeline.mix ? earlier?.soundtrack : nil
        let soundtrack =
            try running ?? Soundtrack(of: state.composition, frames: frame..<state.frameCount, options: SoundOptions())
        let time = timeline.rate.instant(ofFrame: frame).double
        send(.sound(try soundtrack.samples(ofFrame: frame), time: time, continues: earlier != nil))
        return Needle(soundtrack: soundtrack, plan: timeline.mix, frame: frame + 1)
    }
}
