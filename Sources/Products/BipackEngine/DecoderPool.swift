import BipackCore
import BipackPlan

/// Decodes the source frames of one plan after another.
///
/// A file is open only while plans use it. Two layers on one frame of a file share its decoder, and two layers at
/// different places in it get one each.
final class DecoderPool {
    /// The pictures of one plan, which may still be decoding.
    struct PendingPictures {
        /// The cores that each of its decoders may keep busy.
        let decoderThreads: Int
        fileprivate var pictures: [SourceFrame: Pending<Picture>] = [:]
        /// Closing a decoder waits for its work, so each stays open until the last plan that used it is drawn.
        fileprivate var decoders: [AnyObject] = []

        var unfinished: [Pending<Picture>] { pictures.values.filter { !$0.isReady } }

        func wait() throws -> [SourceFrame: Picture] { try pictures.mapValues { try $0.wait() } }
    }

    private let environment: RenderEnvironment
    private let reducer = StillReducer()
    private var decoders: [SourceFrame.Source: [SourceDecoder]] = [:]
    /// The decoders that were opened ahead of time, by the first frame that will be wanted of each.
    private var waiting: [SourceFrame: SourceDecoder] = [:]

    init(_ environment: RenderEnvironment) {
        self.environment = environment
    }

    /// - Parameter closesIdle: Whether to close the files that these frames do not use.
    func request(_ frames: Set<SourceFrame>, closesIdle: Bool = true) -> PendingPictures {
        let decoderThreads = share(ofThreadsAmong: frames)
        var pending = PendingPictures(decoderThreads: decoderThreads)
        var inUse: [SourceFrame.Source: [SourceDecoder]] = [:]
        for (source, wanted) in Dictionary(grouping: frames, by: \.source) {
            let ready = waiting.filter { first, _ in
                first.source == source && wanted.contains { $0.steps(after: first) != nil }
            }
            for (frame, found) in Self.match(wanted, to: (decoders[source] ?? []) + ready.values) {
                let decoder =
                    found ?? SourceDecoder(for: frame, threads: decoderThreads, reducer: reducer, in: environment)
                waiting = waiting.filter { $0.value !== decoder }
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

    /// Opens files and decodes up to these frames in the background. It closes what was opened for any others.
    ///
    /// - Parameter entries: Each frame, and all the frames of the plan that it is in.
    /// - Returns: Their pictures. A failure comes again when its frame is requested.
    func prepare(_ entries: [(frame: SourceFrame, among: Set<SourceFrame>)]) -> [Pending<Picture>] {
        var prepared: [SourceFrame: SourceDecoder] = [:]
        for (frame, others) in entries where prepared[frame] == nil {
            let isInUse = decoders[frame.source]?.contains { $0.last?.frame == frame } ?? false
            guard !isInUse || waiting[frame] != nil else { continue }
            prepared[frame] =
                waiting[frame]
                ?? SourceDecoder(for: frame, threads: share(ofThreadsAmong: others), reducer: nil, in: environment)
        }
        waiting = prepared
        return prepared.map { $1.request($0) }
    }

    /// Matches each frame with the nearest decoder that is on its way to it. A decoder that must turn back is the last
    /// choice.
    private static func match(_ wanted: [SourceFrame], to decoders: [SourceDecoder]) -> [(SourceFrame, SourceDecoder?)]
    {
        let pairs = wanted.flatMap { frame in
            decoders.map { (frame: frame, decoder: $0, distance: frame.steps(after: $0.last?.frame) ?? .max) }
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

    /// The threads that each of the videos among some frames can keep busy.
    private func share(ofThreadsAmong frames: Set<SourceFrame>) -> Int {
        Rational(environment.threads, max(1, frames.count { !$0.isStill && $0.source.isFile })).ceiling
    }
}

extension SourceFrame.Source {
    var isFile: Bool {
        switch self {
        case .file, .numbered: true
        case .text, .script, .custom: false
        }
    }
}

extension SourceFrame {
    /// How far it is from another frame of its source, in the direction of playing. Nil if it lies the other way.
    func steps(after other: SourceFrame?) -> Int? {
        guard let other, other.isReversed == isReversed else { return nil }
        let steps = isReversed ? other.index - index : index - other.index
        return steps < 0 ? nil : other == self ? 0 : steps + 1
    }
}
