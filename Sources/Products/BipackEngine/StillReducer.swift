import BipackCPU
import BipackCore
import BipackPlan

/// Makes a smaller copy of a still, so that the large one need not be kept while it shows.
final class StillReducer {
    private lazy var opaque = CPURenderer(output: .rgb, threads: 1)
    private lazy var transparent = CPURenderer(output: .rgba, threads: 1)

    func picture(_ whole: Picture, at size: PixelSize) throws -> Picture {
        let frame = SourceFrame(.file(""), hasAlpha: whole.format.hasAlpha)
        let layer = LayerPlan(SourcePlan(.frame(frame), resolution: whole.size), size: size.size)
        let plan = FramePlan(size: size, root: GroupPlan(canvas: size.size, layers: [layer]))
        return try (frame.hasAlpha ? transparent : opaque).render(plan, pictures: [frame: whole])
    }
}
