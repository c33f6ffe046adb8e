import Glibc

/// The name of a file that is still being written. It tells which process writes it, so that what a killed export has
/// left behind can be removed.
package struct TemporaryName {
    private static let prefix = ".bipack-"
    private static let suffix = ".part"
    /// Another machine's process cannot be asked whether it lives. Its files go when they are this old.
    private static let longestLife = Duration.seconds(7 * 24 * 3600)
    private static let sweptFolders = Locked(Set<String>())

    /// The same wherever a process id means the same process: for one boot of one machine, and one container.
    private static let processSpace = {
        let boot = (try? InputFile("/proc/sys/kernel/random/boot_id").read(upTo: 8)) ?? []
        let namespace = FileStatus(of: "/proc/self/ns/pid")?.identity.inode
        return namespace.flatMap { boot.isEmpty ? nil : "\(String(decoding: boot, as: UTF8.self))\($0)" } ?? "any"
    }()

    private let fields: [Substring]

    /// Nil for any other file's name.
    package init?(_ name: String) {
        guard name.hasPrefix(Self.prefix), name.hasSuffix(Self.suffix) else { return nil }
        fields = name.dropFirst(Self.prefix.count).dropLast(Self.suffix.count).split(separator: "-")
    }

    static func new() -> String {
        "\(prefix)\(processSpace)-\(getpid())-\(String(UInt64.random(in: 0 ... .max), radix: 36))\(suffix)"
    }

    /// Removes the temporary files that no living process writes. A process does so once for each folder.
    static func sweep(_ folder: String) {
        guard sweptFolders.withLock({ $0.insert(folder).inserted }) else { return }
        for name in folder.folderEntries {
            guard let temporary = TemporaryName(name), let status = FileStatus(of: folder + name) else { continue }
            if temporary.isAbandoned ?? (status.age > longestLife) { removeFile(folder + name) }
        }
    }

    /// Nil if its process cannot be asked.
    private var isAbandoned: Bool? {
        guard fields.count == 3, fields[0] == Self.processSpace, Self.processSpace != "any",
            let process = pid_t(fields[1])
        else { return nil }
        return kill(process, 0) != 0 && errno == ESRCH
    }
}
