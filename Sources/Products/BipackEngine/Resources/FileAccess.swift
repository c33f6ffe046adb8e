import BipackCore

/// Keeps a job's files inside its root folder, and notices if one changes while the job runs.
final class FileAccess: Sendable {
    private let root: RootFolder?
    /// The status of each file when it was first used.
    private let statuses = Locked<[String: FileStatus]>([:])

    init(root: RootFolder?) {
        self.root = root
    }

    /// Call it before a library opens the file. It throws for one outside the root.
    func register(_ path: String) throws {
        try root?.admit(path)
        _ = firstStatus(of: path)
    }

    func entries(ofFolder folder: String) throws -> [String] {
        try root?.admit(folder)
        return folder.folderEntries
    }

    func contents(of path: String) throws -> [UInt8] {
        try register(path)
        return try InputFile(path).readWhole()
    }

    /// Frames that were made of a file while it changed belong to neither version, and must not be cached.
    func checkUnchanged(_ paths: some Sequence<String>) throws {
        if let changed = paths.first(where: { firstStatus(of: $0)?.content != FileStatus(of: $0)?.content }) {
            throw Problem.changed(changed)
        }
    }

    private func firstStatus(of path: String) -> FileStatus? {
        statuses.withLock { statuses in
            statuses[path] = statuses[path] ?? FileStatus(of: path)
            return statuses[path]
        }
    }
}
