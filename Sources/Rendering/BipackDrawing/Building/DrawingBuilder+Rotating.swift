import BipackCore
import BipackPlan

extension DrawingBuilder {
    /// In samples. A backend counts places in it with 16 bits before the point, and needs room around it.
    private static var longestRotatedPlane: Double { 16_384 }

    func rotated(_ layer: LayerPlan, by transform: Transform, at target: Target) throws -> (
        Drawing<B>, hull: [Point]
    ) {
        if let planes = try rotatedPlanes(of: layer, by: transform, at: target) {
            return (planes, transform.corners(of: layer.bounds))
        }
        let own = ownPixels(of: layer, shownBy: transform, in: target.area, layout: .rgb)
        let make = { try backend.warpSource(picture(of: layer, at: own), area: own.area) }
        let surface =
            try layer.staticParts == .nothing
            ? make() : cache.value(for: key(layer, own, use: .rotating), pixels: own.area.size.area, make: make)
        let source = own.transform * transform.inverse
        let placing = transform * own.transform.inverse
        return try (inRGB(at: target) { _ in .rotated(surface, source: source) }, surface.hull.map { placing * $0 })
    }

    /// Opaque video stays in 4:2:0 while it is rotated. Nil for any other layer.
    private func rotatedPlanes(of layer: LayerPlan, by transform: Transform, at target: Target) throws -> Drawing<B>? {
        guard target.layout.isSubsampled, layer.staticParts == .nothing, layer.isOpaque else { return nil }
        let own = ownPixels(of: layer, shownBy: transform, in: target.area, layout: target.layout)
        guard own.area.size.size.max() <= Self.longestRotatedPlane else { return nil }
        let surface = try backend.surface(of: picture(of: layer, at: own), area: own.area)
        guard surface.alphaPlane == nil else { return nil }
        return .rotatedPlanes(surface, source: own.transform * transform.inverse, layout: target.layout)
    }
}
