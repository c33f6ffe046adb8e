// What Swift cannot reach of the processor and the kernel: builtins and macros.
#ifndef BIPACK_CSYSTEM_H
#define BIPACK_CSYSTEM_H

// Swift's Glibc module leaves this one out.
#include <malloc.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Whether this processor runs code that was compiled for Haswell.
bool bipack_cpu_has_avx2(void);

/// The number of cores that this process may be scheduled on, or 0 if that is unknown.
int bipack_schedulable_cores(void);

/// Moves the calling thread from the default policy to `SCHED_BATCH`, at the same niceness. False if it has another
/// policy, or may not change it. Linux heeds the length of the time slice from 6.12 on.
bool bipack_begin_batch_scheduling(uint64_t slice_nanoseconds);

/// Moves it back.
void bipack_end_batch_scheduling(void);

/// Whether the address space has a limit.
bool bipack_has_memory_cap(void);

/// Whether the address space has ever come within `margin` bytes of its limit. It allocates nothing.
bool bipack_was_near_memory_cap(size_t margin);

/// Makes a crash within `margin` bytes of that limit print "out of memory" and exit with 1. Swift's runtime and GLib
/// abort when an allocation fails, and only C may run in a signal handler.
void bipack_explain_crashes_near_memory_cap(size_t margin);

/// Starts fetching a cache line. Any address will do: it never faults.
static inline __attribute__((always_inline)) void bipack_prefetch(const void *address) {
    __builtin_prefetch(address, 0, 3);
}

#endif
