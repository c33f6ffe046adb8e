import BipackEngine

/// The cache of an export's `cacheFolder`, for a caller that runs many exports and tidies it once for them all.
package struct ExportCache: Sendable {
    private let folder: String

    package init(folder: String) {
        self.folder = folder
    }

    /// Removes the entries that were used longest ago, down to this many bytes.
    package func trim(to limit: Int) { SegmentCache(in: folder, limit: limit).trim() }

    package func remove() { SegmentCache(in: folder, limit: 0).remove() }
}
