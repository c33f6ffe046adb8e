import BipackCore

/// A folder of files that are named by digests, and can be made again. It touches only names that it gives itself.
struct CacheFolder: Sendable {
    /// A temporary file that is older than this was left by a process that was killed.
    private static let temporaryFileLife = Duration.seconds(6 * 3600)

    /// With its last slash.
    let path: String
    /// The extension of its files.
    let type: String

    func path(of key: String) -> String { "\(path)\(key).\(type)" }

    /// Removes the files that were used longest ago, down to a limit in bytes.
    ///
    /// - Parameter needed: The keys of files that go only when no other is left.
    func trim(to limit: Int, sparing needed: Set<String> = []) {
        var entries: [(key: String, status: FileStatus)] = []
        for name in path.folderEntries {
            guard let status = FileStatus(of: path + name), status.isRegular else { continue }
            if name.fileExtension == type, name.stem.count == 64, name.stem.allSatisfy(\.isHexDigit) {
                entries.append((name.stem, status))
            } else if Staging.isTemporaryFile(name), status.age > Self.temporaryFileLife {
                removeFile(path + name)
            }
        }
        entries.sort { $0.status.modified > $1.status.modified }
        // Of the needed files the newest go first, so that one more does not push out all the others in turn.
        let spared = entries.filter { needed.contains($0.key) }.reversed()
        var total = 0
        for (key, status) in spared + entries.filter({ !needed.contains($0.key) }) {
            total += status.byteCount
            if total > limit { removeFile(path(of: key)) }
        }
    }

    /// Removes its files, and the folder if nothing else is in it.
    func remove() {
        for name in path.folderEntries where name.fileExtension == type || Staging.isTemporaryFile(name) {
            removeFile(path + name)
        }
        removeEmptyFolder(path)
    }
}
