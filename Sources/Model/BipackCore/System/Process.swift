import CSystem
import Glibc

/// Blocks the calling thread.
package func sleepThread(for duration: Duration) { usleep(UInt32(duration / .microseconds(1))) }

/// Makes the calling thread, and the threads that it starts afterwards, give way to all others.
package func lowerThreadPriority() {
    // On Linux, this call applies to one thread and not to the process.
    setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, 10)
}

/// Schedules the calling thread, and the threads that `work` starts, for throughput: a thread that wakes does not
/// interrupt another, and each keeps its core for 10 ms. Their share of the processor stays the same, and so does a
/// policy that the user has chosen.
package func withBatchScheduling<Value>(_ work: () throws -> Value) rethrows -> Value {
    guard bipack_begin_batch_scheduling(10_000_000) else { return try work() }
    defer { bipack_end_batch_scheduling() }
    return try work()
}

/// Gives memory that has been freed back to the system. The allocator would keep it for the thread that freed it.
package func returnFreedMemory() { malloc_trim(0) }

/// Sets an environment variable, unless the user has set it.
package func setDefaultEnvironment(_ name: String, to value: String) { setenv(name, value, 0) }

/// A shared library that is loaded while the program runs, and stays loaded.
package struct DynamicLibrary {
    private let handle: UnsafeMutableRawPointer

    /// - Parameter bindsLazily: Whether its own symbols are resolved at their first use, which loads it sooner.
    package init?(_ name: String, bindsLazily: Bool) {
        guard let handle = dlopen(name, (bindsLazily ? RTLD_LAZY : RTLD_NOW) | RTLD_LOCAL) else { return nil }
        self.handle = handle
    }

    /// Why the last load or lookup on this thread failed.
    package static var lastError: String? { dlerror().map { String(cString: $0) } }

    /// `Function` must be the C type of the function with this name.
    package func function<Function>(_ name: String) -> Function? {
        dlsym(handle, name).map { unsafeBitCast($0, to: Function.self) }
    }
}
