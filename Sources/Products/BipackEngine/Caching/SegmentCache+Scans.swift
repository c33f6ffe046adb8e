import BipackCore
import BipackMedia

/// A file that has no index must be read through to be scanned. The cache keeps what that showed.
extension SegmentCache: ScanMemory {
    package func records(of path: String, status: FileStatus) -> [[UInt8]]? {
        guard let entry = (try? Self.key(ofScan: path, status: status)).flatMap(entry) else { return nil }
        return try? entry.remainingRecords()
    }

    /// A failure is left for the export's own use of the cache to report.
    package func keep(_ records: [[UInt8]], of path: String, status: FileStatus) {
        guard status.isSettled, FileStatus(of: path) == status else { return }
        try? store(records, as: Self.key(ofScan: path, status: status))
    }

    private static func key(ofScan path: String, status: FileStatus) throws -> String {
        try DigestEncoder.digest {
            try $0.add(["scan", path.realPath, demuxerVersion])
            try $0.add([status, FileStatus(of: "/proc/self/exe")])
        }
    }
}
