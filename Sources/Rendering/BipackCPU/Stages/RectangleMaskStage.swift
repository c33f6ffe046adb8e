import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// A stage with its alpha multiplied by a rectangle, which may be rotated and have round corners.
final class RectangleMaskStage: Stage {
    private enum Side {
        case inside, outside, edge
    }

    let layout: PlaneLayout
    private let picture: any Stage
    private let rectangle: RectangleMask
    /// From pixels to the rectangle's units.
    private let units: Transform

    /// - Parameter transform: From the rectangle's units to pixels.
    init(_ picture: any Stage, by rectangle: RectangleMask, transform: Transform) {
        layout = picture.layout
        self.picture = picture
        self.rectangle = rectangle
        units = transform.inverse
    }

    func extent(in area: PixelRect) -> Extent? {
        let side = side(of: area)
        guard side == .edge else { return keeps(side) ? picture.extent(in: area) : nil }
        guard let known = picture.extent(in: area) else { return nil }
        return Extent(shown: known.shown, solid: known.solid.clamped(to: columnsInside(of: area)))
    }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        let side = side(of: area)
        guard side == .edge || keeps(side) else { return scratch.block(area.size, filledWith: 0) }
        let values = picture.alpha(area, on: scratch)
        if side == .edge {
            let factors = scratch.block(area.size)
            cover(area, of: .full, into: factors, on: scratch)
            scratch.kernels.multiply(values, by: factors)
        }
        return values
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let side = side(of: area)
        guard side == .edge else { return keeps(side) ? picture.tile(area, on: scratch) : nil }
        guard var tile = picture.tile(area, on: scratch) else { return nil }
        let inside = columnsInside(of: area)
        guard !inside.isEmpty else {
            cut(&tile, at: area, on: scratch)
            return tile
        }
        tile.addAlpha(on: scratch)
        for columns in [area.x..<inside.lowerBound, inside.upperBound..<area.columns.upperBound] where !columns.isEmpty
        {
            let edge = PixelRect(columns: columns, rows: area.rows)
            var part = tile.part(edge.relative(to: area))
            cut(&part, at: edge, on: scratch)
        }
        return tile
    }

    private func keeps(_ side: Side) -> Bool {
        rectangle.keeps == .corners || (side == .inside) == (rectangle.keeps == .inside)
    }

    private func cut(_ tile: inout Tile, at area: PixelRect, on scratch: Scratch) {
        let factors = scratch.alpha(over: area, in: layout) { cover($0, of: $1, into: $2, on: scratch) }
        tile.multiplyColor(by: factors, on: scratch)
        tile.multiplyAlpha(by: factors, on: scratch)
    }

    private func cover(_ samples: PixelRect, of grid: SampleGrid, into values: Block<Float>, on scratch: Scratch) {
        scratch.kernels.cover(shape(over: samples, grid: grid), into: values)
        if rectangle.keeps == .outside {
            scratch.kernels.remap(values, gain: -1, offset: 1)
        }
    }

    /// Columns of an area that are kept whole in every row. They begin and end at whole vectors from its sides.
    private func columnsInside(of area: PixelRect) -> Range<Int> {
        guard rectangle.keeps != .outside else { return 0..<0 }
        let inner = rectangle.rect.grown(by: -rectangle.radius)
        var left = 0.0
        var right = Double(area.columns.count)
        for y in [area.y, area.rows.upperBound] {
            let start = units * Point(Double(area.x), Double(y))
            for axis in 0..<2 {
                let low = inner.origin[axis] - start[axis]
                let high = inner.end[axis] - start[axis]
                let step = units.xAxis[axis]
                guard low < high, step != 0 || (low <= 0 && high >= 0) else { return 0..<0 }
                guard step != 0 else { continue }
                left = max(left, min(low / step, high / step))
                right = min(right, max(low / step, high / step))
            }
        }
        guard left < right else { return 0..<0 }
        let margin = { (distance: Double) in Extent.step * Int((distance / Double(Extent.step)).rounded(.up)) }
        let first = area.x + margin(left)
        let end = area.columns.upperBound - margin(Double(area.columns.count) - right)
        return first..<max(first, end)
    }

    private func side(of area: PixelRect) -> Side {
        let middle = units * area.rect.center
        let half = area.size.size / 2
        let reach = half.x * units.xAxis.magnitudes + half.y * units.yAxis.magnitudes
        // How far the area's nearest and furthest points are beyond the edges. The allowance is for rounding.
        let beyond = (middle - rectangle.rect.center).magnitudes - rectangle.rect.size / 2
        let nearest = beyond - reach * (1 - 1e-9)
        let furthest = beyond + reach * (1 - 1e-9)
        if any(nearest .>= 0) { return .outside }
        let inCorner = pointwiseMax(.zero, furthest + rectangle.radius)
        let clearsCorners = any(inCorner .== 0) || inCorner.length <= rectangle.radius
        return clearsCorners && (rectangle.keeps == .corners || all(furthest .<= 0)) ? .inside : .edge
    }

    private func shape(over area: PixelRect, grid: SampleGrid) -> RoundedShape {
        let (near, far, radii) = rectangle.edges(units: units, spacing: grid.spacing.size)
        let (left, top) = near.ramps(over: area, grid: grid)
        let (right, bottom) = far.ramps(over: area, grid: grid)
        return RoundedShape(
            left: left, right: right, top: top, bottom: bottom, radii: SIMD2<Float>(radii),
            isCornersOnly: rectangle.keeps == .corners)
    }
}
