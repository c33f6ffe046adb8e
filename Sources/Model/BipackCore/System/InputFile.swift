import Glibc

/// A file that is open for reading.
package final class InputFile {
    package let name: String
    private let descriptor: Int32
    package let status: FileStatus

    /// - Parameter allowsPipe: Whether a pipe or a device will do. If not, opening one fails instead of waiting.
    package convenience init(_ path: String, allowsPipe: Bool = false) throws {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | (allowsPipe ? 0 : O_NONBLOCK))
        guard descriptor >= 0 else {
            if errno == ENOENT || errno == ENOTDIR {
                throw Problem.invalid(path, "no such file", advice: Self.advice(forMissing: path)).coded(.missingFile)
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

    /// Names what a shell, a browser or Windows would have understood in the path.
    private static func advice(forMissing path: String) -> String {
        let parts = path.split(separator: "/")
        if parts.contains(where: { $0.lowercased().hasPrefix("file:") }) {
            return "a file: URL is not a path, so write the path alone, without its % escapes"
        }
        if path.contains("://") { return "nothing is fetched from a network, so download it first" }
        if path.contains("\\") { return "folders are separated by /, not \\" }
        if parts.dropLast().contains(where: { $0.hasPrefix("~") }) {
            return "only a shell expands ~, so write the home folder out"
        }
        if path.contains(where: "*?".contains) { return "only a shell expands * and ?, so name each file by itself" }
        return "check the name and the folder"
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

    /// Sets where `read(upTo:)` goes on.
    package func seek(to position: Int) { lseek(descriptor, position, SEEK_SET) }

    /// Reads once, at a position. Returns the number of bytes, which is 0 at the end, or the negated error number.
    package func read(into buffer: UnsafeMutableRawBufferPointer, at position: Int) -> Int {
        let count = pread(descriptor, buffer.baseAddress, buffer.count, position)
        return count >= 0 ? count : -Int(errno)
    }

    /// A few bytes at a position. There are fewer if the file ends, and none if it cannot be read.
    package func bytes(_ count: Int, at position: Int) -> [UInt8] {
        [UInt8](unsafeUninitializedCapacity: count) { bytes, filled in
            filled = max(
                0, read(into: UnsafeMutableRawBufferPointer(start: bytes.baseAddress, count: count), at: position))
        }
    }

    /// Sets the file's times to now.
    package func touch() { futimens(descriptor, nil) }

    /// A second descriptor of the file, which the caller must close.
    package func duplicateDescriptor() -> Int32 { dup(descriptor) }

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

    /// All of a text file, refused if it is past the limit.
    package func readWhole() throws -> [UInt8] {
        let bytes = try status.byteCount > Limits.textFileBytes ? nil : read(upTo: Limits.textFileBytes + 1)
        guard let bytes, bytes.count <= Limits.textFileBytes else {
            throw Problem.invalid(name, "is past the limit of \(Limits.textFileBytes >> 20) MB")
        }
        return bytes
    }
}
