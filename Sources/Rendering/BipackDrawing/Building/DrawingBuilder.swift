import BipackCore
import BipackPlan

/// Turns the plan of one frame into a drawing. Every renderer goes through it, so all choose the same pixels and filters.
///
/// It works from the output back to the sources: each step is told which pixels and which layout are wanted of it, and
/// asks its input for what it needs. So only the steps up to the last that needs RGB are drawn in RGB.
package struct DrawingBuilder<B: Backend> {
    /// Makes a picture for any target.
    typealias Maker = (Target) throws -> Drawing<B>

    struct PictureKey: Hashable {
        /// Each stores the picture in a form of its own.
        enum Use {
            case sampling, rotating, projecting
        }

        let layer: LayerPlan
        let target: Target
        let use: Use
        let space: ColorSpace
        let isDeep: Bool
    }

    let backend: B
    let cache: RenderCache
    let runEffect: (Picture, CustomCall) throws -> Picture
    /// The most pixels in one stored picture. What would need more, as groups within enlarged groups can, gets coarser ones.
    let pixelBudget: Int
    let plan: FramePlan
    private let pictures: [SourceFrame: Picture]

    /// - Parameter runEffect: Runs a user's own effect on an `rgba` picture.
    package init(
        _ backend: B, plan: FramePlan, pictures: [SourceFrame: Picture], cache: RenderCache,
        runEffect: @escaping (Picture, CustomCall) throws -> Picture
    ) {
        self.backend = backend
        self.pictures = pictures
        self.cache = cache
        self.runEffect = runEffect
        self.plan = plan
        pixelBudget = 4 * max(plan.size.roundedUpToEven.area, 1 << 20)
    }

    /// The working space.
    var space: ColorSpace { plan.workingSpace }
    package var isDeep: Bool { space.isHDR || plan.color.bitDepth > 8 }

    /// The whole frame, in the output's colour space.
    package func frame(at target: Target) throws -> Drawing<B> {
        guard space != plan.color.space else { return try drawing(of: plan.root, at: target) }
        return try inRGB(at: target, within: Rect(size: plan.root.canvas)) {
            try drawing(of: plan.root, at: $0).applying(space.rendition(in: plan.color.space))
        }
    }

    package func drawing(of group: GroupPlan, at target: Target) throws -> Drawing<B> {
        let background = working(group.background)
        let placed = { (layers: ArraySlice<LayerPlan>, target: Target) in
            try self.placed(layers, on: group.canvas, at: target)
        }
        // Only the layers up to the last blend mode need RGB.
        guard target.layout != .rgb || space.isHDR, let last = group.layers.lastIndex(where: \.blendMode.needsRGB)
        else {
            return try .stack(placed(group.layers[...], target), background: background, layout: target.layout)
        }
        let blended = try inRGB(at: target, within: Rect(size: group.canvas)) {
            try self.blended(placed(group.layers[...last], $0), on: background, at: $0)
        }
        let upper = try placed(group.layers[(last + 1)...], target)
        return .stack(
            [Drawing<B>.Layer(blended, area: target.area)] + upper, background: .transparent,
            layout: target.layout)
    }

    /// Those of some layers that can be seen.
    package func placed(_ layers: ArraySlice<LayerPlan>, on canvas: Size, at target: Target) throws -> [Drawing<B>
        .Layer]
    {
        try layers.compactMap { try place($0, on: canvas, at: target) }
    }

    /// A picture that is made in RGB, in the layout that the target wants.
    func inRGB(at target: Target, within bounds: Rect? = nil, _ make: Maker) throws -> Drawing<B> {
        guard case .ycbcr420(let matrix) = target.layout else { return try make(target) }
        let wide = target.with(layout: .rgb).widened
        // The edge pixels are repeated, so that subsampling does not mix transparent pixels into the chroma there.
        let inside = bounds.map { wide.area.nearest(in: PixelRect(covering: target.pixels(of: $0).atLeastOnePixel)) }
        let rgb = try make(wide.with(area: inside))
        if let planes = gradingPlanes(as: rgb, at: target) { return planes }
        return .subsampled(inside.map { .extended(rgb, beyond: $0) } ?? rgb, matrix)
    }

    private func place(_ layer: LayerPlan, on canvas: Size, at target: Target) throws -> Drawing<B>.Layer? {
        guard layer.projections.isEmpty else { return try projected(layer, at: target) }
        var transform = target.transform * layer.transform
        transform.origin = transform.origin.withoutRoundingError
        // Below this scale nothing shows, and above it a `Double` is too coarse to place the picture.
        guard transform.scale.min() > 1e-7, transform.scale.max() < 1e7, abs(transform.determinant) > 1e-14 else {
            return nil
        }
        let bounds = layer.bounds
        let area = target.layout.aligned(PixelRect(covering: transform.bounds(of: bounds))).intersection(target.area)
        guard !area.isEmpty else { return nil }

        let picture: Drawing<B>
        var edges = bounds
        var corners = [Point]()
        if transform.isUpright {
            let place = Target(scale: transform.scale, offset: transform.origin, area: area, layout: target.layout)
            picture = try upright(layer, at: place)
            let whole = transform.bounds(of: place.edges(of: bounds, grownFrom: layer.size))
            edges = transform.inverse.bounds(of: whole.reaching(beyond: target.pixels(of: Rect(size: canvas))))
        } else {
            (picture, corners) = try rotated(layer, by: transform, at: target.with(area: area))
            guard !corners.isEmpty else { return nil }
        }
        return Drawing<B>.Layer(
            .rectangleMask(picture, by: RectangleMask(edges), transform: transform), area: area, corners: corners,
            opacity: layer.opacity, blendMode: layer.blendMode)
    }

    private func upright(_ layer: LayerPlan, at target: Target) throws -> Drawing<B> {
        func kept(at place: Target) throws -> B.Surface {
            try cache.value(for: key(layer, place), pixels: place.area.size.area) {
                try backend.surface(of: picture(of: layer, at: place), area: place.area)
            }
        }
        if case .solid = layer.source.content, layer.steps.isEmpty, layer.source.steps.isEmpty {
            return try picture(of: layer, at: target)
        }
        if layer.staticParts == .pictureAndPlace {
            return try .sample(kept(at: target), mapping: .identity, at: target)
        }
        // A shape that only moves is resampled, and not drawn again.
        guard layer.staticParts == .picture, !layer.steps.isEmpty || layer.overhang > 0 else {
            return try picture(of: layer, at: target)
        }
        let own = ownPixels(of: layer, shownBy: target.transform, in: target.area, layout: target.layout)
        return try .sample(kept(at: own), mapping: target.mapping(to: own), at: target)
    }

    /// Pixels for a layer's picture that are about as fine as those it will show on.
    func ownPixels(of layer: LayerPlan, shownBy transform: Transform, in area: PixelRect, layout: PlaneLayout)
        -> Target
    {
        ownPixels(of: layer, scale: transform.scale, seen: transform.inverse.bounds(of: area.rect), layout: layout)
    }

    /// - Parameter seen: The part of the picture that is needed, in its own units.
    func ownPixels(of layer: LayerPlan, scale wanted: Size, seen: Rect, layout: PlaneLayout) -> Target {
        // The scale is rounded up to quarter-octaves of the source's own, so that a picture which grows slowly stays
        // cached.
        let natural = layer.source.resolution.size / pointwiseMax(layer.sourceRect.size, -layer.sourceRect.size)
        let stepped = { (axis: Int) in
            natural[axis]
                * Double.exp2((4 * Double.log2(wanted[axis] / natural[axis]) - 0.01).rounded(.up) / 4)
        }
        let scale = Size(stepped(0), stepped(1))
        let start = layer.sourceRect.origin * scale
        let target = Target(
            scale: scale, offset: start.rounded(.toNearestOrEven) - start, area: PixelRect(size: plan.size),
            layout: layout)

        let whole = PixelRect(covering: target.pixels(of: layer.bounds).atLeastOnePixel)
        let longestSide = target.longestStoredSide
        guard layer.staticParts == .nothing || whole.size.area > pixelBudget / 2 || whole.size.size.max() > longestSide
        else {
            return target.with(area: whole)
        }
        let part = PixelRect(covering: target.pixels(of: seen).grown(by: 4).atLeastOnePixel).nearest(in: whole)
        let region = target.transform.inverse.bounds(of: part.rect)
        // The bounding box of a long, thin, rotated picture is mostly empty, so its resolution is capped.
        let density = min(
            1, (Double(pixelBudget) / Double(part.size.area)).squareRoot(), longestSide / part.size.size.max())
        let coarser = Target(scale: scale * density, offset: target.offset * density, area: part, layout: layout)
        return coarser.with(area: PixelRect(covering: coarser.pixels(of: region).atLeastOnePixel))
    }

    func key(_ layer: LayerPlan, _ target: Target, use: PictureKey.Use = .sampling) -> PictureKey {
        var unplaced = layer
        unplaced.transform = .identity
        unplaced.projections = []
        unplaced.opacity = 1
        return PictureKey(layer: unplaced, target: target, use: use, space: space, isDeep: isDeep)
    }

    /// A layer's own picture, before it is cut to its bounds.
    func picture(of planned: LayerPlan, at target: Target) throws -> Drawing<B> {
        let layer = exposingFootage(of: planned)
        let source: Maker = {
            try drawing(of: layer.source, at: $0.inside(layer.sourceRect, size: layer.source.resolution.size))
        }
        var input = Input(size: layer.size, make: source)
        input.bounds = input.bounds.grown(by: layer.overhang)
        return try apply(layer.steps, to: input).make(target)
    }

    func picture(_ frame: SourceFrame) -> Picture {
        guard let picture = pictures[frame] else { preconditionFailure("the plan needs \(frame)") }
        return picture
    }
}

extension BlendMode {
    /// The others are plain sums, which work in any layout.
    var needsRGB: Bool { self != .normal && self != .plus }
}

extension Rect {
    /// With each side that touches the canvas's edge moved a few pixels past it. A group is cut where it is placed. If
    /// its layers were cut at the same edge, the group's background would show in the pixels along it.
    fileprivate func reaching(beyond canvas: Rect) -> Rect {
        let inner = canvas.grown(by: -1e-6)
        let outer = union(canvas.grown(by: 4))
        let start = origin.replacing(with: outer.origin, where: origin .<= inner.origin)
        return Rect(origin: start, size: end.replacing(with: outer.end, where: end .>= inner.end) - start)
    }
}
