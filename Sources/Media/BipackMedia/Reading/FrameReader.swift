import BipackCore

/// Decodes the frames of one file by their number: quickly in order, and exactly in any order.
final class FrameReader {
    private typealias Decoded = (number: Int, frame: Frame)

    /// Decoding this many frames that nobody wants costs about as much as a seek, which empties the decoder's pipeline.
    private static let framesWorthASeek = 8
    /// On the way to a frame, only this many before it are all decoded. One of those stands in if it is damaged.
    private static let framesNeverSkipped = 8

    private let path: String
    private let track: PictureTrack
    private let warnings: Warnings
    private let decoder: Decoder
    private var demuxer: Demuxer

    /// The last frame decoded that is not after the one last asked for.
    private var current: Decoded?
    /// A decoded frame that is later than the one last asked for.
    private var ahead: Decoded?
    private var lastNumber = -1
    /// The index of the key frame that decoding began at.
    private var firstKey = 0

    init(_ path: String, track: PictureTrack, threads: Int, warnings: Warnings) throws {
        let demuxer = try track.openDemuxer(path)
        self.path = path
        self.track = track
        self.warnings = warnings
        self.demuxer = demuxer
        decoder = try within(path) {
            try Decoder(demuxer.streams[track.stream], threads: threads, reorderDepth: track.index.reorderDepth)
        }
    }

    /// Where the file is damaged, it gives the last earlier frame that could be decoded, and warns.
    func frame(at number: Int) throws -> Frame {
        let key = track.index.keyFrameIndex(for: number)
        let keyIsFarAhead = key.map { track.index.frame(ofKey: $0) > lastNumber + Self.framesWorthASeek } ?? false
        if keyIsFarAhead || number < current?.number ?? -1 {
            try restart(for: number, at: key)
        }
        try advance(to: number)
        // FFmpeg can lose the last frames of H.264 if it began at a key frame just before them that is no IDR.
        if current?.number != number, ahead == nil, let key, key == firstKey {
            try restart(for: number, at: key - 1)
            try advance(to: number)
        }

        guard let (found, frame) = current ?? ahead else {
            throw Problem.failed(path, "its pictures can no longer be decoded", advice: "has the file been changed?")
        }
        if found != number { try decoder.ruleOutLackOfMemory() }
        if frame.isDamaged || (found != number && (decoder.sawDamage || ahead == nil)) {
            warnings.add(path, "is damaged; some of its frames are patched up or repeated")
        }
        return frame
    }

    /// A key frame, decoded from its packet alone. Nil if the frame is not one, or needs more.
    func keyFrame(at number: Int) throws -> Frame? {
        guard let index = track.index.keyFrameIndex(for: number), track.index.frame(ofKey: index) == number else {
            return nil
        }
        let key = track.index.keyFrames[index]
        forget()
        let frame = try seek(key, seekingTo: key) ? decoder.drain() : nil
        try restart(for: 0, at: nil)
        return frame?.pts == key.pts && frame?.isDamaged == false ? frame : nil
    }

    private func advance(to number: Int) throws {
        while (current?.number ?? -1) < number, let next = try ahead ?? decodeNext(onTheWayTo: number) {
            guard next.number <= number else {
                ahead = next
                return
            }
            current = next
            ahead = nil
        }
    }

    private func nextPacket(onTheWayTo wanted: Int) throws -> Packet? {
        let packet = try demuxer.nextPacket(of: track.stream)
        let number = track.index.frame(withTimestamp: packet?.pts) ?? wanted
        decoder.skipUnreferencedFrames(number < wanted - Self.framesNeverSkipped)
        return packet
    }

    private func decodeNext(onTheWayTo wanted: Int) throws -> Decoded? {
        while let frame = try decoder.nextFrame(from: { try nextPacket(onTheWayTo: wanted) }) {
            let number = track.index.frame(stamped: frame.pts, after: lastNumber)
            if number > lastNumber {
                lastNumber = number
                return (number, frame)
            }
        }
        return nil
    }

    /// Seeks and restarts the decoder. If a key frame turns out not to lead to the frame, it tries one further back.
    private func restart(for number: Int, at bestKey: Int?) throws {
        var key = bestKey ?? 0
        var stepBack = 0
        while key > 0 {
            forget()
            firstKey = key
            if try seek(track.index.keyFrames[key], seekingTo: track.index.keyFrames[key - min(key, stepBack)]) {
                ahead = try decodeNext(onTheWayTo: number)
                if let ahead, ahead.number <= number { return }
            }
            stepBack = max(1, 2 * stepBack)
            key -= stepBack
        }
        // Seeking to the first timestamp is not a rewind in every container. Opening the file again is.
        forget()
        demuxer = try track.openDemuxer(path)
    }

    /// Seeks, skips to the key frame's packet and sends that to the decoder. False if the seek landed after it.
    private func seek(_ key: FrameIndex.KeyFrame, seekingTo earlier: FrameIndex.KeyFrame) throws -> Bool {
        guard let packet = try demuxer.packet(of: key, in: track.stream, seekingTo: earlier) else { return false }
        try decoder.send(packet)
        return true
    }

    private func forget() {
        decoder.flush()
        decoder.sawDamage = false
        current = nil
        ahead = nil
        lastNumber = -1
        firstKey = 0
    }
}

extension Demuxer {
    /// Seeks, and skips to a key frame's packet. Nil if the seek landed after it.
    func packet(of key: FrameIndex.KeyFrame, in stream: Int, seekingTo earlier: FrameIndex.KeyFrame) throws -> Packet? {
        // Matroska has only the times of showing. One from before would find the GOP before.
        guard seek(stream: stream, to: format == "matroska" ? earlier.pts : earlier.seekTarget) else { return nil }
        while let packet = try nextPacket(of: stream), (packet.pts ?? .min) <= key.pts {
            // Hidden packets of an edit list may have the timestamps of others.
            if packet.pts == key.pts, packet.isHidden == key.isHidden { return packet }
        }
        return nil
    }
}
