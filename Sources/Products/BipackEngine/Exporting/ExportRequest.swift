import BipackCore
import BipackMedia
import BipackProject

/// What is to be exported, with every value checked.
package struct ExportRequest {
    /// Which frames are exported.
    package enum Selection {
        /// Those with from ≤ t < to.
        case range(from: Time?, to: Time?)
        /// The one that shows at this time. At the project's end, that is the last.
        case frame(at: Moment)
    }

    /// A file name, whose extension chooses the format, or `-` for Y4M on standard output.
    package var output: String
    /// The files that the caller will write beside it, which must not be inputs either.
    package var otherOutputs: [String] = []
    package var selection = Selection.range(from: nil, to: nil)
    /// Whether the output was fitted into a size, which an encoder must then not pad it past.
    package var isFitted = false
    package var video = VideoOptions()
    /// Nil leaves the sound out.
    package var sound: SoundOptions? = SoundOptions()
    /// The loudness, in LUFS, that the exported sound is brought to.
    package var loudness: Double?
    /// Whether what the project leaves untouched is copied from its files.
    package var copies = false
    /// When it was recorded, in ISO 8601.
    package var date: String?
    package var cache: SegmentCache?
    /// With one, only that share of the cache is filled, and no output is written.
    package var shard: Shard?
    /// Whether shards should have encoded everything, so that a miss is worth a warning.
    package var followsShards = false

    package init(output: String) {
        self.output = output
    }
}

extension ExportRequest.Selection {
    /// - Parameter allowsOnePicture: Whether a project with no duration may stand for its first frame.
    package func frames(of timeline: Timeline, allowsOnePicture: Bool = true) throws -> Range<Int> {
        let rate = timeline.rate
        func checked(_ frame: Int, _ time: Time?) throws -> Int {
            guard frame >= timeline.frameCount else { return frame }
            let asked = time?.seconds(at: timeline.projectRate) ?? 0
            let last = rate.instant(ofFrame: timeline.frameCount - 1)
            throw Problem.invalid(
                nil, "\(asked.double.short) s is past the end of the project",
                advice: "its last frame is \(timeline.frameCount - 1)f, at \(last.double.short) s")
        }
        switch self {
        case .frame(let moment):
            let time = timeline.time(of: moment)
            let isEnd = moment.fromStart == nil && time == timeline.duration
            let frame = try checked(isEnd ? timeline.frameCount - 1 : rate.frame(showingAt: time), .seconds(time))
            return frame..<frame + 1
        case .range(nil, nil) where !timeline.hasDuration && allowsOnePicture:
            return 0..<1
        case .range(let from, let to):
            guard timeline.hasDuration || timeline.hasLayers else {
                throw Problem.invalid(
                    "layers", "has no enabled layer, so there is nothing to export",
                    advice: "add one, or give the project a duration")
            }
            guard timeline.hasDuration else {
                throw Problem.invalid(
                    "duration", "is missing, and no layer has an end of its own",
                    advice: "write one picture as .png, or use a project with a duration")
            }
            let first = try checked(from.map { rate.firstFrame(from: $0.seconds(at: timeline.projectRate)) } ?? 0, from)
            let end = min(
                to.map { rate.firstFrame(from: $0.seconds(at: timeline.projectRate)) } ?? .max, timeline.frameCount)
            guard first < end else {
                throw Problem.invalid(
                    nil, "the range holds no frame",
                    advice: "it takes the frames from its start up to, and without, its end")
            }
            return first..<end
        }
    }
}
