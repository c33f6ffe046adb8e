import BipackCore
import CFFmpeg

extension Demuxer {
    /// FFmpeg seeks in these by an index that it builds as it reads. Matroska's own has only the video, if it is there.
    private static let indexedWhileRead: Set = ["matroska", "mp3", "aac", "ac3", "eac3"]

    /// Opens a file again for one of the streams that its scan found.
    convenience init(_ path: String, keeping locator: StreamLocator, corrections: StreamClock.Corrections) throws {
        try self.init(path, onlyTrack: locator.trackID)
        let stream = locator.index
        guard stream < streams.count else { throw Problem.changed(path) }
        keepOnly([stream])
        if !corrections.seekPoints.isEmpty || !corrections.jumps.isEmpty {
            clocks[stream, default: StreamClock()].corrections = corrections
        }
        let indexed = streams[stream]
        for point in corrections.index {
            av_add_index_entry(indexed, Int64(point.position), Int64(point.timestamp), 0, 0, AVINDEX_KEYFRAME)
        }
    }

    /// The index that reading the whole file has built: every key frame of a picture, and sound twice a second.
    func builtIndex(of stream: Stream) -> [StreamClock.SeekPoint] {
        guard Self.indexedWhileRead.contains(format) else { return [] }
        let points = (0..<avformat_index_get_entries_count(stream)).compactMap { number in
            avformat_index_get_entry(stream, number).map {
                StreamClock.SeekPoint(timestamp: Int($0.pointee.timestamp), position: Int($0.pointee.pos))
            }
        }
        return points.thinned(for: stream)
    }
}

extension [StreamClock.SeekPoint] {
    /// Rising, and for sound at least half a second apart.
    func thinned(for stream: Demuxer.Stream) -> Self {
        let spacing = stream.isSound ? (Rational(1, 2) / stream.timeBase).ceiling : 1
        return reduce(into: []) { kept, point in
            if kept.last.map({ point.timestamp &- $0.timestamp >= spacing }) ?? true { kept.append(point) }
        }
    }
}
