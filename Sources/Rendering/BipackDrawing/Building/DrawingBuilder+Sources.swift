import BipackCore
import BipackPlan

extension DrawingBuilder {
    private struct SourceKey: Hashable {
        let source: SourcePlan
        let layout: PlaneLayout
        let space: ColorSpace
    }

    private struct MaskKey: Hashable {
        let mask: Mask
        let size: PixelSize
    }

    /// A layer's source with its own steps. The target's units are the pixels of the source's resolution.
    func drawing(of source: SourcePlan, at target: Target) throws -> Drawing<B> {
        let size = source.resolution.size
        let used = Rect(origin: source.crop.origin * size, size: source.crop.size * size)
        guard target.layout == .rgb || worksOnPlanes(source) else {
            return try inRGB(at: target, within: source.isGroup ? used : nil) { try drawing(of: source, at: $0) }
        }
        let stepped = withSteps(source)
        guard needsOwnPixels(source, at: target), !target.mapping.keepsPixels else {
            return try stepped.make(target)
        }
        let own = Target(area: PixelRect(covering: used.atLeastOnePixel), layout: target.layout)
        let make = { try backend.surface(of: stepped.make(own), area: own.area) }
        let isStill = !source.isGroup && source.frames.allSatisfy(\.isStill)
        let key = SourceKey(source: source, layout: own.layout, space: space)
        let surface = try isStill ? cache.value(for: key, pixels: own.area.size.area, make: make) : make()
        return .sample(surface, mapping: target.mapping, at: target)
    }

    private func withSteps(_ source: SourcePlan) -> Input {
        guard space.isHDR, case .matte(let matte) = source.steps.first, matte.isPremultiplied,
            case .frame(let frame) = source.content,
            case let conversion = conversion(of: source, from: picture(frame).format), !conversion.isEmpty
        else { return apply(source.steps, to: input(source)) }
        // It was multiplied by its matte in its own colour space, so it is matted there and converted afterwards.
        var stored = source
        stored.convertsColor = false
        var matted = apply([.matte(matte)], to: input(stored))
        matted.make = { [make = matted.make] in try .recoloredWithGlow(make($0), conversion) }
        return apply(Array(source.steps.dropFirst()), to: matted)
    }

    private func input(_ source: SourcePlan) -> Input {
        var input = Input(size: source.resolution.size, isCheapToRedraw: !source.isGroup) {
            try content(of: source, at: $0)
        }
        if case .frame(let frame) = source.content {
            input.isSubsampled = picture(frame).format.chroma.spacing.area > 1
        }
        return input
    }

    /// Whether the source must be computed in its own pixels before it is resampled.
    private func needsOwnPixels(_ source: SourcePlan, at target: Target) -> Bool {
        switch source.content {
        case .solid: !source.steps.isEmpty
        case .painting: !source.steps.allSatisfy(\.isCoverage)
        case .frame(let frame): !source.steps.isEmpty || picture(frame).format.hasStraightAlpha
        case .group: !source.steps.isEmpty || any(target.scale .< 0)
        }
    }

    /// Whether the source can stay in 4:2:0 and lose nothing that the canvas would keep.
    private func worksOnPlanes(_ source: SourcePlan) -> Bool {
        guard source.steps.allSatisfy(\.isCoverage) else { return false }
        switch source.content {
        case .solid, .group:
            return true
        case .painting(let painting):
            return painting.base == nil
        case .frame(let frame):
            let format = picture(frame).format
            guard conversion(of: source, from: format).isEmpty else { return false }
            let isOnlyPlaced = source.steps.isEmpty && !format.hasAlpha
            return format.model != .rgb && (isOnlyPlaced || format.chroma.spacing == SampleGrid.quarter.spacing)
        }
    }

    private func conversion(of source: SourcePlan, from format: PictureFormat) -> [ColorOperation] {
        source.convertsColor ? format.conversion(to: space, exposure: source.exposure) : []
    }

    private func content(of source: SourcePlan, at target: Target) throws -> Drawing<B> {
        let whole = Rect(size: source.resolution.size)
        switch source.content {
        case .solid(let color):
            return .solid(working(color), target.layout)
        case .painting(let painting):
            let scale = whole.size / painting.box.size
            return try drawing(
                of: painting, at: target.inside(Rect(origin: -painting.box.origin * scale, size: scale), size: .one))
        case .group(let group):
            return try drawing(of: group, at: target.inside(whole, size: group.canvas))
        case .frame(let frame):
            let picture = picture(frame)
            return try backend.drawing(
                of: picture, crop: source.crop, conversion: conversion(of: source, from: picture.format),
                at: target.inside(whole, size: picture.size.size))
        }
    }

    /// - Parameter size: Of the picture that the matte is stretched over.
    func coverage(of matte: Matte, over size: Size, at target: Target) throws -> Drawing<B>.Coverage {
        let picture = picture(matte.frame)
        let place = target.inside(Rect(size: size), size: picture.size.size)
        if matte.channel == .luma, picture.format.model != .rgb, !picture.format.hasAlpha {
            return try .plane(backend.plane(0, of: picture), place.mapping)
        }
        var source = SourcePlan(.frame(matte.frame), resolution: picture.size)
        source.convertsColor = false
        let rgb = try drawing(of: source, at: place.with(layout: .rgb).widened)
        return Self.coverage(of: matte.channel, in: rgb)
    }

    /// In HDR its channels are read as SDR values, so that white is opaque.
    func coverage(of matte: LayerMatte, at target: Target) throws -> Drawing<B>.Coverage {
        let rgb = try drawing(of: matte.group, at: target.with(layout: .rgb).widened)
        return Self.coverage(of: matte.channel, in: matte.channel == .alpha ? rgb : rgb.applying(toSDR))
    }

    private static func coverage(of channel: Matte.Channel, in rgb: Drawing<B>) -> Drawing<B>.Coverage {
        switch channel {
        case .luma: .color(of: rgb, weights: YCbCrMatrix.bt709.lumaWeights)
        case .red: .color(of: rgb, weights: [1, 0, 0])
        case .alpha: .alpha(of: rgb)
        }
    }

    func coverage(of mask: Mask, over size: Size, at target: Target) throws -> Drawing<B>.Coverage {
        let pixels = PixelSize(covering: size * min(1, Target.longestTextureSide / size.max()))
        let plane = try cache.value(for: MaskKey(mask: mask, size: pixels), pixels: pixels.area / 4) {
            let sharp = try backend.plane(
                covering: Polygon(mask.contours.map { $0.map { $0 * pixels.size } }), size: pixels)
            return try mask.feather == .zero ? sharp : backend.blurred(sharp, deviation: mask.feather * pixels.size)
        }
        return .plane(plane, target.inside(Rect(size: size), size: pixels.size).mapping)
    }
}

extension SourcePlan {
    fileprivate var isGroup: Bool {
        switch content {
        case .group: true
        case .solid, .frame, .painting: false
        }
    }
}

extension Backend {
    /// A picture as it shows. The target's units are its pixels.
    ///
    /// - Parameter crop: The part that is used, in shares.
    package func drawing(
        of picture: Picture, crop: Rect = Rect(size: .one), conversion: [ColorOperation], at target: Target
    )
        throws
        -> Drawing<Self>
    {
        let used = Rect(origin: crop.origin * picture.size.size, size: crop.size * picture.size.size)
        let stored = try surface(of: picture).map { $0.cropped(to: used) }
        // Converting after resampling costs the same however large the source is.
        func color(at place: Target) -> Drawing<Self> {
            Drawing<Self>.sample(stored, mapping: place.mapping, at: place).applying(conversion)
        }
        guard picture.format.hasStraightAlpha else { return color(at: target) }

        // Straight alpha must be multiplied in before any filtering, or the colour of transparent pixels would bleed.
        func premultiplied(at place: Target) throws -> Drawing<Self> {
            try .matte(
                color(at: place), by: .plane(plane(picture.planes.count - 1, of: picture), place.mapping), at: place)
        }
        guard !target.mapping.keepsPixels else { return try premultiplied(at: target) }
        let own = Target(area: PixelRect(size: picture.size), layout: target.layout)
        return try .sample(surface(of: premultiplied(at: own), area: own.area), mapping: target.mapping, at: target)
    }
}

extension PictureFormat {
    fileprivate var hasStraightAlpha: Bool { hasAlpha && !isPremultiplied }
}
