import BipackCore

/// An MP4's index must come first, and is known last. FFmpeg moves the whole file to make room for it, which takes as
/// long as copying the file did. So where video is copied, enough room is left from the start.
enum IndexRoom {
    /// The most that one packet adds to the tables of ISO/IEC 14496-12: 4 for its size, 8 each for its duration and
    /// its offset in time, 5 for being a key frame, 10 for its group, and 20 if it is a chunk of its own.
    private static let bytesAPacket = 55
    /// Far more than all the other boxes take, apart from the codecs' headers.
    private static let otherBytes = 16_384
    /// The same for one more track.
    private static let trackBytes = 2048
    /// What stays unused is padding, so the room must be small beside the video.
    private static let mostShare = Rational(1, 64)

    /// Nil if the file is small enough to be moved.
    static func bytes(
        for copied: MovieStreams.CopiedVideo, soundPacketRate: Int, headerBytes: Int, annotations: Annotations
    ) -> Int? {
        // The sound may begin before the video, and end after it.
        let seconds = copied.times.rate.instant(ofFrame: copied.frameCount).ceiling + 2
        let room =
            bytesAPacket * (copied.frameCount + seconds * soundPacketRate) + headerBytes + otherBytes
            + bytes(for: annotations)
        return Rational(room) <= mostShare * Rational(copied.byteCount) && room <= Int32.max ? room : nil
    }

    /// A cue is followed by an empty packet, and a chapter is both a packet and an entry of a list.
    private static func bytes(for annotations: Annotations) -> Int {
        let texts = annotations.chapters.map(\.text) + annotations.metadata.values
        let tracks = annotations.subtitles.reduce(0) { $0 + trackBytes + 2 * bytesAPacket * $1.cues.count }
        return texts.reduce(tracks) { $0 + $1.utf8.count + 2 * bytesAPacket }
    }
}
