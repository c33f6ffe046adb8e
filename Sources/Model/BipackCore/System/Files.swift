import Glibc

/// The little that Bipack does with file names. A name is always plain: no character in it is special.
extension String {
    /// The folder that holds the file, with its last slash; empty for a bare name.
    package var folder: String { String(decoding: utf8.dropLast(fileName.utf8.count), as: UTF8.self) }

    package var fileName: String {
        String(decoding: utf8.reversed().prefix { $0 != UInt8(ascii: "/") }.reversed(), as: UTF8.self)
    }

    /// In lower case and without the dot; empty if there is none.
    package var fileExtension: String {
        let parts = fileName.split(separator: ".", omittingEmptySubsequences: false)
        return parts.count > 1 ? parts[parts.count - 1].lowercased() : ""
    }

    /// The file's name without its folder and its extension.
    package var stem: String {
        fileName.lastIndex(of: ".").map { $0 == fileName.startIndex ? fileName : String(fileName[..<$0]) } ?? fileName
    }

    /// With `_` for each character that a file name cannot hold, here or on Windows.
    package var asFileName: String {
        let isBanned = { (scalar: Unicode.Scalar) in
            scalar.properties.generalCategory == .control || #"/\:*?"<>|"#.unicodeScalars.contains(scalar)
        }
        return self == "." || self == ".."
            ? "_" : String(UnicodeScalarView(unicodeScalars.map { isBanned($0) ? "_" : $0 }))
    }

    /// What a folder holds, sorted; nothing if it cannot be read.
    package var folderEntries: [String] {
        guard let folder = opendir(isEmpty ? "." : self) else { return [] }
        defer { closedir(folder) }
        var names: [String] = []
        while let entry = readdir(folder) {
            let name = UnsafeRawPointer(entry.pointer(to: \.d_name)!).assumingMemoryBound(to: CChar.self)
            names += String(validatingCString: name).map { [$0] } ?? []
        }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    /// With every link followed, or nil if there is no such file.
    package var realPath: String? {
        guard let resolved = realpath(self, nil) else { return nil }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    /// With a last slash, unless it is empty.
    package var asFolder: String { isEmpty || utf8.last == UInt8(ascii: "/") ? self : self + "/" }

    /// This path as seen from outside `folder`, which is empty or ends in a slash.
    package func resolved(in folder: String) -> String { utf8.first == UInt8(ascii: "/") ? self : folder + self }
}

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

    fileprivate init(_ status: stat) {
        identity = Identity(device: UInt(status.st_dev), inode: UInt(status.st_ino))
        byteCount = Int(status.st_size)
        modified = .seconds(status.st_mtim.tv_sec) + .nanoseconds(status.st_mtim.tv_nsec)
        changed = .seconds(status.st_ctim.tv_sec) + .nanoseconds(status.st_ctim.tv_nsec)
        mode = status.st_mode
    }

    /// Since anything of it last changed.
    package var age: Duration { .seconds(time(nil)) - changed }
    package var isRegular: Bool { mode & S_IFMT == S_IFREG }
    package var isFolder: Bool { mode & S_IFMT == S_IFDIR }
    package var permissions: mode_t { mode & 0o777 }
}

/// A file that is open for reading.
package final class InputFile {
    package let name: String
    package let descriptor: Int32
    package let status: FileStatus

    /// - Parameter allowsPipe: Whether a pipe or a device will do. If not, opening one fails instead of waiting.
    package convenience init(_ path: String, allowsPipe: Bool = false) throws {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | (allowsPipe ? 0 : O_NONBLOCK))
        guard descriptor >= 0 else {
            if errno == ENOENT || errno == ENOTDIR {
                let advice =
                    path.contains("://")
                    ? "nothing is fetched from a network, so download it first"
                    : path.contains("\\") ? "folders are separated by /, not \\" : "check the name and the folder"
                throw Problem.invalid(path, "no such file", advice: advice)
            }
            throw Problem.failed(path, "cannot be opened: \(lastSystemError)")
        }
        self.init(name: path, descriptor: descriptor)
        if status.isFolder {
            throw Problem.invalid(path, "is a folder", advice: "name a file")
        }
        guard status.isRegular || allowsPipe else {
            throw Problem.invalid(path, "is a pipe or a device", advice: "save the media as a file first")
        }
    }

    package static func standardInput() -> InputFile {
        InputFile(name: "standard input", descriptor: dup(STDIN_FILENO))
    }

    private init(name: String, descriptor: Int32) {
        var status = stat()
        fstat(descriptor, &status)
        self.name = name
        self.descriptor = descriptor
        self.status = FileStatus(status)
    }

    deinit { close(descriptor) }

    package func rewind() { lseek(descriptor, 0, SEEK_SET) }

    /// The next bytes: `limit` of them, or fewer if the file ends.
    package func read(upTo limit: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: limit.clamped(to: 0...1 << 16))
        while bytes.count < limit {
            let count = Glibc.read(descriptor, &chunk, min(chunk.count, limit - bytes.count))
            if count == 0 { break }
            guard count > 0 || errno == EINTR else { throw Problem.failed(name, "cannot be read: \(lastSystemError)") }
            bytes += chunk.prefix(max(0, count))
        }
        return bytes
    }
}

/// Why the last system call on this thread failed.
package var lastSystemError: String { String(cString: strerror(errno)).lowercased() }
