import BipackCore
import BipackMedia

/// The cache's part in the export of a movie. It encodes the video segments and the sound that the cache lacks, and
/// copies cached packets into the movie.
///
/// A cache entry is its packets, an empty record, and then the warnings that its files gave.
final class CachedExport {
    private typealias AddPackets = ([Packet]) throws -> Void

    /// How often an entry is encoded again if it turns out to be damaged, or another process removes it.
    private static let mostRepairs = 3

    private let export: Export
    private let movie: MovieWriter
    private let pipeline: FramePipeline
    private let cache: SegmentCache
    private let keys: CacheKeys

    init(_ export: Export, movie: MovieWriter, cache: SegmentCache) throws {
        self.export = export
        self.movie = movie
        self.cache = cache
        pipeline = FramePipeline(export.video)
        keys = try CacheKeys(for: export.composition, cache: cache)
    }

    func run(report: @escaping FrameCounter.Report) throws -> FrameCounts {
        try request.shard.map { try encodeShard($0, report: report) } ?? write(report: report)
    }

    /// Encodes one shard's segments into the cache. Shard 0 also encodes the sound, since it has the fewest segments.
    private func encodeShard(_ shard: Shard, report: @escaping FrameCounter.Report) throws -> FrameCounts {
        let segments = try shard.share(of: export.cachedRanges).map(segment).filter { $0.cacheKey != nil }
        let sound = try shard.index == 0 ? soundKey() : nil
        let progress = export.frameCounter(
            total: segments.frameCount, toEncode: missing(of: segments).frameCount, report: report)
        try encodeMissing(segments, sound: sound, progress: progress) { [cache] in cache.entry($0.digest) != nil }
        return progress.counts
    }

    /// Encodes all that the cache lacks, writes the movie, and trims the cache.
    private func write(report: @escaping FrameCounter.Report) throws -> FrameCounts {
        try within(request.output) { try movie.begin(request.output, staging: export.staging) }
        defer { cache.trim() }
        let drawn = try export.cachedRanges.map(segment)
        let sound = try soundKey()
        let missing = missing(of: drawn)
        if request.followsShards, missing.contains(where: { $0.cacheKey != nil }) {
            resources.warnings.add(
                nil, "not all that the nodes encoded fits this machine's files, and the rest is encoded here",
                advice: "give every machine the same bipack, libraries and fonts")
        }
        let progress = export.frameCounter(total: export.frames.count, toEncode: missing.frameCount, report: report)
        try encodeMissing(drawn, sound: sound, progress: progress) { [cache] in cache.mayHave($0.digest) }
        if let sound {
            try movie.useEncodedSound(packets(of: sound) { try encodeSound(sound) })
        }
        let writer = SegmentWriter(
            segments: export.segments(drawn: drawn, for: movie), output: movie, outputName: request.output,
            pipeline: pipeline, mixedSound: nil)
        try writer.write(progress: progress)
        return progress.counts
    }

    /// Writes the packets of a cached segment into the movie.
    func writeSegment(_ frames: Range<Int>, key: CacheKey) throws {
        let next = try packets(of: key) { try encodeVideo(frames, key: key, progress: nil) }
        while let packet = try next() {
            try resources.cancellation.check()
            try within(request.output) { try movie.write(video: packet) }
        }
    }

    private var request: ExportRequest { export.request }
    private var resources: JobResources { export.composition.resources }

    /// The segments that must be encoded.
    private func missing(of segments: [Segment]) -> [Segment] {
        segments.filter { !($0.cacheKey.map { cache.mayHave($0.digest) } ?? false) }
    }

    private func segment(_ frames: Range<Int>) throws -> Segment {
        let key = try keys.key(ofFrames: frames, encoder: movie.videoIdentity)
        return Segment(frames: frames, source: key.map { .cached($0, in: self) } ?? .rendered)
    }

    private func soundKey() throws -> CacheKey? {
        try movie.soundIdentity.map { try keys.key(ofSound: export.frames, loudness: request.loudness, encoder: $0) }
    }

    private func encodeMissing(
        _ segments: [Segment], sound: CacheKey?, progress: FrameCounter, isCached: @escaping (CacheKey) -> Bool
    ) throws {
        let mixing = Worker(isThreaded: export.composition.environment.threads > 1)
        let mixed = mixing.submit {
            guard let sound, !isCached(sound) else { return }
            try self.encodeSound(sound)
        }
        for segment in segments {
            guard let key = segment.cacheKey else { continue }
            // Looked for only now, since another process or an earlier segment may have made it meanwhile.
            if isCached(key) {
                progress.advance(\.cached, by: segment.frames.count)
            } else {
                try encodeVideo(segment.frames, key: key, progress: progress)
            }
        }
        try withExtendedLifetime(mixing, mixed.wait)
    }

    /// - Parameter encode: Makes the entry again.
    private func packets(of key: CacheKey, encode: () throws -> Void) throws -> PacketReader {
        var found = cache.entry(key.digest)
        for _ in 0..<Self.mostRepairs where found == nil {
            try encode()
            found = cache.entry(key.digest)
        }
        guard let entry = found else { throw Problem.failed(nil, "the cache loses what is written to it") }
        return { [resources] in
            if let record = try entry.next(), !record.isEmpty { return try Packet(record: record) }
            while let record = try entry.next() {
                key.repeatWarning(record, to: resources.warnings)
            }
            return nil
        }
    }

    private func encodeVideo(_ frames: Range<Int>, key: CacheKey, progress: FrameCounter?) throws {
        try store(key) { add in
            let encoder = try movie.newVideoEncoder()
            try pipeline.run(frames, progress: progress) { _, picture in try add(encoder(picture)) }
            try add(encoder(nil))
        }
    }

    private func encodeSound(_ key: CacheKey) throws {
        guard let mixedSound = try export.sound?.mix(of: export.composition, frames: export.frames) else { return }
        let pipeline = SoundPipeline(mixedSound, frames: export.frames, threads: 1, encode: try movie.newSoundEncoder())
        try store(key, remark: mixedSound.loudnessWarning) { add in
            while let packet = try pipeline.next() {
                try add([packet])
            }
        }
    }

    private func store(_ key: CacheKey, remark: String? = nil, encode: (@escaping AddPackets) throws -> Void) throws {
        let newEntry = try cache.newEntry(key.digest)
        resources.cancellation.onCancel(newEntry.staging.discard)
        try encode { try newEntry.add($0.map(\.record)) }
        try newEntry.add([[]] + key.records(of: resources.warnings, remark: remark))
        try resources.files.checkUnchanged(key.files.keys)
        try newEntry.commit()
    }
}
