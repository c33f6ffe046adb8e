import Glibc

/// A file that is open for writing.
package final class OutputFile {
    private let descriptor: Int32

    package init(_ path: String) throws {
        descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw Problem.failed(nil, "cannot be created: \(lastSystemError)") }
    }

    deinit { close(descriptor) }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard bytes.write(to: descriptor) else { throw Problem.failed(nil, "cannot be written: \(lastSystemError)") }
    }

    /// Waits for the disk. A full one may show only here.
    package func flush() throws {
        guard fsync(descriptor) == 0 else { throw Problem.failed(nil, "cannot be written: \(lastSystemError)") }
    }
}

extension UnsafeRawBufferPointer {
    /// Writes all of it, or fails with the reason in `errno`.
    package func write(to descriptor: Int32) -> Bool {
        var done = 0
        while let baseAddress, done < count {
            let written = Glibc.write(descriptor, baseAddress + done, count - done)
            guard written >= 0 || errno == EINTR else { return false }
            done += Swift.max(0, written)
        }
        return true
    }
}

extension [UInt8] {
    /// Replaces a file in one step, and makes its folder if need be.
    ///
    /// - Parameter isDurable: Whether it must be on the disk first, so that a power cut leaves the old or the new.
    package func save(as path: String, isDurable: Bool = true) throws {
        try within(path) {
            let staging = Staging()
            let file = try staging.create(path, with: OutputFile.init)
            try withUnsafeBytes(file.write)
            if isDurable {
                try file.flush()
            }
            try staging.commit()
        }
    }
}
