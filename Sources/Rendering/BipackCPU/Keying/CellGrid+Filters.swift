import BipackCore

/// Filters, in all of which a grid's edges repeat outwards.
extension CellGrid {
    /// The lowest within some cells of each.
    func eroded(by cells: Int = 1) -> CellGrid {
        (0..<cells).reduce(self) { grid, _ in grid.reducingNeighbours { lower($1, lower($0, $2)) } }
    }

    /// The highest within some cells of each.
    func dilated(by cells: Int = 1) -> CellGrid {
        (0..<cells).reduce(self) { grid, _ in grid.reducingNeighbours { higher($1, higher($0, $2)) } }
    }

    /// Blurred by 1, 2, 1 along both axes.
    func smoothed() -> CellGrid { reducingNeighbours { 0.5 * $1 + 0.25 * ($0 + $2) } }

    /// A flood fill: each value spreads along rows and columns, and is cut down to the limit of every cell that it passes.
    /// Two rounds reach all but winding paths, and let a GPU do each line by itself.
    func floodFilled(upTo limits: CellGrid) -> CellGrid {
        let turnedLimits = limits.transposed()
        return (0..<2).reduce(self) { grid, _ in
            grid.transposed().floodingColumns(upTo: turnedLimits).transposed().floodingColumns(upTo: limits)
        }
    }

    /// The mean of each four cells.
    func halved() -> CellGrid {
        let width = size.width
        return rows(of: SampleGrid.quarter.sampleCount(in: size)) { y, row, result in
            let above = row(2 * y)
            let below = row(2 * y + 1)
            for x in 0..<width / 2 {
                result[x] = 0.25 * ((above[2 &* x] + below[2 &* x]) + (above[2 &* x &+ 1] + below[2 &* x &+ 1]))
            }
            if !width.isMultiple(of: 2) {
                result[width / 2] = 0.5 * (above[width - 1] + below[width - 1])
            }
        }
    }

    /// Interpolated linearly, back to the size from which it was halved.
    func doubled(to larger: PixelSize) -> CellGrid {
        let last = size.width - 1
        return rows(of: larger) { y, row, result in
            let near = row(y / 2)
            let far = row(y / 2 + (y.isMultiple(of: 2) ? -1 : 1))
            result[0] = 0.75 * near[0] + 0.25 * far[0]
            result[larger.width - 1] = 0.75 * near[last] + 0.25 * far[last]
            for x in 0..<last {
                let left = 0.75 * near[x] + 0.25 * far[x]
                let right = 0.75 * near[x &+ 1] + 0.25 * far[x &+ 1]
                result[2 &* x &+ 1] = 0.75 * left + 0.25 * right
                result[2 &* x &+ 2] = 0.25 * left + 0.75 * right
            }
        }
    }

    private func transposed() -> CellGrid {
        rows(of: PixelSize(size.height, size.width)) { [size] y, row, result in
            let column = row(0) + y
            for x in 0..<size.height {
                result[x] = column[x &* size.width]
            }
        }
    }

    private func floodingColumns(upTo limits: CellGrid) -> CellGrid {
        var grid = self
        let width = size.width
        let steps = (1..<size.height).map { ($0 - 1, $0) }
        grid.values.withUnsafeMutableBufferPointer { values in
            for (from, to) in steps + steps.reversed().map({ ($1, $0) }) {
                let source = values.baseAddress! + from * width
                let result = values.baseAddress! + to * width
                for x in 0..<width {
                    result[x] = higher(result[x], lower(source[x], limits[to &* width &+ x]))
                }
            }
        }
        return grid
    }

    /// Joins each three cells above one another, and then each three side by side.
    @inline(__always)
    private func reducingNeighbours(_ join: (Float, Float, Float) -> Float) -> CellGrid {
        let width = size.width
        return withUnsafeTemporaryAllocation(of: Float.self, capacity: width + 2) { joined in
            rows(of: size) { y, row, result in
                let above = row(y - 1)
                let here = row(y)
                let below = row(y + 1)
                for x in 0..<width {
                    joined[x &+ 1] = join(above[x], here[x], below[x])
                }
                joined[0] = joined[1]
                joined[width + 1] = joined[width]
                for x in 0..<width {
                    result[x] = join(joined[x], joined[x &+ 1], joined[x &+ 2])
                }
            }
        }
    }

    /// A grid that is made row by row from the rows of this one.
    @inline(__always)
    private func rows(
        of other: PixelSize,
        _ fill: (_ y: Int, _ row: (Int) -> UnsafePointer<Float>, _ result: UnsafeMutablePointer<Float>) -> Void
    ) -> CellGrid {
        values.withUnsafeBufferPointer { [size] source in
            CellGrid(size: other) { (result: UnsafeMutablePointer<Float>) in
                for y in 0..<other.height {
                    let row = { (y: Int) in source.baseAddress! + y.clamped(to: 0...size.height - 1) * size.width }
                    fill(y, row, result + y * other.width)
                }
            }
        }
    }
}
