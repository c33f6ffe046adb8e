import BipackCore
import BipackEngine
import BipackProject

/// Plays a project as streams of frames and sound, which are drawn exactly as an export draws them.
///
/// It starts paused at its first frame. Any thread may call it, and no control waits for drawing. It opens no
/// window or speaker: the streams are yours to show and play. They end when the player is released.
public final class Player: Sendable {
    /// A stretch of 48 kHz stereo sound.
    public struct Sound: Sendable {
        /// The project's time of its first sample, in seconds.
        public let time: Double
        /// Left and right in turn, from −1 to 1.
        public let samples: [Float]
        /// Whether it follows straight on from the one before. If not, drop the sound that you have queued.
        public let continues: Bool
    }

    private let environment: RenderEnvironment
    private let playback: Playback
    private let pictures = Broadcast<Result<RenderedFrame, any Error>>()
    private let sounds = Broadcast<Sound>()
    /// Counts the calls of `update`, so that one which a later call has replaced is not prepared.
    private let latestEdit = Locked(0)
    private let preparing = Locked(())

    /// Checks the project, and shows it at the canvas's size or fitted into a box.
    public init(_ project: Project, fitting box: PixelBox? = nil, in context: RenderContext = RenderContext())
        async throws
    {
        let composition = try await context.perform { try project.document.prepare(in: $0) }
        try Task.checkCancellation()
        environment = composition.environment
        let send: @Sendable (Playback.Event) -> Void = { [pictures, sounds] event in
            switch event {
            case .picture(let picture, let index, let timeline):
                pictures.send(.success(RenderedFrame(index, of: timeline, picture: picture)))
            case .sound(let samples, let time, let continues):
                sounds.send(Sound(time: time, samples: samples.flatMap { [$0.x, $0.y] }, continues: continues))
            case .failure(let error):
                pictures.send(.failure(error.asPublicError))
            case .end:
                pictures.finish()
                sounds.finish()
            }
        }
        playback = try withBipackErrors { try Playback(composition, fitting: box?.size, send: send) }
    }

    deinit {
        playback.close()
        environment.resources.cancellation.cancel()
    }

    /// The frame that is on show, and then each at the moment that it should show. Every call makes a stream of its own.
    ///
    /// A frame that is not taken in time is replaced by the next. One that cannot be drawn arrives as its error, and the
    /// player pauses there.
    public func frames() -> AsyncStream<Result<RenderedFrame, any Error>> {
        pictures.stream(backlog: 1, startsWithLatest: true)
    }

    /// The sound from now on, a tenth of a second before it should be heard. Every call makes a stream of its own, which
    /// keeps the last 64 frames' worth for a reader that is late.
    public func sound() -> AsyncStream<Sound> { sounds.stream(backlog: 64, startsWithLatest: false) }

    /// What the project that it shows turned out to be.
    public var info: ProjectInfo { ProjectInfo(timeline: playback.state.composition.timeline) }
    /// The number of the frame that it is at.
    public var frameIndex: Int { playback.state.frame }
    /// It stops by itself at the last frame, unless it loops.
    public var isPlaying: Bool { playback.state.clock != nil }

    /// Whether it goes on from the first frame after the last.
    public var loops: Bool {
        get { playback.state.loops }
        set { playback.change { $0.loops = newValue } }
    }

    /// Plays in real time, from the start if it is at the end. Where drawing is too slow it drops frames, and never drifts.
    public func play() { playback.change { $0.play() } }
    /// Stays at the frame that was sent last.
    public func pause() { playback.change { $0.pause() } }

    /// Goes to exactly the frame that shows at a time, or to the last. Of a burst of seeks only the latest is answered.
    public func seek(to time: MediaTime) throws(BipackError) {
        let instant = try withBipackErrors { try time.time(named: "time") }
        playback.change {
            let rate = $0.composition.timeline.rate
            $0.seek(to: rate.frame(showingAt: instant.seconds(at: rate)))
        }
    }

    /// Goes to a share of the way through: 0 is the first frame, and 1 the last.
    public func seek(toFraction fraction: Double) {
        let share = fraction > 0 ? min(fraction, 1) : 0
        playback.change { $0.seek(to: Int(share * Double($0.composition.timeline.frameCount) + 1e-6)) }
    }

    /// Pauses, and goes forward by some frames, or back if they are negative.
    public func step(by frames: Int = 1) {
        playback.change {
            $0.pause()
            $0.seek(to: $0.frame + frames.clamped(to: -1 << 40...1 << 40))
        }
    }

    /// Fits the frames into another box, or gives them the canvas's size.
    public func resize(toFit box: PixelBox?) { playback.change { $0.resize(toFit: box?.size) } }

    package func inspect(_ inspection: Inspection) { playback.change { $0.inspect(inspection) } }

    /// As its frames are drawn.
    package var composition: Composition { playback.state.shown }

    /// Shows a changed project from the same time on, and returns once a frame of it has been sent.
    ///
    /// Playing goes on meanwhile, and a paused frame is drawn again without being decoded again. If the project is wrong
    /// this throws, and the player keeps the one it had. A call that a later one overtakes does nothing.
    public func update(_ project: Project) async throws {
        try await update(project, willShow: {})
        try await offThread { [playback] in playback.waitForRedraw() }
    }

    package func waitForRedraw() { playback.waitForRedraw() }

    /// It returns before the frame is drawn again, which `waitForRedraw` waits for.
    ///
    /// - Parameter willShow: Is called once the project has been found right, before any frame of it is drawn.
    package func update(_ project: Project, willShow: @escaping @Sendable () -> Void) async throws {
        let edit = latestEdit.withLock {
            $0 += 1
            return $0
        }
        let cancellation = Cancellation()
        try await offThread(stopping: cancellation) { [environment, playback, latestEdit, preparing] in
            try preparing.withLock { _ in
                guard latestEdit.withLock({ $0 == edit }) else { return }
                environment.resources.media.forgetFailures()
                let composition = try project.document.prepare(in: environment)
                try cancellation.check()
                willShow()
                playback.change { $0.show(composition) }
            }
        }
    }
}
