#define _GNU_SOURCE
#include "CSystem.h"

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

/// The kernel's `sched_attr`, which glibc declares only from 2.41 on.
typedef struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
} SchedulingAttributes;

static bool change_policy(uint32_t from, uint32_t to, uint64_t slice_nanoseconds) {
    SchedulingAttributes attributes = {0};
    if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0 || attributes.policy != from) {
        return false;
    }
    attributes.policy = to;
    attributes.runtime = slice_nanoseconds;
    return syscall(SYS_sched_setattr, 0, &attributes, 0) == 0;
}

bool bipack_begin_batch_scheduling(uint64_t slice_nanoseconds) {
    return change_policy(SCHED_OTHER, SCHED_BATCH, slice_nanoseconds);
}

void bipack_end_batch_scheduling(void) { change_policy(SCHED_BATCH, SCHED_OTHER, 0); }
