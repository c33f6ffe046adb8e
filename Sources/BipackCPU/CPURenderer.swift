import BipackCore
import BipackKernelInterface
import BipackKernels
import BipackPlan

/// Draws frame plans. The result depends on the plan and its pictures alone, never on threads or earlier frames.
package final class CPURenderer {
    private let output: PictureFormat
    private let makesSizeEven: Bool
    private let painter: Painter
    private let keepsakes = Keepsakes()

    /// - Parameters:
    ///   - output: `video`, `rgb` or `rgba`. Without alpha, the frame lies over black.
    ///   - makesSizeEven: Whether an odd canvas repeats its last row or column. It always does for `video`.
    package init(
        output: PictureFormat, makesSizeEven: Bool = false, threads: Int, kernels: any KernelSet = fastestKernels
    ) {
        precondition([.video, .rgb, .rgba].contains(output), "not a format that frames are drawn in")
        self.output = output
        self.makesSizeEven = makesSizeEven || output == .video
        painter = Painter(threads: threads, kernels: kernels)
    }

    /// - Parameters:
    ///   - pictures: One for each of the plan's source frames.
    ///   - busyCores: Those that other work needs just now. A thread that lost its core would hold up the whole frame.
    ///   - external: Runs a user's own effect on an `rgba` picture, on the caller's thread.
    package func render(
        _ plan: FramePlan, pictures: [SourceFrame: Picture], busyCores: Int = 0,
        external: @escaping (Picture, ExternalCall) -> Picture = { picture, _ in picture }
    ) -> Picture {
        painter.crew.resting = busyCores
        defer {
            keepsakes.endFrame()
            painter.pool.trim()
        }
        let size = makesSizeEven ? plan.size.roundedUpToEven : plan.size
        let builder = StageBuilder(
            painter: painter, pictures: pictures, external: external, keepsakes: keepsakes,
            pixelBudget: 4 * max(size.area, 1 << 20))
        let canvas = PixelRect(size: plan.size)
        let layout: Layout = output == .video ? .ycbcr420 : .rgb
        let target = Target(
            scale: plan.size.size / plan.root.canvas, area: canvas, layout: size == plan.size ? layout : .rgb)
        if size == plan.size, let base = untouchedBottom(of: plan, pictures: pictures) {
            let above = GroupPlan(canvas: plan.root.canvas, layers: Array(plan.root.layers.dropFirst()))
            return above.layers.isEmpty ? base : painter.picture(of: builder.stage(for: above, at: target), over: base)
        }
        var stage = builder.stage(for: plan.root, at: target)
        if size != plan.size {
            stage = ExtendStage(stage, beyond: canvas)
        }
        return painter.picture(of: stage.layout == layout ? stage : SubsampleStage(stage), size: size, format: output)
    }

    /// The bottom layer's picture, if it is in the output's form already and the others only lie over it.
    private func untouchedBottom(of plan: FramePlan, pictures: [SourceFrame: Picture]) -> Picture? {
        guard var layer = plan.root.layers.first, case .frame(let frame) = layer.source.content,
            plan.root.layers.allSatisfy({ $0.blendMode == .normal }),
            let picture = pictures[frame], picture.format == output, !output.hasAlpha, picture.size == plan.size
        else { return nil }
        layer.steadiness = .changing
        return layer == LayerPlan(SourcePlan(.frame(frame), resolution: plan.size), size: plan.root.canvas)
            ? picture : nil
    }
}
