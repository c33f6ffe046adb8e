import BipackCPU
import BipackCore
import BipackKernels
import BipackMedia
import BipackPlan

/// Makes the upright frames of an export into frames as a source stores them.
final class FormatMatcher {
    private let format: StreamFormat
    private let pool = BufferPool()
    private lazy var renderer = CPURenderer(output: .ycbcr420, threads: 1)

    init(_ format: StreamFormat) {
        self.format = format
    }

    /// The decoded picture that a plan shows untouched, if it has the source's format. It need not be drawn, and so
    /// keeps all its depth and chroma.
    func untouchedPicture(of plan: FramePlan, in pictures: [SourceFrame: Picture]) -> Picture? {
        guard let picture = plan.untouchedFrame.flatMap({ pictures[$0] }) else { return nil }
        return picture.format == format.uprightPicture && picture.size == plan.size ? picture : nil
    }

    /// Rotated back to how the source lies.
    func stored(_ upright: Picture) throws -> Picture {
        guard format.orientation != .upright else { return upright }
        defer { pool.trim() }
        let components = upright.planes.map {
            StoredComponent(
                base: $0.base, size: $0.size, xStep: 1, yStep: $0.bytesPerRow / upright.format.bytesPerSample)
        }
        let rotated = withExtendedLifetime(upright) {
            Picture(gathering: components, format: upright.format, orientation: format.orientation.inverse, pool: pool)
        }
        let isSitedRightly = rotated.format.chroma == format.picture.chroma || rotated.format.chroma == .full
        return try isSitedRightly ? rotated : withChromaAtLeft(rotated)
    }

    /// Rotating a drawn frame moves its chroma samples from the left of each pair of pixels to another side.
    private func withChromaAtLeft(_ picture: Picture) throws -> Picture {
        let frame = SourceFrame(.file(""), hasAlpha: false)
        let layer = LayerPlan(SourcePlan(.frame(frame), resolution: picture.size), size: picture.size.size)
        let plan = FramePlan(
            size: picture.size, color: format.color, root: GroupPlan(canvas: layer.size, layers: [layer]))
        return try renderer.render(plan, pictures: [frame: picture])
    }
}
