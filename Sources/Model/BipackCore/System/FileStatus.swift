import Glibc

/// What the system says of a file, with links followed.
package struct FileStatus: Equatable, Encodable, Sendable {
    /// Equal for two names of one file.
    package struct Identity: Hashable, Encodable, Sendable {
        let device: UInt
        let inode: UInt
    }

    package let identity: Identity
    package let byteCount: Int
    /// When its content was last written, and when anything of it last changed, in seconds since 1970.
    package let modified, changed: Duration
    private let mode: mode_t

    package init?(of path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        self.init(status)
    }

    init(_ status: stat) {
        identity = Identity(device: UInt(status.st_dev), inode: UInt(status.st_ino))
        byteCount = Int(status.st_size)
        modified = .seconds(status.st_mtim.tv_sec) + .nanoseconds(status.st_mtim.tv_nsec)
        changed = .seconds(status.st_ctim.tv_sec) + .nanoseconds(status.st_ctim.tv_nsec)
        mode = status.st_mode
    }

    /// Since anything of it last changed.
    package var age: Duration {
        var now = timespec()
        clock_gettime(CLOCK_REALTIME, &now)
        return .seconds(now.tv_sec) + .nanoseconds(now.tv_nsec) - changed
    }

    /// What stays the same while nobody writes to the file or replaces it, whatever becomes of its owner or its links.
    package var content: [AnyHashable] { [identity, byteCount, modified] }
    /// A file that has just changed could change again and keep its times, which FAT stores in steps of 2 s.
    package var isSettled: Bool { age > .milliseconds(2500) }
    package var isRegular: Bool { mode & S_IFMT == S_IFREG }
    package var isFolder: Bool { mode & S_IFMT == S_IFDIR }
    package var permissions: mode_t { mode & 0o777 }
}
