import BipackCPU
import BipackCore
import BipackPlan

/// Makes a smaller copy of a still, so that the large one need not be kept while it shows.
final class StillReducer {
    private lazy var opaque = CPURenderer(output: .rgb, threads: 1)
    private lazy var transparent = CPURenderer(output: .rgba, threads: 1)

    /// It keeps the still's colour space, and its depth.
    func picture(_ whole: Picture, at size: PixelSize) throws -> Picture {
        let frame = SourceFrame(.file(""), hasAlpha: whole.format.hasAlpha)
        var source = SourcePlan(.frame(frame), resolution: whole.size)
        source.convertsColor = false
        let color = ColorDescription(space: whole.format.space, bitDepth: max(8, whole.format.bitDepth))
        let root = GroupPlan(canvas: size.size, layers: [LayerPlan(source, size: size.size)])
        let reduced = try (frame.hasAlpha ? transparent : opaque).render(
            FramePlan(size: size, color: color, root: root), pictures: [frame: whole])
        var format = reduced.format
        format.profile = whole.format.profile
        return Picture(format: format, planes: reduced.planes, owner: reduced.owner)
    }
}
