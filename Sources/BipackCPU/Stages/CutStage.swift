import BipackCore
import BipackKernelInterface
import BipackPlan

/// A stage with its alpha multiplied by a rectangle, which may be turned and have round corners.
final class CutStage: Stage {
    private enum Side {
        case inside, outside, edge
    }

    let layout: Layout
    private let picture: any Stage
    private let cutout: Cutout
    /// From pixels to the cutout's units.
    private let units: Transform

    /// - Parameter transform: From the cutout's units to pixels.
    init(_ picture: any Stage, to cutout: Cutout, transform: Transform) {
        layout = picture.layout
        self.picture = picture
        self.cutout = cutout
        units = transform.inverse
    }

    func extent(in area: PixelRect) -> PixelRect? { picture.extent(in: area) }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let side = side(of: area)
        guard side == .edge else {
            let isKept = cutout.keeps == .corners || (side == .inside) == (cutout.keeps == .inside)
            return isKept ? picture.tile(area, on: bench) : nil
        }
        guard var tile = picture.tile(area, on: bench) else { return nil }
        let factors = bench.alpha(over: area, in: layout) { samples, grid, values in
            bench.kernels.cover(shape(over: samples, grid: grid), into: values)
            if cutout.keeps == .outside {
                bench.kernels.remap(values, gain: -1, offset: 1)
            }
        }
        tile.multiplyColor(by: factors, on: bench)
        tile.multiplyAlpha(by: factors, on: bench)
        return tile
    }

    private func side(of area: PixelRect) -> Side {
        let middle = units * area.rect.center
        let half = area.size.size / 2
        let reach = half.x * units.xAxis.magnitudes + half.y * units.yAxis.magnitudes
        // How far the area's nearest and furthest points are beyond the edges. The allowance is for rounding.
        let beyond = (middle - cutout.rect.center).magnitudes - cutout.rect.size / 2
        let (nearest, furthest) = (beyond - reach * (1 - 1e-9), beyond + reach * (1 - 1e-9))
        if any(nearest .>= 0) { return .outside }
        let inCorner = pointwiseMax(.zero, furthest + cutout.radius)
        let clearsCorners = any(inCorner .== 0) || inCorner.length <= cutout.radius
        return clearsCorners && (cutout.keeps == .corners || all(furthest .<= 0)) ? .inside : .edge
    }

    private func shape(over area: PixelRect, grid: SampleGrid) -> RoundedShape {
        let spacing = grid.spacing.size
        let (across, down) = (units.xAxis * spacing.x, units.yAxis * spacing.y)
        let samplesPerUnit = 1 / (across * across + down * down).squareRoot()
        let (rect, scale) = (cutout.rect, samplesPerUnit)
        let (left, top) = (Transform(scale: scale, move: -rect.origin * scale) * units).ramps(over: area, grid: grid)
        let (right, bottom) = (Transform(scale: -scale, move: rect.end * scale) * units).ramps(over: area, grid: grid)
        return RoundedShape(
            left: left, right: right, top: top, bottom: bottom, radii: SIMD2<Float>(cutout.radius * scale),
            isCornersOnly: cutout.keeps == .corners)
    }
}

extension Point {
    fileprivate var magnitudes: Point { Point(abs(x), abs(y)) }
}
