import Glibc

/// Output that is written to temporary files and renamed when it is complete, so that a failure leaves what was there
/// before.
package final class Staging: Sendable {
    private struct State {
        var files: [(temporary: String, final: String)] = []
        /// Outermost first.
        var madeFolders: [String] = []
        var isClosed = false
    }

    private let state = Locked(State())

    package init() {}

    deinit { discard() }

    package static func isTemporaryFile(_ name: String) -> Bool { TemporaryName(name) != nil }

    /// Makes the missing folders, and calls `open` with the name of a temporary file that will become `path`.
    package func create<File>(_ path: String, with open: (String) throws -> File) throws -> File {
        let existing = FileStatus(of: path)
        if existing?.isFolder == true {
            throw Problem.invalid(nil, "is a folder", advice: "name a file")
        }
        // A pipe or a device has nothing to lose, and must not be replaced.
        guard existing?.isRegular ?? true else { return try open(path) }

        let final = path.realPath ?? path
        let temporary = final.folder + TemporaryName.new()
        TemporaryName.sweep(final.folder)
        var file: File?
        // Under the lock, so that an interruption cannot clean up first and have the file appear afterwards.
        try state.withLock { state in
            guard !state.isClosed else { throw Problem.failed(nil, "was abandoned") }
            try Self.makeFolders(final.folder, noting: &state.madeFolders)
            state.files.append((temporary, final))
            file = try open(temporary)
        }
        if let existing {
            chmod(temporary, existing.permissions)
        }
        return file!
    }

    /// Renames every temporary file to its final name.
    package func commit() throws {
        try state.withLock { state in
            guard !state.isClosed else { throw Problem.failed(nil, "was abandoned") }
            for file in state.files where rename(file.temporary, file.final) != 0 {
                throw Problem.failed(nil, "cannot be given its name: \(lastSystemError)")
            }
            state = State(isClosed: true)
        }
    }

    /// Removes all that was made and not committed. Any thread may call it at any time.
    package func discard() {
        state.withLock { state in
            for file in state.files {
                removeFile(file.temporary)
            }
            for folder in state.madeFolders.reversed() {
                removeEmptyFolder(folder)
            }
            state = State(isClosed: true)
        }
    }

    private static func makeFolders(_ folder: String, noting made: inout [String]) throws {
        guard !folder.isEmpty, FileStatus(of: folder) == nil else { return }
        try makeFolders(String(decoding: folder.utf8.dropLast(), as: UTF8.self).folder, noting: &made)
        if mkdir(folder, 0o777) == 0 {
            made.append(folder)
        } else if errno != EEXIST {
            throw Problem.failed(nil, "its folder cannot be made: \(lastSystemError)")
        }
    }
}
