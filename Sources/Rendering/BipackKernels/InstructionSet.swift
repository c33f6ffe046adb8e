import BipackKernelInterface
import CSystem

#if arch(x86_64)
    import BipackKernelsAVX2
#endif

/// The builds of the loops that this program holds.
package enum InstructionSet: Sendable, CaseIterable {
    case portable
    #if arch(x86_64)
        case avx2
    #endif

    /// Its loops, or nil if this processor cannot run them.
    package var kernels: (any KernelSet)? {
        switch self {
        case .portable: Loops()
        #if arch(x86_64)
            case .avx2: bipack_cpu_has_avx2() ? avx2Kernels() : nil
        #endif
        }
    }
}

/// The fastest loops that this processor runs.
package let fastestKernels: any KernelSet = InstructionSet.allCases.compactMap(\.kernels).last ?? Loops()
