import Bipack
import BipackCore
import BipackEngine
import BipackPlan
import BipackProject

/// Sends a player's frames to the pages, and sees to it that a paused one comes from the sources.
///
/// The player reads proxies. Once it rests on such a frame, a thread of this sender's own draws that frame again, so that a
/// slow decode never holds up the next seek.
final class FrameSender: Sendable {
    private struct Job {
        let index: Int
        let composition: Composition
        let due: ContinuousClock.Instant
    }

    private struct State {
        /// Counts the frames and the seeks. A frame from the sources is sent only if none has come since it was asked for.
        var turn = 0
        var job: Job?
        /// Whether the last frame of the player was drawn from a proxy.
        var isProxyOnShow = false
        /// The frame on show, if that was drawn again from the sources, and its heavy pictures, which are still held.
        var exact: (index: Int, pictures: Set<SourceFrame>)?
    }

    /// While seeks come quicker than this, no source is decoded.
    private static let rest = Duration.milliseconds(200)

    private let kind: String
    private let pages: PageConnections
    private let proxies: ProxyStore
    private let state = Monitor(State())

    init(as kind: String, to pages: PageConnections, proxies: ProxyStore) throws {
        self.kind = kind
        self.pages = pages
        self.proxies = proxies
        try Worker.detach { self.drawFromSources() }
    }

    func send(_ frame: RenderedFrame, of player: Player) throws {
        let heavy = picturesFromProxies(inFrame: frame.index, of: frame.timeline)
        let isProxy = !heavy.isEmpty
        let isPaused = !player.isPlaying
        // An edit that needs no other footage goes straight to the sources, so that the picture does not blur at each
        // step of a drag.
        let exact = state.update { $0.exact }
        let isHeld = isProxy && isPaused && exact?.index == frame.index && heavy.isSubset(of: exact?.pictures ?? [])
        let jpeg = isHeld ? nil : try frame.bitmap.jpeg(quality: isPaused && !isProxy ? 96 : 85)
        let report = frame.timeline.report(ofFrame: frame.index).setting("isProxy", .bool(isProxy))
        let job = Job(index: frame.index, composition: player.composition, due: .now + (isHeld ? .zero : Self.rest))
        state.update { state in
            state.turn += isHeld ? 0 : 1
            state.job = isProxy && isPaused ? job : nil
            state.isProxyOnShow = isProxy
            state.exact = isHeld ? exact : nil
            jpeg.map { pages.show(kind, report, payload: $0) }
        }
    }

    /// A player that is paused sends no frame for that.
    func pause(_ player: Player) {
        let job = Job(index: player.frameIndex, composition: player.composition, due: .now)
        state.update { $0.job = $0.isProxyOnShow && $0.exact == nil ? job : $0.job }
    }

    func expectAnotherFrame() {
        state.update { state in
            state.turn += 1
            state.job = nil
        }
    }

    private func picturesFromProxies(inFrame index: Int, of timeline: Timeline) -> Set<SourceFrame> {
        timeline.plan(ofFrame: index).sourceFrames.filter {
            if case .file(let path) = $0.source { proxies.hasProxy(of: path) } else { false }
        }
    }

    private func drawFromSources() {
        lowerThreadPriority()
        let renderer = StillRenderer()
        while true {
            let (job, turn) = nextJob()
            var environment = job.composition.environment
            environment.proxies = nil
            do {
                let jpeg = try renderer.bitmap(job.index, of: job.composition, in: environment).jpeg(quality: 96)
                let report = job.composition.timeline.report(ofFrame: job.index).setting("isProxy", .bool(false))
                let heavy = picturesFromProxies(inFrame: job.index, of: job.composition.timeline)
                state.update { state in
                    guard state.turn == turn else { return }
                    state.exact = (job.index, heavy)
                    pages.show(kind, report, payload: jpeg)
                }
            } catch {
                if state.update({ $0.turn == turn }), !environment.resources.cancellation.isCancelled {
                    pages.notify(error.summary)
                }
            }
        }
    }

    /// Waits until one is due.
    private func nextJob() -> (job: Job, turn: Int) {
        while true {
            let due = state.wait { $0.job != nil }.job?.due
            _ = state.wait(until: { $0.job?.due != due }, orUntil: due)
            let taken = state.update { state in
                state.job?.due == due ? state.job.take().map { ($0, state.turn) } : nil
            }
            if let taken { return taken }
        }
    }
}
