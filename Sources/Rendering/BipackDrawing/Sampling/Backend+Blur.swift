import BipackCore
import BipackPlan

extension Backend {
    /// A Gaussian this many samples wide still comes back smooth when it is enlarged.
    private static var smoothDeviation: Double { 1.8 }
    /// The coarse samples beyond the plane's edge that enlarging reads.
    private static var margin: Int { 2 }

    /// A plane under a Gaussian, whose deviation is in pixels.
    ///
    /// A wide one is taken on a coarser grid, and the result stays on that grid, so the cost does not grow with it.
    ///
    /// - Parameter reachesOut: Whether the result extends beyond the plane's edges, as far as the blur reaches.
    func blurred(_ source: Plane, deviation pixels: Size, reachesOut: Bool = false) throws -> Plane {
        let spacing = source.grid.spacing.size
        // A blur that is wider than this gives the same result: the mean of the edge pixels.
        let deviation = pointwiseMin(pixels / spacing, 8 * source.size.size)
        let factor = (deviation / Self.smoothDeviation).rounded(.down).clamped(
            lowerBound: .one, upperBound: source.size.size)
        var plane = source
        if factor != .one {
            let count = (source.size.size / factor).rounded(.up) + Double(2 * Self.margin)
            let grid = SampleGrid(
                spacing: PixelSize(Int(factor.x * spacing.x), Int(factor.y * spacing.y)),
                origin: source.grid.origin + ((factor - 1) / 2 - Double(Self.margin) * factor) * spacing)
            plane = try self.plane(
                from: source, mapping: .identity, size: PixelSize(Int(count.x), Int(count.y)), grid: grid,
                shapes: [.linear, .linear])
        }
        // Shrinking has blurred it a little already.
        let rest = (deviation * deviation - (factor * factor - 1) / 6).squareRoot() / factor
        let shapes = [rest.x, rest.y].map(FilterShape.gaussian)
        let margin = reachesOut ? (Step.blurReach * rest).rounded(.up) + 2 : .zero
        var grid = plane.grid
        grid.origin -= margin * grid.spacing.size
        let size = PixelSize(plane.size.width + 2 * Int(margin.x), plane.size.height + 2 * Int(margin.y))
        return try self.plane(from: plane, mapping: .identity, size: size, grid: grid, shapes: shapes)
    }
}
