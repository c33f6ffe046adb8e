#define _GNU_SOURCE
#include "CSystem.h"

#include <sched.h>

bool bipack_cpu_has_avx2(void) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    // A virtual machine can hide any one of these, and the compiler uses them all.
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

int bipack_schedulable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}
