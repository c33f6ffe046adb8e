import BipackCore

/// Reads whole GOPs of one file as packets, without decoding them.
package final class GOPReader {
    package let path: String
    let header: StreamHeader
    private let track: PictureTrack
    private var demuxer: Demuxer
    private var frames = 0..<0
    private var packetsLeft = 0
    /// The packet that a seek has found, and that has not been taken yet.
    private var found: Packet?

    package init(_ file: MediaFile, video: CopyableVideo) throws {
        guard let track = file.pictureTrack else { preconditionFailure("copyable video is of a picture track") }
        path = file.path
        header = video.header
        self.track = track
        demuxer = try track.openDemuxer(path)
    }

    /// Goes to a run of whole GOPs.
    package func begin(_ frames: Range<Int>) throws {
        self.frames = frames
        packetsLeft = frames.count
        found = try seek(to: frames.lowerBound) ?? readFromStart(to: frames.lowerBound)
    }

    /// The run's packets in decoding order, and then nil. A packet's timestamp is its frame, counted from the run's
    /// first.
    package func next() throws -> Packet? {
        guard packetsLeft > 0 else { return nil }
        packetsLeft -= 1
        guard let packet = try found.take() ?? demuxer.nextPacket(of: track.stream),
            let frame = track.index.frame(withTimestamp: packet.pts), frames.contains(frame)
        else {
            throw Problem.changed(path)
        }
        packet.raw.pointee.pts = Int64(frame - frames.lowerBound)
        return packet
    }

    /// Where a seek lands late, it tries from further back.
    private func seek(to frame: Int) throws -> Packet? {
        guard let key = track.index.keyFrameIndex(for: frame) else { return nil }
        let keys = track.index.keyFrames
        for stepBack in sequence(first: 0, next: { max(1, 2 * $0) }).prefix(while: { $0 <= key }) {
            if let packet = try demuxer.packet(of: keys[key], in: track.stream, seekingTo: keys[key - stepBack]) {
                return packet
            }
        }
        return nil
    }

    private func readFromStart(to frame: Int) throws -> Packet? {
        // Seeking to the first timestamp is not a rewind in every container. Opening the file again is.
        if !demuxer.isAtStart {
            demuxer = try track.openDemuxer(path)
        }
        while let packet = try demuxer.nextPacket(of: track.stream) {
            if packet.isKey, !packet.isHidden, track.index.frame(withTimestamp: packet.pts) == frame { return packet }
        }
        return nil
    }
}
