import BipackCore
import BipackMedia

/// A folder of entries, each a list of records under the digest of what decides them.
///
/// Any number of processes may share it without locks. An entry gets its name only when it is whole, and ends in a
/// checksum of its key and its content, which is checked before any of it is used.
package struct SegmentCache: Sendable {
    /// An entry that is being written. It is gone unless it is committed.
    final class NewEntry {
        let staging = Staging()
        private let file: OutputFile
        private let sum = SHA256()
        private let folder: String

        fileprivate init(key: String, in cache: SegmentCache) throws {
            folder = cache.folder.path
            file = try within(folder) { [staging] in
                try staging.create(cache.folder.path(of: key), with: OutputFile.init)
            }
            sum.add(Array(key.utf8))
        }

        func add(_ records: [[UInt8]]) throws {
            for record in records {
                let bytes = Int64(record.count).bytes + record
                sum.add(bytes)
                try within(folder) { try bytes.withUnsafeBytes(file.write) }
            }
        }

        func commit() throws {
            try within(folder) {
                try sum.finish().withUnsafeBytes(file.write)
                try staging.commit()
            }
        }
    }

    /// An entry that has been found whole. It stays readable even if it is removed meanwhile.
    final class Entry {
        private let file: InputFile
        private var bytesLeft: Int

        fileprivate init?(_ path: String, key: String) {
            guard let file = try? InputFile(path), file.status.byteCount >= SHA256.byteCount else { return nil }
            let sum = SHA256()
            self.file = file
            bytesLeft = file.status.byteCount - SHA256.byteCount
            sum.add(Array(key.utf8))
            guard (try? sum.add(file, upTo: bytesLeft)) != nil, (try? file.read(upTo: SHA256.byteCount)) == sum.finish()
            else { return nil }
            file.seek(to: 0)
            // Marks it as used, so that trimming removes others first.
            file.touch()
        }

        /// Nil after the last.
        func next() throws -> [UInt8]? {
            guard bytesLeft > 0 else { return nil }
            let length = Int(Int64(bytes: try file.read(upTo: 8)))
            let record = try length >= 0 && length <= bytesLeft - 8 ? file.read(upTo: length) : []
            guard record.count == length else { throw Problem.failed(file.name, "changed while it was read") }
            bytesLeft -= 8 + length
            return record
        }

        func remainingRecords() throws -> [[UInt8]] {
            var records: [[UInt8]] = []
            while let record = try next() {
                records.append(record)
            }
            return records
        }
    }

    package static let folderName = "bipack-segments/"

    private let folder: CacheFolder
    private let limit: Int

    /// - Parameter limit: In bytes.
    package init(in parent: String, limit: Int) {
        folder = CacheFolder(path: parent.asFolder + Self.folderName, type: "piece")
        self.limit = limit
    }

    /// Whether the entry's file exists. Its checksum is not checked.
    func mayHave(_ key: String) -> Bool { FileStatus(of: folder.path(of: key)) != nil }
    func entry(_ key: String) -> Entry? { Entry(folder.path(of: key), key: key) }
    func newEntry(_ key: String) throws -> NewEntry { try NewEntry(key: key, in: self) }

    func store(_ records: [[UInt8]], as key: String) throws {
        let entry = try newEntry(key)
        try entry.add(records)
        try entry.commit()
    }

    /// Removes the entries that were used longest ago, down to the limit.
    package func trim() {
        if limit < .max { folder.trim(to: limit) }
    }

    /// Removes the cache, and its folder if nothing else is in it.
    package func remove() { folder.remove() }
}

extension SHA256 {
    func add(_ file: InputFile, upTo count: Int, cancellation: Cancellation? = nil) throws {
        var left = count
        while left > 0, case let bytes = try file.read(upTo: min(left, 1 << 16)), !bytes.isEmpty {
            try cancellation?.check()
            add(bytes)
            left -= bytes.count
        }
    }
}
