import BipackCore

/// A file's video as far as copying must know it: its format, and the GOPs that can be taken whole.
package struct CopyableVideo: Sendable {
    /// No codec lets a frame wait for more than this many later ones.
    private static let deepestReordering = 16

    package let format: StreamFormat
    let header: StreamHeader
    /// The frames of each closed GOP whose frames all show. Rising, and with gaps where a GOP is not so.
    private var gops: [Range<Int>] = []
    /// The most places by which a packet of those comes after its turn to show.
    private(set) var reorderDepth = 0

    init(_ track: PictureTrack, header: StreamHeader, packets: [VideoInspection.Entry]) throws(CopyObstacle) {
        self.header = header
        format = try track.storedFormat.get()
        guard header.codec != .h264 || H264ParameterSets(header.parameterSets)?.losslessFlags.count == 1 else {
            throw .damagedHeader
        }
        let starts = packets.indices.filter { packets[$0].startsClosedGOP }
        for (start, end) in zip(starts, starts.dropFirst() + [packets.count]) {
            add(gop: packets[start..<end], index: track.index)
        }
    }

    var longestGOP: Int { gops.map(\.count).max() ?? 0 }

    /// The longest runs of whole GOPs within these frames.
    package func wholeGOPs(in frames: Range<Int>) -> [Range<Int>] {
        let first = gops.countOfLeading { $0.lowerBound < frames.lowerBound }
        let inside = gops[first...].prefix { $0.upperBound <= frames.upperBound }
        return inside.reduce(into: []) { runs, gop in
            if let last = runs.last, last.upperBound == gop.lowerBound {
                runs[runs.count - 1] = last.lowerBound..<gop.upperBound
            } else {
                runs.append(gop)
            }
        }
    }

    /// Leaves it out unless its packets are just the frames of one range.
    private mutating func add(gop packets: ArraySlice<VideoInspection.Entry>, index: FrameIndex) {
        let numbers = packets.compactMap { index.frame(withTimestamp: $0.pts) }
        guard numbers.count == packets.count, let first = numbers.min(), first >= gops.last?.upperBound ?? 0 else {
            return
        }
        let frames = first..<first + numbers.count
        let depth = zip(frames, numbers).map { $0 - $1 }.max() ?? 0
        guard numbers.sorted().elementsEqual(frames), depth <= Self.deepestReordering else { return }
        if numbers[0] == first {
            gops.append(frames)
        } else if let last = gops.last, last.upperBound == first {
            // It shows frames before its key frame, which FFmpeg would drop at the start of a file. So no copy starts here.
            gops[gops.count - 1] = last.lowerBound..<frames.upperBound
        }
        reorderDepth = max(reorderDepth, depth)
    }
}
