import BipackCore
import BipackPlan

/// Chooses the frame of a source that a layer shows at a time of the project.
struct SourceClock: Sendable {
    /// How far ahead it looks, as a share of a frame, so that rounded timestamps neither drop nor repeat one.
    private static let lookahead = Rational(3, 10)

    /// In the project's time.
    private let layerStart: Rational
    private let timeMap: TimeMap
    /// The source time that one frame of the project takes.
    private let step: Rational

    init(layerStart: Rational, timeMap: TimeMap, rate: FrameRate) {
        self.layerStart = layerStart
        self.timeMap = timeMap
        // A freeze or a ramp looks ahead as a clip at its own speed does, so that it begins with the same frame.
        let speed: Rational = if case .constant(let speed) = timeMap.speed, speed > 0 { speed } else { 1 }
        step = speed * rate.frameDuration
    }

    var isReversed: Bool { timeMap.isReversed }

    /// The last frame that has started by then. Past the source's end, its last frame holds.
    func frame(of frames: FrameTimes, at time: Rational) -> Int {
        let ahead = Self.lookahead * min(frames.frameDuration, step)
        let sourceTime = timeMap.sourceTime(after: timeMap.wrapped(timeMap.distance(at: time - layerStart) + ahead))
        guard let end = timeMap.sourceEnd else { return frames.frame(at: sourceTime) }
        let last = frames.frame(at: max(timeMap.sourceStart, end - frames.rate.tolerance))
        guard isReversed else { return min(frames.frame(at: sourceTime), last) }
        // In reverse it shows the same frames as forwards, even if its range begins or ends inside one.
        let rest = max(0, frames.start(ofFrame: last) + frames.frameDuration - end)
        return min(frames.frame(at: max(sourceTime + rest, timeMap.sourceStart + ahead)), last)
    }
}

/// The pictures of one file, or of a run of them.
struct Footage: Sendable {
    let file: String
    let facts: PictureFacts
    /// The files of a run of numbered pictures, of which `file` is the first.
    var numberedFiles: [String] = []

    /// The one to take samples from. A run may fade in from black.
    var typicalFile: String { numberedFiles.isEmpty ? file : numberedFiles[numberedFiles.count / 2] }

    /// A smaller picture takes little memory as it is.
    private static let leastReducedPixels = 1_000_000

    /// The size to hold a photograph at that is shown far smaller than it is: halved for as long as two pixels each way are
    /// left for one of the output. Nil keeps its own.
    func reducedSize(forDensity density: Double) -> PixelSize? {
        let factor = Double.exp2(Double.log2(0.5 / max(density, 1e-3)).rounded(.down))
        guard facts.kind == .still, facts.pixels == facts.size,
            facts.pixels.area > Self.leastReducedPixels, factor > 1
        else { return nil }
        return PixelSize(covering: facts.pixels.size / factor)
    }

    /// - Parameter drawnSize: The size to draw it at, if it is a vector image.
    func frame(at time: Rational, clock: SourceClock, drawnSize: PixelSize) -> SourceFrame {
        let index = clock.frame(of: facts.frames, at: time)
        let drawnSize = facts.isVector ? drawnSize : nil
        guard numberedFiles.isEmpty else {
            // Programs that shrink PNG files drop the alpha of those that are opaque, so the first says nothing of it.
            let hasAlpha = !["jpg", "jpeg"].contains(file.fileExtension)
            return SourceFrame(
                .numbered(numberedFiles[index], size: facts.size), drawnSize: drawnSize, hasAlpha: hasAlpha)
        }
        var frame = SourceFrame(
            .file(file), index: index, drawnSize: drawnSize, isStill: facts.kind == .still,
            hasAlpha: facts.format.hasAlpha)
        frame.isReversed = clock.isReversed
        return frame
    }
}
