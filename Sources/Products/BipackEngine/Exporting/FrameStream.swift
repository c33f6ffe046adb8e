import BipackCore
import BipackMedia
import BipackPlan
import BipackProject

/// Renders a range of frames in order. While one is drawn, the sources of the next few are being decoded.
final class FrameStream {
    /// Enough frames to hide a slow decode, such as a key frame's, and few enough to keep memory small.
    private static let lookahead = 6

    private let environment: RenderEnvironment
    private let timeline: Timeline
    private let renderer: Renderer
    /// Nil unless the frames are to have the format of a source.
    private let matcher: FormatMatcher?
    private let decoders: DecoderPool
    private let depth: Int
    private var unplanned: Range<Int>
    private var planned: [(plan: FramePlan, sources: DecoderPool.PendingPictures)] = []
    /// The frames that have been started. Nil stands for one whose plan equals that of the frame before.
    private var started: [(() throws -> Picture)?] = []
    private var lastPlan: FramePlan?
    private var lastPicture: Picture?

    init(_ composition: Composition, frames: Range<Int>, for track: VideoTrack) {
        environment = composition.environment
        timeline = composition.timeline
        renderer = Renderer(environment, output: track.settings.input, makesSizeEven: track.settings.needsEvenSize)
        matcher = track.matched.map(FormatMatcher.init)
        decoders = DecoderPool(environment)
        depth = environment.threads > 1 ? 1 + Self.lookahead : 1
        unplanned = frames
    }

    /// Nil after the last.
    func next() throws -> Picture? {
        try environment.resources.cancellation.check()
        while started.count < (renderer.drawsInBackground ? 2 : 1), try startFrame() {}
        guard !started.isEmpty else { return nil }
        lastPicture = try started.removeFirst()?() ?? lastPicture
        return lastPicture
    }

    /// False after the last.
    private func startFrame() throws -> Bool {
        while planned.count < depth, let frame = unplanned.popFirst() {
            let plan = timeline.plan(ofFrame: frame)
            planned.append((plan, decoders.request(plan.sourceFrames)))
        }
        guard !planned.isEmpty else { return false }
        let (plan, sources) = planned.removeFirst()
        started.append(try plan == lastPlan ? nil : start(plan, pictures: sources.wait()))
        lastPlan = plan
        return true
    }

    private func start(_ plan: FramePlan, pictures: [SourceFrame: Picture]) throws -> () throws -> Picture {
        let untouched = matcher?.untouchedPicture(of: plan, in: pictures).map { picture in { () throws in picture } }
        if untouched == nil, let latest = planned.last { renderer.leaveCores(to: latest.sources) }
        let upright = try untouched ?? renderer.start(plan, pictures: pictures)
        guard let matcher else { return upright }
        return { try matcher.stored(upright()) }
    }
}
