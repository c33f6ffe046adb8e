import BipackCore
import BipackKernelInterface
import BipackPlan

/// Layers that are in perspective, or blurred by their motion. Each is drawn upright once, and then warped.
extension DrawingBuilder {
    /// A picture that is stored with a transparent margin, and the pixels that it lies in.
    private typealias Stored = (source: B.WarpSource, own: Target)

    private struct ProjectedKey: Hashable {
        let picture: PictureKey
        let projections: [Projection]
    }

    /// In pixels. A first pass of motion blur that would move the picture further is left out.
    private static var longestSmear: Double { 256 }

    /// Nil if none of it shows.
    func projected(_ layer: LayerPlan, at target: Target) throws -> Drawing<B>.Layer? {
        let path = MotionPath(layer.projections.map { Projection(target.transform) * $0 }, size: layer.size)
        let copies = path.copies
        let margin = 2 + min(path.gap, Self.longestSmear)
        let near = target.area.rect.grown(by: margin)
        let views = copies.filter(\.isInvertible).map {
            (place: $0, part: $0.part(of: layer.bounds.corners, shownIn: near))
        }
        let shown = views.flatMap { view in view.part.map { view.place * $0 } }
        let scale = views.flatMap { $0.part.map($0.place.scale) }.reduce(.zero, pointwiseMax)
        guard !shown.isEmpty, scale.min() > 1e-7, scale.max() < 1e7 else { return nil }
        let reached = Rect(around: shown).grown(by: margin)
        let area = target.layout.aligned(PixelRect(covering: reached)).intersection(target.area)
        guard !area.isEmpty else { return nil }

        let place = target.with(area: area)
        let make: Maker = { place in
            let seen = Rect(around: views.flatMap(\.part))
            let stored = try smeared(storedWithMargin(layer, scale: scale, seen: seen), along: path.smear)
            let unscaling = Projection(stored.own.transform.inverse)
            return try inRGB(at: place) { mean(of: stored.source, at: copies.map { $0 * unscaling }, in: $0.area) }
        }
        let drawing = try layer.staticParts == .pictureAndPlace ? kept(layer, at: place, make) : make(place)
        return Drawing<B>.Layer(drawing, area: area, opacity: layer.opacity, blendMode: layer.blendMode)
    }

    private func kept(_ layer: LayerPlan, at target: Target, _ make: Maker) throws -> Drawing<B> {
        let key = ProjectedKey(picture: key(layer, target), projections: layer.projections)
        let surface = try cache.value(for: key, pixels: target.area.size.area) { try stored(make, at: target) }
        return .sample(surface, mapping: .identity, at: target)
    }

    /// Reading across the margin is what makes the warped edges smooth.
    private func storedWithMargin(_ layer: LayerPlan, scale: Size, seen: Rect) throws -> Stored {
        let own = ownPixels(of: layer, scale: scale, seen: seen, layout: .rgb)
        let make = {
            let edges = RectangleMask(own.edges(of: layer.bounds, grownFrom: layer.size))
            let cut = try Drawing<B>.rectangleMask(picture(of: layer, at: own), by: edges, transform: own.transform)
            let whole = Drawing<B>.stack(
                [Drawing<B>.Layer(cut, area: own.area)], background: .transparent, layout: .rgb)
            return try backend.warpSource(whole, area: own.area.grown(by: 1))
        }
        guard layer.staticParts != .nothing else { return try (make(), own) }
        return try (cache.value(for: key(layer, own, use: .projecting), pixels: own.area.size.area, make: make), own)
    }

    /// - Parameter moves: Within the layer's own units.
    private func smeared(_ stored: Stored, along moves: [Projection]) throws -> Stored {
        let own = stored.own
        let inPixels = moves.map { Projection(own.transform) * $0 * Projection(own.transform.inverse) }
        let corners = own.area.rect.corners
        let moved = inPixels.flatMap { move in corners.map { move * $0 } }
        let limit = own.area.rect.grown(by: Self.longestSmear)
        guard !moved.isEmpty, moved.allSatisfy({ limit.contains(Rect(origin: $0, size: .zero)) }) else { return stored }
        let area = PixelRect(covering: Rect(around: moved)).grown(by: 2)
        return try (backend.warpSource(mean(of: stored.source, at: inPixels, in: area), area: area), own)
    }

    /// - Parameter places: From the stored pixels to those of `area`.
    private func mean(of source: B.WarpSource, at places: [Projection], in area: PixelRect) -> Drawing<B> {
        let layers = places.filter(\.isInvertible).compactMap { place -> Drawing<B>.Layer? in
            let corners = place.part(of: source.hull, shownIn: area.rect.grown(by: 2)).map { place * $0 }
            let touched = PixelRect(covering: Rect(around: corners)).grown(by: 1).intersection(area)
            guard !corners.isEmpty, !touched.isEmpty else { return nil }
            return Drawing<B>.Layer(
                Self.warp(of: source, by: place.inverse), area: touched, corners: corners,
                opacity: 1 / Double(places.count),
                blendMode: .plus)
        }
        return .stack(layers, background: .transparent, layout: .rgb)
    }

    private static func warp(of source: B.WarpSource, by projection: Projection) -> Drawing<B> {
        guard let affine = projection.transform, affine.scale.max() <= 1 + Double(Footprint.slack) else {
            return .projected(source, source: projection)
        }
        return .rotated(source, source: affine)
    }
}
