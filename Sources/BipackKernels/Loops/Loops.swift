import BipackKernelInterface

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

extension Weights {
    @inline(__always)
    func sum(_ a: Float, _ b: Float, _ c: Float) -> Float { first * a + second * b + third * c }
}
