import BipackCore

/// The index of a video track. It gives a decoded frame its number, and finds the key frame to decode from.
struct FrameIndex: Sendable {
    struct KeyFrame: Sendable {
        let pts: Int
        /// Containers seek by one timestamp or the other, and the earlier is safe for both.
        let seekTarget: Int
        /// Whether an edit list hides it, and shows only frames that are decoded from it.
        let isHidden: Bool
    }

    /// The timestamp of each frame that shows, rising. Empty if timestamps are missing or run backwards; frames are
    /// then counted from the start of the file.
    private var stamps: [Int] = []
    /// Rising.
    private(set) var keyFrames: [KeyFrame] = []

    /// The most frames that must be held back to put the others in order.
    private(set) var reorderDepth = 0

    /// - Parameter firstShown: The timestamp of the first frame that decodes. A recording that was cut in the middle of
    ///   a GOP has packets before it.
    static func build(
        from packets: [PacketStamp], firstShown: Int?, timeBase: Rational, declaredRate: FrameRate?
    ) -> (FrameIndex, FrameTimes) {
        let shown = packets.filter { !$0.isHidden }
        func times(_ ticks: [Int], lastDuration: Int?) -> FrameTimes {
            let starts = ticks.map { $0 - ticks[0] }
            return FrameTimes(
                starts: starts, lastDuration: lastDuration, timeBase: timeBase, declaredRate: declaredRate)
        }

        let keyFrames = keyFrames(in: packets)
        let presented = shown.compactMap(\.pts)
        if let firstShown, presented.count == shown.count, keyFrames.map(\.pts).isRising {
            let stamps = Set(presented.filter { $0 >= firstShown }).sorted()
            // A few equal timestamps are a recorder's glitches. If many are equal, timestamps cannot identify frames.
            if !stamps.isEmpty, 4 * stamps.count >= 3 * presented.count(where: { $0 >= firstShown }) {
                let last = shown.last { $0.pts == stamps.last }
                let index = FrameIndex(stamps: stamps, keyFrames: keyFrames, reorderDepth: reorderDepth(of: presented))
                return (index, times(stamps, lastDuration: last?.duration))
            }
        }
        let decoded = shown.compactMap(\.dts)
        if decoded.count == shown.count, !decoded.isEmpty, decoded.isRising {
            return (FrameIndex(), times(decoded, lastDuration: nil))
        }
        // A container that knows no rate declares that of its clock, such as 1,000.
        let rate = declaredRate.flatMap { $0.perSecond <= 240 ? $0 : nil } ?? FrameRate(25)
        return (FrameIndex(), FrameTimes(count: max(1, shown.count), rate: rate))
    }

    /// Those that lead to a frame that shows. FFmpeg ends each part of an edit list with a hidden key frame, whose
    /// timestamp lies among those of the next part.
    private static func keyFrames(in packets: [PacketStamp]) -> [KeyFrame] {
        let starts = packets.indices.filter { packets[$0].isKey }
        return zip(starts, starts.dropFirst() + [packets.count]).compactMap { start, end in
            let key = packets[start]
            guard let pts = key.pts, !packets[start..<end].allSatisfy(\.isHidden) else { return nil }
            return KeyFrame(pts: pts, seekTarget: min(pts, key.dts ?? pts), isHidden: key.isHidden)
        }
    }

    /// The most packets that come before one and show after it. H.264 allows 16.
    private static func reorderDepth(of presented: [Int]) -> Int {
        presented.indices.lazy.map { index in presented[max(0, index - 16)..<index].count { $0 > presented[index] } }
            .max() ?? 0
    }

    var hasTimestamps: Bool { !stamps.isEmpty }

    var keyFrameNumbers: [Int] {
        keyFrames.isEmpty ? [0] : Set(keyFrames.map { max(0, frame(stamped: $0.pts)) }).sorted()
    }

    /// The number of a decoded frame, or −1 for one that comes before the first.
    func frame(stamped pts: Int?, after previous: Int) -> Int {
        guard !stamps.isEmpty, let pts else { return previous + 1 }
        return frame(stamped: pts)
    }

    /// The last key frame that a frame can be decoded from, or nil to begin at the start of the file.
    ///
    /// The leading frames of an open GOP are shown before their key frame, so they get the key frame before, which they
    /// need.
    func keyFrameIndex(for frame: Int) -> Int? {
        let count = stamps.isEmpty ? 0 : keyFrames.countOfLeading { $0.pts <= stamps[frame] }
        return count > 1 ? count - 1 : nil
    }

    /// The number of the frame that has exactly this timestamp.
    func frame(withTimestamp pts: Int?) -> Int? {
        guard let pts, case let frame = frame(stamped: pts), frame >= 0, stamps[frame] == pts else { return nil }
        return frame
    }

    func frame(ofKey key: Int) -> Int { frame(stamped: keyFrames[key].pts) }

    private func frame(stamped pts: Int) -> Int { stamps.countOfLeading { $0 <= pts } - 1 }
}

extension [Int] {
    fileprivate var isRising: Bool { zip(self, dropFirst()).allSatisfy { $0 < $1 } }
}
