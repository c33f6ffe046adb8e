import BipackCore
import BipackPlan
import BipackShapes

extension DrawingBuilder {
    /// A plane of coverage, and the pixels outside which it is 0.
    private typealias Stencil = (plane: B.Plane, mapping: Mapping, area: PixelRect)

    private struct StencilKey: Hashable {
        let coverage: Painting.Coverage
        let target: Target
    }

    /// The target's units are the painting's.
    func drawing(of painting: Painting, at target: Target) throws -> Drawing<B> {
        // Inside groups that have all but vanished, there may be no pixels to map it onto.
        guard abs(target.transform.determinant) > 1e-24 else { return .solid(.transparent, target.layout) }
        let base = try painting.base.map { frame in
            let picture = picture(frame)
            let place = target.inside(painting.box, size: picture.size.size)
            return try Drawing<B>.Layer(backend.drawing(of: picture, conversion: fromSDR, at: place), area: target.area)
        }
        let coats = try painting.coats.compactMap { try layer(of: $0, in: painting.box, at: target) }
        let layers = [base].compactMap { $0 } + coats
        guard layers.count != 1 || layers[0].area != target.area else { return layers[0].drawing }
        return .stack(layers, background: .transparent, layout: target.layout)
    }

    /// Nil if none of it lies in the target's area.
    private func layer(of coat: Painting.Coat, in box: Rect, at target: Target) throws -> Drawing<B>.Layer? {
        guard coat.coverage != .everywhere else {
            return try Drawing<B>.Layer(drawing(of: coat.paint, at: target), area: target.area)
        }
        guard let stencil = try stencil(of: coat.coverage, in: box, at: target) else { return nil }
        let place = target.with(area: stencil.area.intersection(target.area))
        guard !place.area.isEmpty else { return nil }
        let painted = try Drawing<B>.matte(
            drawing(of: coat.paint, at: place), by: .plane(stencil.plane, stencil.mapping), at: place)
        return Drawing<B>.Layer(painted, area: place.area)
    }

    /// A gradient is interpolated on SDR values, so that it looks the same in HDR.
    private func drawing(of paint: Paint, at target: Target) throws -> Drawing<B> {
        switch paint {
        case .color(let color):
            return .solid(working(color), target.layout)
        case .gradient(let gradient):
            let ramp = GradientRamp(gradient, transform: target.transform)
            guard space.isHDR else { return .gradient(ramp, target.layout) }
            return try inRGB(at: target) { _ in Drawing<B>.gradient(ramp, .rgb).applying(fromSDR) }
        }
    }

    private func stencil(of coverage: Painting.Coverage, in box: Rect, at target: Target) throws -> Stencil? {
        let scale = target.scale.magnitudes.max()
        // It is kept, so that a shape whose paint or effects change is not drawn again.
        func kept(_ silhouette: () -> Silhouette) throws -> Stencil? {
            let key = StencilKey(coverage: coverage, target: target)
            let found = try cache.value(for: key, pixels: target.area.size.area / 8) {
                try [stencil(of: silhouette(), at: target)].compactMap { $0 }
            }
            return found.first
        }
        switch coverage {
        case .everywhere:
            return nil
        case .inside(let path):
            return try kept { Silhouette(inside: path, scale: scale) }
        case .along(let path, let stroke):
            return try kept { Silhouette(along: path, stroke, scale: scale) }
        case .alpha(let frame):
            let picture = picture(frame)
            let alpha = try backend.plane(picture.planes.count - 1, of: picture)
            return (alpha, target.inside(box, size: picture.size.size).mapping, target.area)
        }
    }

    /// Only the part in the target's area is drawn, and with the target's own pixels unless Cairo cannot count so far.
    private func stencil(of silhouette: Silhouette, at target: Target) throws -> Stencil? {
        guard let bounds = silhouette.bounds.map(target.transform.bounds) else { return nil }
        // The margin keeps the plane's edges, which repeat outwards, clear or out of sight.
        let area = PixelRect(covering: bounds.grown(by: 3)).intersection(target.area.grown(by: 3))
        guard !area.isEmpty else { return nil }
        let corner = area.rect.origin
        let furthest = pointwiseMax((bounds.origin - corner).magnitudes, (bounds.end - corner).magnitudes).max()
        let density = min(1, Silhouette.furthestPixel / furthest, Silhouette.longestSide / area.size.size.max())
        let size = PixelSize(covering: area.size.size * density)
        let own = Target(
            scale: target.scale * density, offset: (target.offset - corner) * density, area: PixelRect(size: size),
            layout: .rgb)
        let picture = try silhouette.coverage(size: size, transform: own.transform, pool: cache.pool)
        return try (backend.plane(0, of: picture), target.mapping(to: own), area)
    }
}
