import BipackCore
import BipackKernelInterface

/// One value for each cell of a low-resolution picture. A cell is a square of a few pixels.
struct CellGrid<Value> {
    let size: PixelSize
    var values: [Value]

    @inline(__always)
    init(size: PixelSize, value: (_ index: Int) -> Value) {
        self.size = size
        let area = size.area
        values = Array(unsafeUninitializedCapacity: area) { values, count in
            for index in 0..<area {
                values.initializeElement(at: index, to: value(index))
            }
            count = area
        }
    }

    @inline(__always)
    fileprivate init(size: PixelSize, row: (_ y: Int, _ values: UnsafeMutablePointer<Value>) -> Void) {
        self.size = size
        values = Array(unsafeUninitializedCapacity: size.area) { values, count in
            for y in 0..<size.height {
                row(y, values.baseAddress! + y * size.width)
            }
            count = size.area
        }
    }

    /// Unchecked in a release build, which lets loops over whole grids vectorise.
    @inline(__always)
    subscript(index: Int) -> Value { values.withUnsafeBufferPointer { $0[index] } }

    @inline(__always)
    func map<Other>(_ change: (Value) -> Other) -> CellGrid<Other> { CellGrid<Other>(size: size) { change(self[$0]) } }
}

/// One instruction. Swift's `min` and `max` take four, to keep their rules for equal values.
@inline(__always)
func lower(_ a: Float, _ b: Float) -> Float { a < b ? a : b }

@inline(__always)
func higher(_ a: Float, _ b: Float) -> Float { a > b ? a : b }

extension CellGrid<Float> {
    /// The lowest within some cells of each.
    func eroded(by cells: Int = 1) -> CellGrid {
        (0..<cells).reduce(self) { grid, _ in grid.reducingNeighbours(lower) }
    }

    /// The highest within some cells of each.
    func dilated(by cells: Int = 1) -> CellGrid {
        (0..<cells).reduce(self) { grid, _ in grid.reducingNeighbours(higher) }
    }

    /// A flood fill: each value spreads along rows and columns, and is cut down to the limit of every cell that it passes.
    /// Two rounds reach all but winding paths, and let a GPU do each line by itself.
    func floodFilled(upTo limits: CellGrid) -> CellGrid {
        var grid = self
        let width = size.width
        let area = size.area
        grid.values.withUnsafeMutableBufferPointer { values in
            @inline(__always) func carry(from: Int, to: Int) {
                values[to] = higher(values[to], lower(values[from], limits[to]))
            }
            for _ in 0..<2 {
                // Down each column first, so that no step waits for the one before.
                for x in 1..<max(1, width) {
                    for start in stride(from: 0, to: area, by: width) {
                        carry(from: start &+ x &- 1, to: start &+ x)
                        carry(from: start &+ width &- x, to: start &+ width &- x &- 1)
                    }
                }
                for index in width..<area {
                    carry(from: index &- width, to: index)
                    carry(from: area &- 1 &- index &+ width, to: area &- 1 &- index)
                }
            }
        }
        return grid
    }

    @inline(__always)
    private func reducingNeighbours(_ pick: (Float, Float) -> Float) -> CellGrid {
        let width = size.width
        var column = [Float](repeating: 0, count: width + 2)
        return values.withUnsafeBufferPointer { source in
            column.withUnsafeMutableBufferPointer { column in
                let source = source.baseAddress!
                let column = column.baseAddress!
                return CellGrid(size: size) { y, result in
                    let above = source + max(y - 1, 0) * width
                    let here = source + y * width
                    let below = source + min(y + 1, size.height - 1) * width
                    for x in 0..<width {
                        column[x &+ 1] = pick(here[x], pick(above[x], below[x]))
                    }
                    column[0] = column[1]
                    column[width + 1] = column[width]
                    for x in 0..<width {
                        result[x] = pick(column[x &+ 1], pick(column[x], column[x &+ 2]))
                    }
                }
            }
        }
    }
}

/// Red, green and blue, each multiplied by a weight, and that weight.
typealias WeightedColor = SIMD4<Float>

extension CellGrid<WeightedColor> {
    /// A colour for every cell: its own where it has weight, else that of the nearest cells that have.
    ///
    /// - Parameters:
    ///   - smoothing: The weight of the surroundings against a cell's own. More gives a smoother map.
    ///   - fallback: The colour if no cell has any weight.
    func inpainted(smoothing: Float, fallback: WeightedColor) -> CellGrid {
        let isSmallest = size.area == 1
        var result =
            isSmallest
            ? map { _ in fallback }
            : halved().inpainted(smoothing: KeyMapTuning.screenSmoothing, fallback: fallback).doubled(to: size)
        result.values.withUnsafeMutableBufferPointer { around in
            for index in around.indices {
                around[index] = (self[index] + smoothing * around[index]) * (1 / (self[index].w + smoothing))
            }
        }
        return result
    }

    func halved() -> CellGrid {
        let half = PixelSize((size.width + 1) / 2, (size.height + 1) / 2)
        return values.withUnsafeBufferPointer { source in
            CellGrid(size: half) { y, result in
                let above = source.baseAddress! + 2 * y * size.width
                let below = above + (2 * y + 1 < size.height ? size.width : 0)
                for x in 0..<half.width {
                    let left = 2 &* x
                    let right = min(2 &* x &+ 1, size.width &- 1)
                    result[x] = 0.25 * ((above[left] + above[right]) + (below[left] + below[right]))
                }
            }
        }
    }

    func doubled(to larger: PixelSize) -> CellGrid {
        values.withUnsafeBufferPointer { source in
            CellGrid(size: larger) { y, result in
                let near = source.baseAddress! + y / 2 * size.width
                let far =
                    source.baseAddress! + (y / 2 + (y.isMultiple(of: 2) ? -1 : 1)).clamped(to: 0...size.height - 1)
                    * size.width
                let width = larger.width
                let last = size.width - 1
                var here: WeightedColor = 0.75 * near[0] + 0.25 * far[0]
                var left = here
                for x in 0...last {
                    let right: WeightedColor = 0.75 * near[min(x &+ 1, last)] + 0.25 * far[min(x &+ 1, last)]
                    result[2 &* x] = 0.75 * here + 0.25 * left
                    if 2 &* x &+ 1 < width { result[2 &* x &+ 1] = 0.75 * here + 0.25 * right }
                    left = here
                    here = right
                }
            }
        }
    }
}
