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

    /// Moves as `lseek` does. Returns the new position, or the negated error number.
    @discardableResult
    package func seek(to offset: Int, from whence: Int32 = SEEK_SET) -> Int {
        let position = lseek(descriptor, offset, whence)
        return position >= 0 ? position : -Int(errno)
    }

    /// Reads once. Returns the number of bytes, which is 0 at the end, or the negated error number.
    package func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        let count = Glibc.read(descriptor, buffer.baseAddress, buffer.count)
        return count >= 0 ? count : -Int(errno)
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
