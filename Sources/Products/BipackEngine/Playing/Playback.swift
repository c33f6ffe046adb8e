import BipackCore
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
    static let soundLead = Duration.milliseconds(100)
    /// A frame that a later seek has made stale is still sent if none has been for this long, so that scrubbing shows
    /// movement.
    private static let longestWithoutAFrame = Duration.milliseconds(150)
    /// The seconds before a cut at which its file is opened. Decoding from a key frame up to the cut can take that long.
    private static let decodingLead = 3.0
    /// Playing begins only when the cuts within this many seconds are ready.
    private static let leadBeforePlaying = 1.0
    /// After so long on a paused frame, the next clips are opened. A ripple edit, a jump to the next cut and playing all
    /// lead there.
    private static let restBeforeOpening = Duration.milliseconds(100)
    private static let clipsOpenedAtRest = 2

    let shared: Monitor<PlaybackState>
    let send: @Sendable (Event) -> Void

    package init(_ composition: Composition, fitting box: PixelSize?, send: @escaping @Sendable (Event) -> Void) throws
    {
        shared = Monitor(PlaybackState(composition, box: box))
        self.send = send
        do {
            try Worker.detach { self.mix() }
            try Worker.detach { self.draw(with: PreviewRenderer(composition.environment)) }
        } catch {
            close()
            throw error
        }
    }

    package var state: PlaybackState { shared.wait { _ in true } }

    package func change(_ change: (inout PlaybackState) -> Void) { shared.update(change) }

    package func close() { change { $0.isClosed = true } }

    /// Waits until all that has been changed so far is in a frame that was sent.
    package func waitForRedraw() {
        let revision = state.revision
        _ = shared.wait { $0.isClosed || $0.sentRevision >= revision }
    }

    /// Pauses and sends the error. If the player has been moved or paused meanwhile, it does nothing and returns false.
    @discardableResult
    func fail(_ error: any Error, at tick: Int, generation: Int) -> Bool {
        let isCurrent = shared.update { state in
            guard state.generation == generation, !state.isClosed else { return false }
            state.markShown(tick)
            state.pause()
            return true
        }
        if isCurrent {
            send(.failure(error))
        }
        return isCurrent
    }

    private func draw(with renderer: PreviewRenderer) {
        defer { send(.end) }
        var sent = (generation: -1, tick: 0)
        var waitingSince: ContinuousClock.Instant?
        while case let state = awaitWork(for: renderer), !state.isClosed {
            let isRunning = state.clock != nil && sent.generation == state.generation
            let tick = isRunning ? state.tick(after: sent.tick, at: .now) : state.currentTick
            let frame = state.frame(of: tick)
            let composition = state.shown
            waitingSince = waitingSince ?? .now
            do {
                let picture = try renderer.picture(
                    frame, of: composition, next: state.clock.map { _ in state.frame(of: tick + 1) })
                if state.clock != nil {
                    let lead = isRunning ? Self.decodingLead : Self.leadBeforePlaying
                    renderer.prepare(
                        state.frames(from: tick, during: lead), of: composition, revision: state.revision,
                        waits: !isRunning)
                }
                let isOverdue = !isRunning && waitingSince?.duration(to: .now) ?? .zero > Self.longestWithoutAFrame
                let isWanted = awaitMoment(of: tick, generation: state.generation)
                guard isWanted || isOverdue else { continue }
                send(.picture(picture, frame: frame, of: composition.timeline))
                sent = (state.generation, tick)
                waitingSince = nil
            } catch {
                guard fail(error, at: tick, generation: state.generation) else { continue }
            }
            change { $0.sentRevision = state.revision }
        }
    }

    /// Waits until there is a frame to draw, or the player is closed.
    private func awaitWork(for renderer: PreviewRenderer) -> PlaybackState {
        let hasWork = { (state: PlaybackState) in
            state.isClosed || state.clock != nil || state.revision != state.sentRevision
        }
        let state = shared.wait(until: hasWork, orUntil: .now + Self.restBeforeOpening)
        if !hasWork(state) {
            let frames = state.frames(ofNextClips: Self.clipsOpenedAtRest)
            renderer.prepare(frames, of: state.shown, revision: state.revision, waits: false)
        }
        return shared.wait(until: hasWork)
    }

    /// Waits until a tick is due. False if the player has been moved or paused meanwhile.
    private func awaitMoment(of tick: Int, generation: Int) -> Bool {
        let due = shared.update { state -> ContinuousClock.Instant? in
            guard state.generation == generation else { return nil }
            state.startClock(at: .now + (state.composition.timeline.mix.tracks.isEmpty ? .zero : Self.soundLead))
            return state.presentationTime(ofTick: tick)
        }
        _ = shared.wait(until: { $0.isClosed || $0.generation != generation }, orUntil: due ?? .now)
        return shared.update { state in
            guard state.generation == generation, !state.isClosed else { return false }
            state.markShown(tick)
            return true
        }
    }
}
