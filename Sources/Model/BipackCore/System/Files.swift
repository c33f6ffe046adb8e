import Glibc

/// File names and paths. No character in a name is special: there are no wildcards, URLs or `~`.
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

    /// This path, taken as relative to `folder`, which is empty or ends in a slash.
    package func resolved(in folder: String) -> String { utf8.first == UInt8(ascii: "/") ? self : folder + self }
}

/// False if it could not be removed, or was not there.
@discardableResult
package func removeFile(_ path: String) -> Bool { unlink(path) == 0 }

/// A folder that holds anything stays.
package func removeEmptyFolder(_ path: String) { rmdir(path) }

/// Why the last system call on this thread failed.
package var lastSystemError: String { String(cString: strerror(errno)).lowercased() }
