import BipackCore
import CFFmpeg

extension PictureTrack {
    init(_ scanned: MediaScan.Track, of demuxer: Demuxer, warnings: Warnings) throws {
        let source = scanned.stream
        guard let first = scanned.firstFrame else {
            throw Problem.failed(
                nil, "none of its \(source.codecName) pictures can be decoded",
                advice: "it is damaged, or past the limit of \(Limits.sourcePixels / 1_000_000) million pixels")
        }
        let declaredRate =
            Rational(positive: source.pointee.avg_frame_rate) ?? Rational(positive: source.pointee.r_frame_rate)
        let (index, times) = FrameIndex.build(
            from: scanned.stamps, firstShown: first.pts, timeBase: source.timeBase,
            declaredRate: declaredRate.map(FrameRate.init))
        let orientation = Orientation(of: source, firstFrame: first)
        let shown = try Self.squarePixelSize(of: first, in: source)

        stream = source.index
        start = Rational(first.pts ?? scanned.stamps.first?.dts ?? 0) * source.timeBase
        self.index = index
        self.orientation = orientation
        facts = PictureFacts(
            kind: Self.kind(of: demuxer, frames: times.count), pixels: orientation.upright(first.size),
            size: orientation.upright(shown), format: try PictureFormat(of: first), frames: times)
        for shortcoming in first.shortcomings {
            warnings.add(demuxer.file.name, shortcoming)
        }
    }

    private static func kind(of demuxer: Demuxer, frames: Int) -> PictureFacts.Kind {
        guard demuxer.isStill || ["gif", "apng"].contains(demuxer.format) else { return .video }
        return frames == 1 ? .still : .animatedImage
    }

    private static func squarePixelSize(of frame: Frame, in stream: Demuxer.Stream) throws -> PixelSize {
        let aspect =
            Rational(positive: stream.pointee.sample_aspect_ratio)
            ?? Rational(positive: frame.raw.pointee.sample_aspect_ratio) ?? 1
        let size = PixelSize(max(1, (Rational(frame.size.width) * aspect).rounded), frame.size.height)
        guard Double(size.width) <= Limits.length else {
            throw Problem.failed(nil, "its pixels are \(aspect) times as wide as high, which cannot be right")
        }
        return size
    }
}

extension SoundTrack {
    init?(_ scanned: MediaScan.Track) {
        guard let first = scanned.firstFrame?.raw.pointee, first.sample_rate > 0 else { return nil }
        let stamps = scanned.stamps.filter { !$0.isHidden }
        stream = scanned.stream.index
        timeBase = scanned.stream.timeBase
        firstTick = timestamp(first.pts)
        firstFrameLength = Int(first.nb_samples)
        sampleRate = Int(first.sample_rate)
        channels = Int(first.ch_layout.nb_channels)

        let frameDuration = Rational(firstFrameLength, sampleRate)
        guard let firstTick, let last = stamps.last, let lastStart = last.pts else {
            duration = Rational(stamps.count) * frameDuration
            return
        }
        let interval = stamps.dropLast().last?.pts.map { lastStart - $0 }
        let lastDuration = (last.duration ?? interval).map { Rational($0) * scanned.stream.timeBase } ?? frameDuration
        // Some containers shorten the last packet for its padding as well, which must not be taken off twice.
        let isWhole = interval.map { (last.duration ?? $0) >= $0 - 1 } ?? true
        let padding = stamps.suffix(4).dropLast(isWhole ? 0 : 1).reduce(0) { $0 + $1.trailingPadding }
        duration = max(0, Rational(lastStart - firstTick) * timeBase + lastDuration - Rational(padding, sampleRate))
    }
}
