import BipackCore
import BipackMedia

/// Copies the packets of source runs into a movie.
final class RunCopier {
    private let movie: MovieWriter
    private let outputName: String
    private let resources: JobResources
    /// Kept from one run to the next, since opening a long file reads its whole index.
    private var reader: GOPReader?

    init(into movie: MovieWriter, named outputName: String, resources: JobResources) {
        self.movie = movie
        self.outputName = outputName
        self.resources = resources
    }

    func write(_ run: SourceRun, progress: FrameCounter) throws {
        if reader?.path != run.file {
            reader = try GOPReader(resources.media.file(run.file))
        }
        try reader?.begin(run.sourceFrames)
        while let packet = try reader?.next() {
            try resources.cancellation.check()
            try within(outputName) { try movie.write(video: packet, from: reader) }
            progress.advance(\.copied)
        }
        try resources.files.checkUnchanged([run.file])
    }
}
