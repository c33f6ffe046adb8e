import BipackCore
import BipackMedia
import BipackPlan
import BipackProject

/// The two threads behind a player: one draws and one mixes, each by the same clock.
package final class Playback: Sendable {
    package enum Event {
        case picture(Picture, frame: Int, of: Timeline)
        case sound([StereoSample], time: Double, continues: Bool)
        case failure(any Error)
        case end
    }

    /// How long before it is heard the sound is sent.
    private static let soundLead = Duration.milliseconds(100)
    /// A frame that has been overtaken is still sent if there has been none for this long, so that scrubbing moves.
    private static let patience = Duration.milliseconds(150)

    private let shared: Monitor<PlaybackState>
    private let send: @Sendable (Event) -> Void

    package init(_ composition: Composition, fitting box: PixelSize?, send: @escaping @Sendable (Event) -> Void) {
        shared = Monitor(PlaybackState(composition, box: box))
        self.send = send
        Worker.detach { self.draw(with: Viewer(composition.workplace)) }
        Worker.detach { self.mix() }
    }

    package var state: PlaybackState { shared.wait { _ in true } }

    package func change(_ change: (inout PlaybackState) -> Void) { shared.update(change) }

    package func close() { change { $0.isClosed = true } }

    private func draw(with viewer: Viewer) {
        defer { send(.end) }
        var (revision, sent) = (-1, (run: -1, tick: 0))
        var waitingSince: ContinuousClock.Instant?
        while case let state = shared.wait(until: { $0.isClosed || $0.clock != nil || $0.revision != revision }),
            !state.isClosed
        {
            let isRunning = state.clock != nil && sent.run == state.run
            let tick = isRunning ? state.tick(after: sent.tick, at: .now) : state.frame
            let (frame, composition) = (tick % state.frameCount, state.composition.fitted(into: state.box))
            waitingSince = waitingSince ?? .now
            do {
                let picture = try viewer.picture(frame, of: composition)
                let isOverdue = !isRunning && waitingSince?.duration(to: .now) ?? .zero > Self.patience
                let isWanted = awaitMoment(of: tick, drawnFor: state)
                guard isWanted || isOverdue else { continue }
                send(.picture(picture, frame: frame, of: composition.timeline))
                waitingSince = nil
                if isWanted {
                    (revision, sent) = (state.revision, (state.run, tick))
                }
            } catch {
                revision = state.revision
                fail(error)
            }
        }
    }

    /// Waits until a tick is due. False if the player has gone elsewhere meanwhile.
    private func awaitMoment(of tick: Int, drawnFor drawn: PlaybackState) -> Bool {
        let due = shared.update { state -> ContinuousClock.Instant? in
            guard state.run == drawn.run else { return nil }
            state.startClock(at: .now + (state.composition.timeline.mix.tracks.isEmpty ? .zero : Self.soundLead))
            return state.instant(of: tick)
        }
        _ = shared.wait(until: { $0.isClosed || $0.run != drawn.run }, orUntil: due ?? .now)
        return shared.update { state in
            guard state.run == drawn.run, !state.isClosed else { return false }
            state.reach(tick)
            return true
        }
    }

    private func mix() {
        var next = (run: -1, tick: 0)
        var playing: (soundtrack: Soundtrack, plan: MixPlan)?
        let isAudible = { (state: PlaybackState) in
            state.clock?.start != nil && (state.run != next.run || state.loops || next.tick < state.frameCount)
        }
        while case let started = shared.wait(until: { $0.isClosed || isAudible($0) }), !started.isClosed {
            var continues = started.run == next.run
            if !continues {
                (next, playing) = ((started.run, started.clock?.firstTick ?? 0), nil)
            }
            let due = started.instant(of: next.tick).map { $0 - Self.soundLead }
            let state = shared.wait(until: { $0.isClosed || $0.run != next.run }, orUntil: due ?? .now)
            guard state.run == next.run, !state.isClosed else { continue }
            let (frame, timeline) = (next.tick % state.frameCount, state.composition.timeline)
            next.tick += 1
            guard !timeline.mix.tracks.isEmpty else {
                playing = nil
                continue
            }
            do {
                continues = continues && playing != nil
                if frame == 0 || playing?.plan != timeline.mix {
                    let rest = frame..<state.frameCount
                    playing = (
                        try Soundtrack(of: state.composition, frames: rest, options: SoundOptions()), timeline.mix
                    )
                }
                let samples = try playing?.soundtrack.samples(ofFrame: frame) ?? []
                send(.sound(samples, time: timeline.rate.instant(ofFrame: frame).double, continues: continues))
            } catch {
                fail(error)
            }
        }
    }

    private func fail(_ error: any Error) {
        change { $0.pause() }
        send(.failure(error))
    }
}
