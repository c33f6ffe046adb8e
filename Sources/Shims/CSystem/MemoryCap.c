#include "CSystem.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static size_t crash_margin;

static rlim_t memory_cap(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

/// The largest that the address space has been. A sandbox's kernel may tell only its present size.
static size_t peak_bytes(void) {
    char status[4096] = {0};
    int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    ssize_t length = read(file, status, sizeof status - 1);
    close(file);
    const char *line = length > 0 ? strstr(status, "VmPeak:") : NULL;
    line = line ? line : strstr(status, "VmSize:");
    return line ? strtoul(line + strlen("VmPeak:"), NULL, 10) << 10 : 0;
}

bool bipack_has_memory_cap(void) { return memory_cap() != RLIM_INFINITY; }

bool bipack_was_near_memory_cap(size_t margin) { return bipack_has_memory_cap() && peak_bytes() + margin > memory_cap(); }

static void explain_crash(int number) {
    static const char message[] = "bipack: out of memory; allow it more memory, or use fewer threads\n";
    if (bipack_was_near_memory_cap(crash_margin) && write(STDERR_FILENO, message, sizeof message - 1) > 0) {
        _exit(1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void bipack_explain_crashes_near_memory_cap(size_t margin) {
    const int crashes[] = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGTRAP};
    crash_margin = margin;
    for (size_t index = 0; index < sizeof crashes / sizeof *crashes; index++) {
        signal(crashes[index], explain_crash);
    }
}
