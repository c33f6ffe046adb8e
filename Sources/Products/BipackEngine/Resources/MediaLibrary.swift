import BipackCore
import BipackMedia

/// The media files of one job. Each is scanned once, however many layers use it.
package final class MediaLibrary: Sendable {
    private static let mostScansAtOnce = 4

    private let files: FileAccess
    private let warnings: Warnings
    private let cancellation: Cancellation
    private let scans = Locked<[String: Result<MediaFile, Problems>]>([:])

    private let memory = Locked<(any ScanMemory)?>(nil)

    init(files: FileAccess, warnings: Warnings, cancellation: Cancellation) {
        self.files = files
        self.warnings = warnings
        self.cancellation = cancellation
    }

    /// Makes later scans look into a cache, and fill it.
    package func keepScans(in cache: SegmentCache) { memory.withLock { $0 = cache } }

    package func file(_ path: String) throws -> MediaFile {
        if let known = scans.withLock({ $0[path] }) { return try known.get() }
        try files.register(path)
        let scan = Result {
            try MediaFile(path, warnings: warnings, cancellation: cancellation, memory: memory.withLock { $0 })
        }
        let result = scan.mapError(Problems.init)
        scans.withLock { $0[path] = result }
        return try result.get()
    }

    /// One of a run of numbered pictures. Its scan is not kept, since a run may have very many.
    func numberedPicture(_ path: String, ofSize size: PixelSize, drawnSize: PixelSize?) throws -> Picture {
        try files.register(path)
        let file = try MediaFile(path, warnings: warnings, cancellation: cancellation)
        if let own = file.facts.picture?.size, own != size {
            throw Problem.invalid(
                path, "is \(own), and the first picture of its run is \(size)", advice: "give them all one size")
        }
        return try file.pictures(warnings: warnings).picture(at: 0, drawnSize: drawnSize)
    }

    /// Scans several files side by side. A failure is kept, and thrown when its file is asked for.
    func scan(_ paths: [String]) {
        let different = Array(Set(paths))
        ThreadPool(size: min(usableCores, Self.mostScansAtOnce, different.count)).run(different.count) { index, _ in
            _ = try? self.file(different[index])
        }
    }

    /// Makes it look again for a file that was missing or broken.
    package func forgetFailures() { scans.withLock { $0 = $0.filter { (try? $0.value.get()) != nil } } }
}
