import BipackCore
import BipackKernelInterface
import BipackPlan

/// Turns the layers of one frame into stages, choosing for each the cheapest layout that is right.
struct StageBuilder {
    /// Where a picture is stretched to, and which pixels there will be asked for.
    private struct Target {
        let frame: Rect
        let area: PixelRect

        init(frame: Rect, area: PixelRect) {
            self.frame = frame
            // Halving reads one column further left. Two keep the edge even.
            self.area = PixelRect(columns: area.x - 2..<area.columns.upperBound, rows: area.rows)
        }
    }

    let painter: Painter
    let pictures: [SourceFrame: Picture]

    /// The layer as it lies on the canvas, before it is cut and faded.
    func stage(for layer: LayerPlan, area: PixelRect, canvas: Layout) -> any Stage {
        let layout = canvas == .ycbcr420 && worksOnPlanes(layer) ? canvas : .rgb
        let target = Target(frame: layer.placement.frame, area: area)
        let stage =
            layer.steps.isEmpty
            ? content(layer.content, layout: layout, at: target)
            : resampled(from: layer.resolution, layout: layout, to: target) { place in
                layer.steps.reduce(content(layer.content, layout: layout, at: place)) { apply($1, to: $0, at: place) }
            }
        return layout == canvas ? stage : SubsampleStage(stage)
    }

    /// Whether the layer can stay in 4:2:0 and lose nothing that the canvas would keep.
    private func worksOnPlanes(_ layer: LayerPlan) -> Bool {
        guard layer.steps.allSatisfy({ if case .matte = $0 { true } else { false } }) else { return false }
        guard case .frame(let frame) = layer.content else { return true }
        let format = picture(frame).format
        let isOnlyPlaced = layer.steps.isEmpty && !format.hasAlpha
        return format.model != .rgb && (isOnlyPlaced || format.chroma.spacing == SampleGrid.quarter.spacing)
    }

    /// A picture that must be computed at its own size, and then stretched to the target. If it lands pixel for pixel,
    /// it is computed in place and never stored.
    private func resampled(
        from size: PixelSize, layout: Layout, to target: Target, build: (Target) -> any Stage
    ) -> any Stage {
        if Mapping(of: size, over: target.frame).keepsPixels {
            return build(target)
        }
        let whole = layout.aligned(PixelRect(size: size))
        let surface = painter.surface(of: build(Target(frame: Rect(size: size.size), area: whole)), area: whole)
        let frame = Rect(origin: target.frame.origin, size: target.frame.size * whole.size.size / size.size)
        return SampleStage(surface, over: frame, layout: layout, area: target.area)
    }

    private func content(_ content: LayerPlan.Content, layout: Layout, at target: Target) -> any Stage {
        switch content {
        case .solid(let color): SolidStage(color, layout: layout)
        case .frame(let frame): stage(for: picture(frame), layout: layout, at: target)
        }
    }

    private func stage(for picture: Picture, layout: Layout, at target: Target) -> any Stage {
        func color(at place: Target) -> any Stage {
            SampleStage(Surface(colorOf: picture), over: place.frame, layout: layout, area: place.area)
        }
        guard picture.format.hasAlpha else { return color(at: target) }
        // Straight alpha is a matte that came with its picture, and must be applied before any filtering.
        return resampled(from: picture.size, layout: layout, to: target) { place in
            MatteStage(color(at: place), matte: plane(picture.planes.count - 1, of: picture, at: place))
        }
    }

    private func apply(_ step: Step, to stage: any Stage, at target: Target) -> any Stage {
        switch step {
        case .matte(let matte):
            MatteStage(
                stage, matte: source(of: matte, at: target), isInverted: matte.isInverted,
                isPremultiplied: matte.isPremultiplied)
        case .distanceKey(let key): KeyStage(stage, key: key)
        case .differenceKey(let key): KeyStage(stage, key: key)
        case .showAlpha: ShowAlphaStage(stage)
        }
    }

    private func source(of matte: Matte, at target: Target) -> MatteStage.Source {
        let picture = picture(matte.frame)
        if matte.channel == .luma, picture.format.model != .rgb, !picture.format.hasAlpha {
            return plane(0, of: picture, at: target)
        }
        let rgb = stage(for: picture, layout: .rgb, at: target)
        return switch matte.channel {
        case .luma: .color(of: rgb, Weights(YCbCrMatrix.bt709.lumaWeights))
        case .red: .color(of: rgb, Weights(Components(1, 0, 0)))
        case .alpha: .alpha(of: rgb)
        }
    }

    private func plane(_ index: Int, of picture: Picture, at target: Target) -> MatteStage.Source {
        let mapping = Mapping(of: picture.size, over: target.frame)
        let sampler = PlaneSampler(StoredPlane(index, of: picture), mapping: mapping, onto: .full, area: target.area)
        return .plane(sampler, owner: picture)
    }

    private func picture(_ frame: SourceFrame) -> Picture {
        guard let picture = pictures[frame] else { preconditionFailure("the plan needs \(frame)") }
        return picture
    }
}
