import BipackCore
import BipackMedia
import BipackPlan

/// Decodes the source frames of one plan after another. Each video has a thread of its own; stills, text and overlays
/// are drawn on the caller's.
///
/// A file is open only while plans use it. Two layers on one frame of a file share its decoder, and two layers at
/// different places in it get one each.
final class DecoderPool {
    /// A decoder, and the frame that it was last asked for.
    private final class SourceDecoder {
        private(set) var last: (frame: SourceFrame, picture: Pending<Picture>)?
        private let worker: Worker
        private let read: (SourceFrame) throws -> Picture

        /// - Parameter read: Is called on the worker alone.
        init(isThreaded: Bool, read: @escaping (SourceFrame) throws -> Picture) {
            worker = Worker(isThreaded: isThreaded)
            self.read = read
        }

        func request(_ frame: SourceFrame) -> Pending<Picture> {
            if let last, last.frame == frame { return last.picture }
            let picture = worker.submit { [read] in try read(frame) }
            last = (frame, picture)
            return picture
        }
    }

    /// The pictures of one plan, which may still be decoding.
    struct PendingPictures {
        fileprivate let decoderThreads: Int
        fileprivate var pictures: [SourceFrame: Pending<Picture>] = [:]
        /// Closing a decoder waits for its work, so each stays open until the last plan that used it is drawn.
        fileprivate var decoders: [AnyObject] = []

        /// The threads of the decoders that are still at work on it.
        var busyThreads: Int { pictures.values.count { !$0.isReady } * decoderThreads }

        func wait() throws -> [SourceFrame: Picture] { try pictures.mapValues { try $0.wait() } }
    }

    /// More threads than this in one decoder add memory and little speed.
    private static let mostDecoderThreads = 8

    private let environment: RenderEnvironment
    private let reducer = StillReducer()
    private var decoders: [SourceFrame.Source: [SourceDecoder]] = [:]

    init(_ environment: RenderEnvironment) {
        self.environment = environment
    }

    /// - Parameter closesIdle: Whether to close the files that these frames do not use.
    func request(_ frames: Set<SourceFrame>, closesIdle: Bool = true) -> PendingPictures {
        let moving = max(1, frames.count { !$0.isStill })
        let decoderThreads = min(Rational(environment.threads, moving).ceiling, Self.mostDecoderThreads)
        var pending = PendingPictures(decoderThreads: decoderThreads)
        var inUse: [SourceFrame.Source: [SourceDecoder]] = [:]
        for (source, wanted) in Dictionary(grouping: frames, by: \.source) {
            for (frame, found) in Self.match(wanted, to: decoders[source] ?? []) {
                let decoder = found ?? decoder(for: frame, threads: decoderThreads)
                pending.pictures[frame] = decoder.request(frame)
                pending.decoders.append(decoder)
                inUse[source, default: []].append(decoder)
            }
        }
        // Texts are dropped as soon as others are asked for, since an editor makes a new one for every letter that is
        // typed.
        let stillOpen = closesIdle ? [:] : decoders.filter { $0.key.isFile || frames.allSatisfy(\.source.isFile) }
        decoders = stillOpen.merging(inUse) { $1 }
        return pending
    }

    /// Matches each frame with the nearest decoder that is at or before it. A decoder that must seek back is the last
    /// choice.
    private static func match(_ wanted: [SourceFrame], to decoders: [SourceDecoder]) -> [(SourceFrame, SourceDecoder?)]
    {
        let pairs = wanted.flatMap { frame in
            decoders.map { decoder in
                let distance = decoder.last?.frame == frame ? 0 : frame.index - (decoder.last?.frame.index ?? 0) + 1
                return (
                    frame: frame, decoder: decoder,
                    distance: distance > 0 || decoder.last?.frame == frame ? distance : .max
                )
            }
        }
        var matched: [SourceFrame: SourceDecoder] = [:]
        var taken = Set<ObjectIdentifier>()
        for pair in pairs.sorted(by: { $0.distance < $1.distance }) where matched[pair.frame] == nil {
            if taken.insert(ObjectIdentifier(pair.decoder)).inserted {
                matched[pair.frame] = pair.decoder
            }
        }
        return wanted.map { ($0, matched[$0]) }
    }

    private func decoder(for frame: SourceFrame, threads decoderThreads: Int) -> SourceDecoder {
        var reader: (any PictureReader)?
        // A thread for each of a thousand stickers would only cost memory and descriptors.
        let isThreaded = environment.threads > 1 && !frame.isStill && frame.source.isFile
        return SourceDecoder(isThreaded: isThreaded) {
            [resources = environment.resources, code = environment.code, reducer] frame in
            switch frame.source {
            case .text(let block):
                return try resources.typesetter.picture(of: block, pixels: frame.drawnSize ?? PixelSize(1, 1))
            case .custom(let call):
                return try code.overlay(call, size: frame.drawnSize ?? PixelSize(1, 1))
            case .file(let path):
                let threads = frame.isStill ? 1 : decoderThreads
                let open =
                    try reader ?? resources.media.file(path).pictures(threads: threads, warnings: resources.warnings)
                reader = frame.isStill ? nil : open
                let picture = try open.picture(at: frame.index, drawnSize: frame.drawnSize)
                guard let size = frame.drawnSize, size.area < picture.size.area else { return picture }
                returnFreedMemory()
                return try reducer.picture(picture, at: size)
            }
        }
    }
}

extension SourceFrame.Source {
    var isFile: Bool { if case .file = self { true } else { false } }
}
