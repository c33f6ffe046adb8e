import BipackCore
import BipackKernelInterface

/// One number for each cell of a low-resolution picture. A cell is a square of a few pixels.
///
/// The compiler vectorises the loops over whole grids. For that, a closure that gives a cell's value must be inlined, and
/// must capture copies of the properties that it reads.
struct CellGrid {
    let size: PixelSize
    var values: [Float]

    @inline(__always)
    init(size: PixelSize, value: (_ index: Int) -> Float) {
        self.init(size: size) { (values: UnsafeMutablePointer<Float>) in
            for index in 0..<size.area {
                values[index] = value(index)
            }
        }
    }

    /// - Parameter fill: Sets every value, row by row.
    @inline(__always)
    init(size: PixelSize, fill: (_ values: UnsafeMutablePointer<Float>) -> Void) {
        self.size = size
        values = Array(unsafeUninitializedCapacity: size.area) { values, count in
            fill(values.baseAddress!)
            count = size.area
        }
    }

    /// Unchecked in a release build.
    @inline(__always)
    subscript(index: Int) -> Float { values.withUnsafeBufferPointer { $0[index] } }

    @inline(__always)
    func map(_ change: (Float) -> Float) -> CellGrid { CellGrid(size: size) { change(self[$0]) } }
}

/// One instruction. Swift's `min` and `max` take four, to keep their rules for equal values.
@inline(__always)
func lower(_ a: Float, _ b: Float) -> Float { a < b ? a : b }

@inline(__always)
func higher(_ a: Float, _ b: Float) -> Float { a > b ? a : b }

@inline(__always)
func clamped(_ value: Float, _ low: Float = 0, _ high: Float = 1) -> Float { lower(higher(value, low), high) }

@inline(__always)
func ramp(_ value: Float, _ ramp: KeyMapTuning.Ramp) -> Float {
    clamped((value - ramp.from) * (1 / (ramp.to - ramp.from)))
}
