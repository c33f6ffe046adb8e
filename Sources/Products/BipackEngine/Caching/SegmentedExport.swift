import BipackCore
import BipackMedia

/// An export by way of the cache: segments of video and the whole of the sound are each encoded unless they are there
/// already, and then joined.
///
/// An entry is its packets, an empty record, and then the warnings that its files gave.
final class SegmentedExport {
    private struct Segment {
        let frames: Range<Int>
        /// Nil if it is not cached.
        let key: CacheKey?
    }

    private let composition: Composition
    private let frames: Range<Int>
    private let order: ExportOrder
    private let joiner: Joiner
    private let cache: SegmentCache
    private let keys: CacheKeys
    /// It runs on from one segment into the next.
    private var pictures: (stream: FrameStream, next: Int)?

    init(_ composition: Composition, frames: Range<Int>, order: ExportOrder, joiner: Joiner, cache: SegmentCache) throws
    {
        self.composition = composition
        self.frames = frames
        self.order = order
        self.joiner = joiner
        self.cache = cache
        keys = try CacheKeys(for: composition, cache: cache)
    }

    /// The first shard has the sound as well, since it never has more segments than the others.
    func fill(_ shard: Shard, progress: (Int, Int) -> Void) throws {
        let segments = try shard.share(of: cuts).map(segment)
        let total = segments.reduce(0) { $0 + ($1.key == nil ? 0 : $1.frames.count) }
        var done = 0
        let isWhole = { [cache] (key: CacheKey) in cache.entry(key.digest) != nil }
        try encodeMissing(segments, sound: shard.index == 0 ? soundKey() : nil, isThere: isWhole) { count in
            done += count
            progress(done, total)
        }
    }

    func write(staging: Staging, progress: (Int, Int) -> Void) throws {
        try within(order.output) { try joiner.begin(order.output, staging: staging) }
        defer { cache.trim() }
        let segments = try cuts.map(segment)
        let sound = try soundKey()
        let isThere = { [cache] (key: CacheKey) in cache.mayHave(key.digest) }
        if order.followsShards, !segments.compactMap(\.key).allSatisfy(isThere) {
            library.warnings.add(
                nil, "not all that the nodes encoded fits this machine's files, and the rest is encoded here",
                advice: "give every machine the same bipack, libraries and fonts")
        }
        var done = 0
        func advance(by count: Int) {
            done += count
            progress(done, frames.count)
        }
        try encodeMissing(segments, sound: sound, isThere: isThere, advance: advance)
        try join(segments, sound: sound, advance: advance)
    }

    private var library: MediaLibrary { composition.library }
    private var cuts: [Range<Int>] { frames.segments(at: composition.timeline.rate) }

    private func segment(_ frames: Range<Int>) throws -> Segment {
        Segment(frames: frames, key: try keys.key(ofFrames: frames, encoder: joiner.videoIdentity))
    }

    private func soundKey() throws -> CacheKey? {
        try joiner.soundIdentity.map { try keys.key(ofSound: frames, loudness: order.loudness, encoder: $0) }
    }

    private func encodeMissing(
        _ segments: [Segment], sound: CacheKey?, isThere: @escaping (CacheKey) -> Bool, advance: (Int) -> Void
    ) throws {
        let mixing = Worker(isThreaded: composition.workplace.threads > 1)
        let mixed = mixing.submit { if let sound, !isThere(sound) { try self.encodeSound(sound) } }
        for segment in segments {
            guard let key = segment.key else { continue }
            // Looked for only now, since another process or an earlier segment may have made it meanwhile.
            if isThere(key) {
                advance(segment.frames.count)
            } else {
                try store(key) { try encode(segment.frames, into: $0, advance: advance) }
            }
        }
        try withExtendedLifetime(mixing, mixed.wait)
    }

    private func join(_ segments: [Segment], sound: CacheKey?, advance: (Int) -> Void) throws {
        if let sound {
            try joiner.setSound(packets(of: sound) { try encodeSound(sound) })
        }
        for segment in segments {
            let write = { [self] (records: [Joiner.Record]) in
                try library.cancellation.check()
                for record in records {
                    try within(order.output) {
                        try joiner.write(record, firstFrame: segment.frames.lowerBound - frames.lowerBound)
                    }
                }
            }
            guard let key = segment.key else {
                try encode(segment.frames, into: write, advance: advance)
                continue
            }
            let next = try packets(of: key) { try store(key) { try encode(segment.frames, into: $0) } }
            while let record = try next() {
                try write([record])
            }
        }
        try within(order.output, joiner.finish)
    }

    /// - Parameter make: For an entry that turns out to be damaged, or that another process has removed.
    private func packets(of key: CacheKey, make: () throws -> Void) throws -> () throws -> Joiner.Record? {
        var found = cache.entry(key.digest)
        for _ in 0..<3 where found == nil {
            try make()
            found = cache.entry(key.digest)
        }
        guard let entry = found else { throw Problem.failed(nil, "the cache loses what is written to it") }
        return { [library] in
            if let record = try entry.next(), !record.isEmpty { return record }
            while let note = try entry.next() {
                key.repeatWarning(note, to: library.warnings)
            }
            return nil
        }
    }

    private func store(
        _ key: CacheKey, remark: String? = nil, make: (_ add: @escaping ([Joiner.Record]) throws -> Void) throws -> Void
    ) throws {
        let draft = try cache.draft(key.digest)
        library.cancellation.onCancel(draft.staging.discard)
        try make(draft.add)
        try draft.add([[]] + key.notes(of: library.warnings, remark: remark))
        try library.checkUnchanged(key.files.keys)
        try draft.commit()
    }

    private func encode(
        _ segment: Range<Int>, into add: @escaping ([Joiner.Record]) throws -> Void, advance: (Int) -> Void = { _ in }
    ) throws {
        let running = pictures?.next == segment.lowerBound ? pictures?.stream : nil
        let stream =
            running
            ?? FrameStream(composition, frames: segment.lowerBound..<frames.upperBound, for: joiner.track.recipe)
        pictures = (stream, segment.upperBound)
        let encoder = try joiner.newVideoEncoder()
        let encoding = EncodingQueue(composition.workplace)
        for _ in segment {
            let picture = try stream.next()
            try encoding.add { try add(encoder(picture)) }
            advance(1)
        }
        try encoding.finish()
        try add(encoder(nil))
    }

    private func encodeSound(_ key: CacheKey) throws {
        let soundtrack = try Soundtrack(
            of: composition, frames: frames, options: order.sound ?? SoundOptions(), loudness: order.loudness)
        let encoder = try joiner.newSoundEncoder()
        try store(key, remark: soundtrack.shortfall) { add in
            for frame in frames {
                try add(encoder(soundtrack.samples(ofFrame: frame)))
            }
            try add(encoder(nil))
        }
    }
}

extension Range<Int> {
    /// Cut about every six seconds, at the same frames whatever the range. Shorter segments would make the file larger,
    /// since each begins with a key frame, and longer ones would make an edit dearer.
    func segments(at rate: FrameRate) -> [Range<Int>] {
        let length = (6 * rate.perSecond).rounded.clamped(to: 48...250)
        // An encoder times a segment of very few frames differently, so a short end joins its neighbour.
        let least = 12
        let first = (lowerBound + least + length - 1) / length * length
        let edges = [lowerBound] + stride(from: first, through: upperBound - least, by: length) + [upperBound]
        return zip(edges, edges.dropFirst()).map { $0..<$1 }
    }
}

extension CacheKey {
    /// A note is the file's digest, the cause and the advice, with zeros between. A remark is about no file.
    fileprivate func notes(of warnings: Warnings, remark: String?) -> [[UInt8]] {
        let notes = warnings.all.compactMap { warning in
            warning.subjects.first.flatMap { files[$0] }.map { "\($0)\0\(warning.cause)\0\(warning.advice ?? "")" }
        }
        return (notes + [remark].compactMap { $0 }).map { Array($0.utf8) }
    }

    fileprivate func repeatWarning(_ note: [UInt8], to warnings: Warnings) {
        let parts = note.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
        guard parts.count > 1 else { return warnings.add(nil, parts.joined()) }
        guard let path = files.filter({ $0.value == parts[0] }).keys.min() else { return }
        warnings.add(path, parts[1], advice: parts.dropFirst(2).first)
    }
}
