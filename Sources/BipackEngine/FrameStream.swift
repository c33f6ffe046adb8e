import BipackCPU
import BipackCore
import BipackPlan
import BipackProject

/// The pictures of a range of frames, in order. While one is drawn, the sources of the next few are being decoded.
final class FrameStream {
    /// Enough to ride out a slow frame, such as a key frame, and few enough to keep memory small.
    private static let lookahead = 6

    private let workplace: Workplace
    private let timeline: Timeline
    private let renderer: CPURenderer
    private let supply: FrameSupply
    private let depth: Int
    private var unplanned: StrideToIterator<Int>
    private var planned: [(plan: FramePlan, sources: FrameSupply.Delivery)] = []
    private var last: (plan: FramePlan, picture: Picture)?

    init(_ composition: Composition, frames: StrideTo<Int>, renderer: CPURenderer) {
        workplace = composition.workplace
        timeline = composition.timeline
        self.renderer = renderer
        supply = FrameSupply(workplace)
        depth = workplace.threads > 1 ? 1 + Self.lookahead : 1
        unplanned = frames.makeIterator()
    }

    /// Nil after the last.
    func next() throws -> Picture? {
        try workplace.library.cancellation.check()
        while planned.count < depth, let frame = unplanned.next() {
            let plan = timeline.plan(ofFrame: frame)
            planned.append((plan, supply.request(plan.sourceFrames)))
        }
        guard !planned.isEmpty else { return nil }
        let (plan, sources) = planned.removeFirst()
        if let last, last.plan == plan { return last.picture }
        let pictures = try sources.wait()
        // Decoders that have not got halfway through the lookahead are what the export waits for.
        let busyCores = planned.isEmpty ? 0 : planned[planned.count / 2].sources.busyThreads
        let picture = try workplace.code.render(plan, pictures: pictures, with: renderer, busyCores: busyCores)
        last = (plan, picture)
        return picture
    }
}
