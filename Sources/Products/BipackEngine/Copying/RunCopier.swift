import BipackCore
import BipackMedia

/// Copies the packets of source runs into a movie.
final class RunCopier {
    /// Opening a file again costs as much as its length, so a film of many cuts keeps it open.
    private static let mostReopenings = 4

    private let movie: MovieWriter
    private let outputName: String
    private let environment: RenderEnvironment
    /// Kept while one run follows another, since opening a long file reads its whole index.
    private var lastReader: GOPReader?
    private var reopenings = 0

    init(into movie: MovieWriter, named outputName: String, environment: RenderEnvironment) {
        self.movie = movie
        self.outputName = outputName
        self.environment = environment
    }

    func write(_ run: SourceRun, progress: FrameCounter) throws {
        let resources = environment.resources
        let reader = try reader(of: run.file)
        try reader.begin(run.sourceFrames)
        let packets = PacketPrefetcher(isThreaded: environment.threads > 1, read: reader.next)
        while let packet = try packets.next() {
            try resources.cancellation.check()
            try within(outputName) { try movie.write(video: packet, from: reader) }
            progress.advance(\.copied)
        }
        try resources.files.checkUnchanged([run.file])
    }

    /// Frees the source's index, so that it does not add to an encoder's memory.
    func close() {
        guard reopenings < Self.mostReopenings else { return }
        reopenings += 1
        lastReader = nil
        returnFreedMemory()
    }

    private func reader(of path: String) throws -> GOPReader {
        if let lastReader, lastReader.path == path { return lastReader }
        let file = try environment.resources.media.file(path)
        let reader = try GOPReader(file, video: file.copyableVideo().get())
        lastReader = reader
        // Scanning and opening a long file leave as much behind as the output's index is about to take.
        returnFreedMemory()
        return reader
    }
}
