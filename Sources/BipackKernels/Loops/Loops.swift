import BipackKernelInterface
import CSystem

/// The kernels, as plain loops that the compiler vectorises.
///
/// This folder is compiled twice, for the baseline and for AVX2. Keep collections and other library generics out of it:
/// both builds would emit them under one name, and the linker keeps either. `scripts/check-baseline` guards that.
struct Loops: KernelSet {}

/// Holds a value within a range, in the form that becomes two instructions. Not-a-number becomes `low`.
@inline(__always)
func clamp(_ value: Float, _ low: Float = 0, _ high: Float = 1) -> Float {
    let raised = value > low ? value : low
    return raised < high ? raised : high
}

@inline(__always)
func smaller(_ a: Float, _ b: Float) -> Float { a < b ? a : b }

@inline(__always)
func larger(_ a: Float, _ b: Float) -> Float { a > b ? a : b }

/// A column or row number as a float. Only 32-bit integers convert in one vector instruction.
@inline(__always)
func float(_ index: Int) -> Float { Float(Int32(truncatingIfNeeded: index)) }

extension Ramp {
    @inline(__always)
    func at(_ x: Int, _ y: Int) -> Float { (start + yStep * float(y)) + xStep * float(x) }
}

/// Starts fetching what lies to the right of a row, which the next tile will want. A tile's rows are too short for the
/// processor to learn that by itself, and waiting for memory would otherwise be most of the cost of reading them.
@inline(__always)
func prefetchBeyond<Sample>(_ row: UnsafeMutablePointer<Sample>, width: Int) {
    let next = UnsafeRawPointer(row + width)
    for line in 0..<(width * MemoryLayout<Sample>.size + 63) / 64 {
        bipack_prefetch(next + 64 * line + 63)
    }
}

extension Weights {
    @inline(__always)
    func sum(_ a: Float, _ b: Float, _ c: Float) -> Float { first * a + second * b + third * c }
}
