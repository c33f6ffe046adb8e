import BipackCore
import BipackMedia
import BipackPlan

extension Playback {
    /// A mixer, and the frame that it will give next.
    private struct MixCursor {
        let mixedSound: MixedSound
        let plan: MixPlan
        var frame: Int
    }

    /// Sound that is later than this is left out, so that it cannot stay behind the picture.
    private static let mostLateness = Duration.milliseconds(250)

    func mix() {
        var next = (generation: -1, tick: 0)
        var cursor: MixCursor?
        let hasWork = { (state: PlaybackState) in
            state.clock?.start != nil && (state.generation != next.generation || next.tick <= state.lastTick)
        }
        while case let started = shared.wait(until: { $0.isClosed || hasWork($0) }), !started.isClosed {
            if started.generation != next.generation {
                next = (started.generation, started.clock?.firstTick ?? 0)
                cursor = nil
            }
            let due = started.presentationTime(ofTick: next.tick) ?? .now
            let state = shared.wait(
                until: { $0.isClosed || $0.generation != next.generation }, orUntil: due - Self.soundLead)
            guard state.generation == next.generation, !state.isClosed, next.tick <= state.lastTick else { continue }
            defer { next.tick += 1 }
            guard !state.composition.timeline.mix.tracks.isEmpty, due.duration(to: .now) < Self.mostLateness else {
                cursor = nil
                continue
            }
            do {
                cursor = try play(state.frame(of: next.tick), of: state, after: cursor)
            } catch {
                fail(error, at: state.currentTick, generation: state.generation)
            }
        }
    }

    private func play(_ frame: Int, of state: PlaybackState, after earlier: MixCursor?) throws -> MixCursor {
        let timeline = state.composition.timeline
        let running = earlier?.frame == frame && earlier?.plan == timeline.mix ? earlier?.mixedSound : nil
        let mixedSound =
            try running ?? MixedSound(of: state.composition, frames: frame..<state.frameCount, options: SoundOptions())
        let time = timeline.rate.instant(ofFrame: frame).double
        send(.sound(try mixedSound.samples(ofFrame: frame), time: time, continues: earlier != nil))
        return MixCursor(mixedSound: mixedSound, plan: timeline.mix, frame: frame + 1)
    }
}
