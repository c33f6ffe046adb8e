import BipackKernelInterface

/// The loops as compiled for Haswell; `Loops` here is a link to the portable target's sources.
///
/// Call this only once the processor is known to run them.
@inline(never)
package func avx2Kernels() -> any KernelSet { Loops() }
