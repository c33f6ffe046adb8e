import BipackCore
import BipackKernelInterface
import BipackKernels
import BipackPlan

/// Draws frame plans. The result depends on the plan and its pictures alone, never on threads or earlier frames.
package final class CPURenderer {
    /// Stills are kept, converted and scaled, up to this many pixels in a frame. That is 128 MB at most.
    private static let keptPixels = 16_000_000

    private let output: PictureFormat
    private let makesSizeEven: Bool
    private let layout: Layout
    private let painter: Painter
    /// The stills of the last frame, as they lay on the canvas.
    private var stills: [Still: any Stage] = [:]

    private struct Still: Hashable {
        let layer: LayerPlan
        let area: PixelRect
    }

    /// - Parameters:
    ///   - output: `video`, `rgb` or `rgba`. Without alpha, the frame lies over black.
    ///   - makesSizeEven: Whether an odd canvas repeats its last row or column. It always does for `video`.
    package init(
        output: PictureFormat, makesSizeEven: Bool = false, threads: Int, kernels: any KernelSet = fastestKernels
    ) {
        precondition([.video, .rgb, .rgba].contains(output), "not a format that frames are drawn in")
        self.output = output
        self.makesSizeEven = makesSizeEven || output == .video
        layout = output == .video ? .ycbcr420 : .rgb
        painter = Painter(threads: threads, kernels: kernels)
    }

    /// - Parameter pictures: One for each of the plan's source frames.
    package func render(_ plan: FramePlan, pictures: [SourceFrame: Picture]) -> Picture {
        defer { painter.pool.trim() }
        let size = makesSizeEven ? plan.size.roundedUpToEven : plan.size
        if size == plan.size, let untouched = untouchedPicture(in: plan, pictures: pictures) {
            stills = [:]
            return untouched
        }
        let layers = layers(of: plan, builder: StageBuilder(painter: painter, pictures: pictures))
        let stack = StackStage(layers, background: plan.background, layout: layout)
        return painter.picture(of: stack, size: plan.size, paddedTo: size, format: output)
    }

    /// A source frame that is the output already, and can be passed on without a copy.
    private func untouchedPicture(in plan: FramePlan, pictures: [SourceFrame: Picture]) -> Picture? {
        let canvas = PixelRect(size: plan.size)
        guard plan.layers.count == 1, let layer = plan.layers.first, case .frame(let frame) = layer.content,
            layer.steps.isEmpty, layer.opacity == 1, layer.placement == Placement(frame: canvas.rect),
            let picture = pictures[frame], picture.format == output, !picture.format.hasAlpha,
            picture.size == plan.size
        else { return nil }
        return picture
    }

    private func layers(of plan: FramePlan, builder: StageBuilder) -> [StackStage.Layer] {
        let canvas = Rect(size: plan.size.size)
        var kept: [Still: any Stage] = [:]
        var budget = Self.keptPixels
        defer { stills = kept }

        return plan.layers.compactMap { layer in
            let visible = layer.placement.clip.intersection(canvas)
            guard !visible.isEmpty else { return nil }
            let area = layout.aligned(PixelRect(covering: visible))
            let build = { builder.stage(for: layer, area: area, canvas: self.layout) }
            let stage: any Stage
            if layer.isStill, area.size.area <= budget {
                budget -= area.size.area
                let still = Still(layer: layer.unfaded, area: area)
                stage = kept[still] ?? stills[still] ?? keep(build(), area: area)
                kept[still] = stage
            } else {
                stage = build()
            }
            // What reaches the edge of an odd canvas also fills the row or column that makes it even.
            let padding = Size.zero.replacing(with: 1, where: layer.placement.clip.end .>= canvas.end)
            let clip = Rect(origin: visible.origin, size: visible.size + padding)
            return StackStage.Layer(stage: stage, area: area, clip: clip, opacity: Float(layer.opacity))
        }
    }

    private func keep(_ stage: any Stage, area: PixelRect) -> any Stage {
        SampleStage(painter.surface(of: stage, area: area), over: area.rect, layout: layout, area: area)
    }
}

extension LayerPlan {
    fileprivate var isStill: Bool {
        let frames = sourceFrames
        return !frames.isEmpty && frames.allSatisfy(\.isStill)
    }

    fileprivate var unfaded: LayerPlan {
        var layer = self
        layer.opacity = 1
        return layer
    }
}
