import Glibc

/// A folder that a project's files must lie in, with links resolved.
package struct RootFolder: Sendable {
    private let name: String
    /// With its last slash.
    private let real: String

    package init(_ folder: String) throws {
        guard let real = folder.realPath, FileStatus(of: real)?.isFolder == true else {
            throw Problem.invalid(folder, "is not a folder")
        }
        name = folder
        self.real = real == "/" ? real : real + "/"
    }

    /// Throws for a file outside. A missing one counts as being where its nearest folder is, so the answer never
    /// tells whether a file outside exists.
    package func admit(_ path: String) throws {
        var existing = path
        while !existing.isEmpty, existing.realPath == nil, !Self.isLink(existing) {
            existing = String(decoding: existing.utf8.dropLast(), as: UTF8.self).folder
        }
        let found = (existing.isEmpty ? "." : existing).realPath
        guard let found, (found + "/").utf8.starts(with: real.utf8) else {
            throw Problem.invalid(
                path, "is outside the root folder \(name)", advice: "copy it into that folder, or choose a wider root")
        }
    }

    private static func isLink(_ path: String) -> Bool {
        var status = stat()
        return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
    }
}
