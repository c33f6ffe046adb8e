import BipackCore
import BipackMedia
import BipackPlan

/// Decodes the source frames of one plan after another, each file on a thread of its own.
///
/// A file is open only while plans use it. Two layers on one frame of a file share its decoder, and two layers at
/// different places in it get one each.
final class FrameSupply {
    /// A decoder, and the frame that it was last asked for.
    private final class Cursor {
        /// What only the worker's jobs touch.
        private final class Slot {
            var reader: PictureReader?
        }

        private(set) var last: (index: Int, picture: Pending<Picture>)?
        private let slot = Slot()
        private let worker: Worker
        private let open: () throws -> PictureReader

        init(isThreaded: Bool, open: @escaping () throws -> PictureReader) {
            worker = Worker(isThreaded: isThreaded)
            self.open = open
        }

        func request(_ frame: SourceFrame) -> Pending<Picture> {
            if let last, last.index == frame.index { return last.picture }
            let picture = worker.submit { [slot, open] in
                let reader = try slot.reader ?? open()
                slot.reader = frame.isStill ? nil : reader
                return try reader.picture(at: frame.index)
            }
            last = (frame.index, picture)
            return picture
        }
    }

    /// The pictures of one plan, on their way.
    struct Delivery {
        fileprivate var pictures: [SourceFrame: Pending<Picture>] = [:]
        /// Closing a decoder waits for its work, so each stays open until the last plan that used it is drawn.
        fileprivate var cursors: [AnyObject] = []

        func wait() throws -> [SourceFrame: Picture] { try pictures.mapValues { try $0.wait() } }
    }

    /// More threads than this in one decoder add memory and little speed.
    private static let mostDecoderThreads = 8

    private let library: MediaLibrary
    private let threads: Int
    private var cursors: [String: [Cursor]] = [:]

    init(library: MediaLibrary, threads: Int) {
        self.library = library
        self.threads = threads
    }

    func request(_ frames: Set<SourceFrame>) -> Delivery {
        let moving = max(1, frames.count { !$0.isStill })
        let decoderThreads = min(Rational(threads, moving).ceiling, Self.mostDecoderThreads)
        var delivery = Delivery()
        var inUse: [String: [Cursor]] = [:]
        for (file, wanted) in Dictionary(grouping: frames, by: \.file) {
            for (frame, found) in Self.match(wanted, to: cursors[file] ?? []) {
                let cursor = found ?? cursor(for: frame, threads: decoderThreads)
                delivery.pictures[frame] = cursor.request(frame)
                delivery.cursors.append(cursor)
                inUse[file, default: []].append(cursor)
            }
        }
        cursors = inUse
        return delivery
    }

    /// Gives each frame the decoder that has the least way to go to it. Going back is the longest way.
    private static func match(_ wanted: [SourceFrame], to cursors: [Cursor]) -> [(SourceFrame, Cursor?)] {
        let pairs = wanted.flatMap { frame in
            cursors.map { cursor in
                let way = frame.index - (cursor.last?.index ?? 0)
                return (frame: frame, cursor: cursor, way: way >= 0 ? way : .max)
            }
        }
        var matched: [SourceFrame: Cursor] = [:]
        var taken = Set<ObjectIdentifier>()
        for pair in pairs.sorted(by: { $0.way < $1.way }) where matched[pair.frame] == nil {
            if taken.insert(ObjectIdentifier(pair.cursor)).inserted {
                matched[pair.frame] = pair.cursor
            }
        }
        return wanted.map { ($0, matched[$0]) }
    }

    private func cursor(for frame: SourceFrame, threads decoderThreads: Int) -> Cursor {
        // A thread for each of a thousand stickers would only cost memory and descriptors.
        Cursor(isThreaded: threads > 1 && !frame.isStill) { [library] in
            let file = try library.file(frame.file)
            return try PictureReader(file, threads: frame.isStill ? 1 : decoderThreads, warnings: library.warnings)
        }
    }
}
