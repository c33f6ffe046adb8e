import BipackCore
import BipackKernelInterface
import BipackPlan

extension StageBuilder {
    private struct SourceKey: Hashable {
        let source: SourcePlan
        let layout: Layout
    }

    private struct MaskKey: Hashable {
        let mask: Mask
        let size: PixelSize
    }

    /// A layer's source with its own steps. The target's units are the pixels of the source's resolution.
    func stage(for source: SourcePlan, at target: Target) -> any Stage {
        let size = source.resolution.size
        let used = Rect(origin: source.crop.origin * size, size: source.crop.size * size)
        guard target.layout == .rgb || worksOnPlanes(source) else {
            return inRGB(at: target, within: source.isGroup ? used : nil) { stage(for: source, at: $0) }
        }
        let content = Input(size: size, isPlain: !source.isGroup) { self.content(of: source, at: $0) }
        guard needsOwnPixels(source, at: target), !target.mapping.keepsPixels else {
            return apply(source.steps, to: content).make(target)
        }
        let own = Target(area: PixelRect(covering: used.atLeastASpeck), layout: target.layout)
        let make = {
            painter.surface(of: apply(source.steps, to: content).make(own), area: own.area)
        }
        let isStill = !source.isGroup && source.frames.allSatisfy(\.isStill)
        let key = SourceKey(source: source, layout: own.layout)
        let surface = isStill ? keepsakes.value(for: key, pixels: own.area.size.area, make: make) : make()
        return SampleStage(surface, mapping: target.mapping, at: target)
    }

    /// Whether the source must be computed in its own pixels before it is resampled.
    private func needsOwnPixels(_ source: SourcePlan, at target: Target) -> Bool {
        switch source.content {
        case .solid: !source.steps.isEmpty
        case .frame(let frame): !source.steps.isEmpty || picture(frame).format.hasStraightAlpha
        case .group: !source.steps.isEmpty || any(target.scale .< 0)
        }
    }

    /// Whether the source can stay in 4:2:0 and lose nothing that the canvas would keep.
    private func worksOnPlanes(_ source: SourcePlan) -> Bool {
        guard source.steps.allSatisfy(\.isCoverage) else { return false }
        guard case .frame(let frame) = source.content else { return true }
        let format = picture(frame).format
        guard format.conversion == nil || !source.convertsColor else { return false }
        let isOnlyPlaced = source.steps.isEmpty && !format.hasAlpha
        return format.model != .rgb && (isOnlyPlaced || format.chroma.spacing == SampleGrid.quarter.spacing)
    }

    private func content(of source: SourcePlan, at target: Target) -> any Stage {
        let whole = Rect(size: source.resolution.size)
        switch source.content {
        case .solid(let color):
            return SolidStage(color, layout: target.layout)
        case .group(let group):
            return stage(for: group, at: target.inside(whole, size: group.canvas))
        case .frame(let frame):
            let picture = picture(frame)
            return stage(
                for: picture, crop: source.crop, conversion: source.convertsColor ? picture.format.conversion : nil,
                at: target.inside(whole, size: picture.size.size))
        }
    }

    /// The target's units are the picture's pixels.
    private func stage(for picture: Picture, crop: Rect, conversion: ColorTable?, at target: Target) -> any Stage {
        let used = Rect(origin: crop.origin * picture.size.size, size: crop.size * picture.size.size)
        let surface = Surface(picture).map { $0.cropped(to: used) }
        // Converting after resampling costs the same however large the source is.
        func color(at place: Target) -> any Stage {
            let sampled = SampleStage(surface, mapping: place.mapping, at: place)
            return conversion.map { ColorStage(sampled, table: $0, amount: 1) } ?? sampled
        }
        guard picture.format.hasStraightAlpha else { return color(at: target) }

        // Straight alpha is a matte that came with its picture, and must be applied before any filtering.
        func premultiplied(at place: Target) -> any Stage {
            let alpha = StoredPlane(picture.planes.count - 1, of: picture)
            return MatteStage(
                color(at: place),
                matte: matte(alpha, mapping: place.mapping, at: place))
        }
        guard !target.mapping.keepsPixels else { return premultiplied(at: target) }
        let own = Target(area: PixelRect(size: picture.size), layout: target.layout)
        return SampleStage(
            painter.surface(of: premultiplied(at: own), area: own.area), mapping: target.mapping, at: target)
    }

    /// What a user's own code makes of the whole picture, which it gets with about the pixels that will show.
    func handedOut(_ input: Input, to call: ExternalCall, at target: Target) -> any Stage {
        let wanted = pointwiseMin(pointwiseMax(target.scale, -target.scale) * input.bounds.size, [16_384, 16_384])
        let size = PixelSize(
            covering: wanted * min(1, (Double(pixelBudget) / max(1, wanted.x * wanted.y)).squareRoot()))
        let scale = size.size / input.bounds.size
        let own = Target(scale: scale, offset: -input.bounds.origin * scale, area: PixelRect(size: size), layout: .rgb)
        var call = call
        call.size = input.bounds.size
        let result = external(painter.picture(of: input.make(own), size: size, format: .rgba), call)
        return stage(
            for: result, crop: Rect(size: .one), conversion: nil,
            at: target.inside(input.bounds, size: result.size.size))
    }

    func matte(_ plane: StoredPlane, mapping: Mapping, at target: Target) -> MatteStage.Source {
        .plane(PlaneSampler(plane, mapping: mapping, onto: .full, area: target.area.withColumnAtLeft))
    }

    /// - Parameter size: Of the picture that the matte is stretched over.
    func source(of matte: Matte, over size: Size, at target: Target) -> MatteStage.Source {
        let picture = picture(matte.frame)
        let place = target.inside(Rect(size: size), size: picture.size.size)
        if matte.channel == .luma, picture.format.model != .rgb, !picture.format.hasAlpha {
            return self.matte(StoredPlane(0, of: picture), mapping: place.mapping, at: place)
        }
        var source = SourcePlan(.frame(matte.frame), resolution: picture.size)
        source.convertsColor = false
        let rgb = stage(for: source, at: place.with(layout: .rgb).widened)
        return switch matte.channel {
        case .luma: .color(of: rgb, Weights(YCbCrMatrix.bt709.lumaWeights))
        case .red: .color(of: rgb, Weights(Components(1, 0, 0)))
        case .alpha: .alpha(of: rgb)
        }
    }

    func source(of mask: Mask, over size: Size, at target: Target) -> MatteStage.Source {
        let pixels = PixelSize(covering: size)
        let plane = keepsakes.value(for: MaskKey(mask: mask, size: pixels), pixels: pixels.area / 4) {
            let polygon = Polygon(mask.points.map { $0 * pixels.size })
            let sharp = painter.plane(pixels, grid: .full, values: polygon.coverage)
            return mask.feather == .zero ? sharp : painter.blurred(sharp, deviation: mask.feather * pixels.size)
        }
        return matte(plane, mapping: target.inside(Rect(size: size), size: pixels.size).mapping, at: target)
    }
}

extension SourcePlan {
    fileprivate var isGroup: Bool { if case .group = content { true } else { false } }
}

extension Step {
    /// Whether it only multiplies the picture by a coverage.
    var isCoverage: Bool {
        switch self {
        case .matte, .mask: true
        default: false
        }
    }
}

extension PictureFormat {
    fileprivate var hasStraightAlpha: Bool { hasAlpha && !isPremultiplied }
}
