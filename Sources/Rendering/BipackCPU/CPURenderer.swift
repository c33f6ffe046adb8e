import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackKernels
import BipackPlan

/// Draws frame plans. The result depends on the plan and its pictures alone, never on threads or earlier frames.
package final class CPURenderer {
    private let output: FrameFormat
    private let makesSizeEven: Bool
    private let backend: CPUBackend

    /// - Parameter makesSizeEven: Whether an odd canvas repeats its last row or column. It always does for 4:2:0 and
    ///   4:2:2.
    package init(
        output: FrameFormat, makesSizeEven: Bool = false, threads: Int, kernels: any KernelSet = fastestKernels
    ) {
        self.output = output
        self.makesSizeEven = makesSizeEven || output.sharesChroma
        backend = CPUBackend(threads: threads, kernels: kernels)
    }

    /// Leaves some cores to the decoders until `wait` returns, since a thread that lost its core would delay the whole
    /// frame.
    package func leaveFree(cores: Int, until wait: @escaping () -> Void) {
        backend.threadPool.holdBack(cores, until: wait)
    }

    /// - Parameters:
    ///   - pictures: One for each of the plan's source frames.
    ///   - runEffect: Runs a user's own effect on an `rgba` picture, on the caller's thread.
    ///   - runShader: The same for a user's shader and all its pictures. Its result is premultiplied.
    package func render(
        _ plan: FramePlan, pictures: [SourceFrame: Picture],
        runEffect: @escaping (Picture, CustomCall) throws -> Picture = { picture, _ in picture },
        runShader: @escaping ([Picture], ShaderCall) throws -> Picture = { pictures, _ in pictures[0] }
    ) throws -> Picture {
        backend.runShader = runShader
        defer {
            backend.cache.endFrame()
            backend.pool.trim()
        }
        let size = makesSizeEven ? plan.size.roundedUpToEven : plan.size
        let builder = DrawingBuilder(
            backend, plan: plan, pictures: pictures, cache: backend.cache, runEffect: runEffect)
        let canvas = PixelRect(size: plan.size)
        let format = output.pictureFormat(in: plan.color)
        let layout = PlaneLayout(for: output, in: plan.color)
        let target = Target(
            scale: plan.size.size / plan.root.canvas, area: canvas, layout: size == plan.size ? layout : .rgb)
        func extended(_ stage: any Stage) -> any Stage {
            size == plan.size && output != .ycbcr422 ? stage : ExtendStage(stage, beyond: canvas)
        }
        if size == plan.size, let base = plan.untouchedBottom(in: pictures, format: format) {
            let above = try builder.placed(plan.root.layers.dropFirst(), on: plan.root.canvas, at: target)
            guard !above.isEmpty else { return base }
            return backend.picture(
                of: extended(backend.stage(for: above, over: base, layout: layout)), over: base,
                isDithered: plan.isDithered(with: pictures))
        }
        let whole = try extended(backend.stage(for: builder.frame(at: target)))
        let converted = whole.layout == layout ? whole : SubsampleStage(whole, matrix: plan.color.matrix)
        return backend.picture(of: converted, size: size, format: format, isDithered: plan.isDithered(with: pictures))
    }
}
