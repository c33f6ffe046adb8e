// What Swift cannot reach of the processor and the kernel: builtins and macros.
#ifndef BIPACK_CSYSTEM_H
#define BIPACK_CSYSTEM_H

// Swift's Glibc module leaves this one out.
#include <malloc.h>
#include <stdbool.h>

/// Whether this processor runs code that was compiled for Haswell.
bool bipack_cpu_has_avx2(void);

/// The number of cores that this process may be scheduled on, or 0 if that is unknown.
int bipack_schedulable_cores(void);

/// Starts fetching a cache line. Any address will do: it never faults.
static inline __attribute__((always_inline)) void bipack_prefetch(const void *address) {
    __builtin_prefetch(address, 0, 3);
}

#endif
