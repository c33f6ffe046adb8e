import BipackCore

/// Keeps a job's files inside its root folder, and notices if one changes while the job runs.
final class FileAccess: Sendable {
    private let root: RootFolder?
    /// The status of each file when it was first used.
    private let statuses = Locked<[String: FileStatus]>([:])
    private let texts = Locked<[String: Kept<[UInt8]>]>([:])
    private let listings = Locked<[String: Kept<[String]>]>([:])

    /// What was read of a file or a folder, which holds for as long as its status does.
    private struct Kept<Value: Sendable> {
        let status: FileStatus
        let value: Value
    }

    init(root: RootFolder?) {
        self.root = root
    }

    /// Call it before a library opens the file. It throws for one outside the root.
    func register(_ path: String) throws {
        try root?.admit(path)
        _ = firstStatus(of: path)
    }

    func isBarred(_ path: String) -> Bool { root.map { (try? $0.admit(path)) == nil } ?? false }

    func entries(ofFolder folder: String) throws -> [String] {
        try root?.admit(folder)
        return value(of: folder, in: listings) { folder.folderEntries }
    }

    func contents(of path: String) throws -> [UInt8] {
        try register(path)
        return try value(of: path, in: texts) { try InputFile(path).readWhole() }
    }

    private func value<Value>(of path: String, in known: Locked<[String: Kept<Value>]>, read: () throws -> Value)
        rethrows
        -> Value
    {
        let status = FileStatus(of: path.isEmpty ? "." : path)
        if let kept = known.withLock({ $0[path] }), kept.status == status { return kept.value }
        let value = try read()
        known.withLock { $0[path] = status.map { Kept(status: $0, value: value) } }
        return value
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
