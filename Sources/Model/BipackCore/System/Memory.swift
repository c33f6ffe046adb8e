import CSystem
import Glibc

extension Problem {
    package static var outOfMemory: Problem {
        .failed(nil, "out of memory", advice: "allow it more memory, or use fewer threads")
    }
}

/// The cap on the process's address space, which `ulimit -v` and some schedulers set.
///
/// Libraries often report a failed allocation as bad data, or not at all. So when one complains, Bipack asks whether
/// the process has been near its cap.
package enum MemoryCap {
    /// More than any one allocation that is not a picture.
    private static let margin = 64 << 20

    /// Whether an allocation of up to this many bytes may have been refused at some time.
    package static func mayHaveRefused(_ byteCount: Int = 0) -> Bool {
        bipack_was_near_memory_cap(max(margin, byteCount))
    }

    /// Call it before a file is blamed for what a library could not do.
    package static func ruleOut(forAllocationsOf byteCount: Int = 0) throws {
        guard !mayHaveRefused(byteCount) else { throw Problem.outOfMemory }
    }

    /// Under a cap, keeps the allocator from reserving 64 MB for each thread, and makes a crash near the cap say that
    /// memory ran out. For a program, and not for a library. Call it before any other thread exists.
    package static func prepareProgram() {
        guard bipack_has_memory_cap() else { return }
        mallopt(M_ARENA_MAX, 1)
        bipack_explain_crashes_near_memory_cap(margin)
    }
}
