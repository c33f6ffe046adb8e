import BipackCore
import BipackMedia
import BipackPlan

/// Gives the pictures of one source, and remembers the last that it was asked for. A video is decoded on a thread of its
/// own; stills, text and overlays are drawn on the caller's.
final class SourceDecoder {
    /// More threads than this in one decoder add memory and little speed.
    private static let mostThreads = 8

    private(set) var last: (frame: SourceFrame, picture: Pending<Picture>)?
    private let worker: Worker
    /// Is called on the worker alone.
    private let read: (SourceFrame) throws -> Picture

    /// - Parameters:
    ///   - threads: The cores that it may keep busy.
    ///   - reducer: The one of the caller's thread. With nil, a still gets a thread and a reducer of its own.
    init(for first: SourceFrame, threads: Int, reducer shared: StillReducer?, in environment: RenderEnvironment) {
        // A thread for each of a thousand stickers would only cost memory and descriptors.
        worker = Worker(isThreaded: environment.threads > 1 && first.source.isFile && (!first.isStill || shared == nil))
        // FFmpeg's threads wait for each other's frames, so it takes one more to fill the cores.
        let decoderThreads = first.isStill || threads == 1 ? 1 : min(threads + 1, Self.mostThreads)
        var reader: (path: String, reader: TwoWayReader)?
        read = { [resources = environment.resources, code = environment.code, proxies = environment.proxies] frame in
            switch frame.source {
            case .text(let block):
                return try resources.typesetter.picture(of: block, pixels: frame.drawnSize ?? PixelSize(1, 1))
            case .script(let script):
                return try resources.scripts.picture(of: script)
            case .custom(let call):
                return try code.overlay(call, size: frame.drawnSize ?? PixelSize(1, 1))
            case .numbered(let path, let size):
                return try resources.media.numberedPicture(path, ofSize: size, drawnSize: frame.drawnSize)
            case .file(let path):
                let proxy = proxies?.proxy(of: path)
                let file = try proxy?.file ?? resources.media.file(path)
                let open =
                    try reader.flatMap { $0.path == file.path ? $0.reader : nil }
                    ?? TwoWayReader(file, threads: decoderThreads, warnings: resources.warnings)
                reader = frame.isStill ? nil : (file.path, open)
                let picture = try open.picture(
                    at: proxy?.frame(for: frame.index) ?? frame.index, drawnSize: frame.drawnSize,
                    isReversed: frame.isReversed)
                guard let size = frame.drawnSize, size.area < picture.size.area else { return picture }
                returnFreedMemory()
                return try (shared ?? StillReducer()).picture(picture, at: size)
            }
        }
    }

    func request(_ frame: SourceFrame) -> Pending<Picture> {
        if let last, last.frame == frame { return last.picture }
        let picture = worker.submit { [read] in try read(frame) }
        last = (frame, picture)
        return picture
    }
}
