import BipackCore

/// A run of an export's frames, and where its video comes from. An export is a list of these.
struct Segment {
    enum Source {
        /// Drawn and encoded as the output is written.
        case rendered
        /// Copied from the cache, without being decoded.
        case cached(CacheKey, in: CachedExport)
        /// Copied from a source, without being decoded.
        case copied(SourceRun, by: RunCopier)
    }

    let frames: Range<Int>
    let source: Source

    var cacheKey: CacheKey? {
        switch source {
        case .rendered, .copied: nil
        case .cached(let key, _): key
        }
    }
}

extension [Segment] {
    var frameCount: Int { reduce(0) { $0 + $1.frames.count } }
}

extension Range<Int> {
    /// Cut about every six seconds, at the same frames whatever the range. Shorter segments would make the file larger,
    /// since each begins with a key frame, and with longer ones an edit would have more to encode again.
    func segments(at rate: FrameRate) -> [Range<Int>] {
        let length = rate.nearestFrame(to: 6).clamped(to: 48...250)
        // An encoder times a segment of very few frames differently, so a short end joins its neighbour.
        let least = 12
        let first = (lowerBound + least + length - 1) / length * length
        let edges = [lowerBound] + stride(from: first, through: upperBound - least, by: length) + [upperBound]
        return zip(edges, edges.dropFirst()).map { $0..<$1 }
    }
}
