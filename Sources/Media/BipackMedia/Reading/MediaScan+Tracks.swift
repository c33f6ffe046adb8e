import BipackCore
import BipackImages
import CFFmpeg

extension PictureTrack {
    init(_ scanned: TrackScan, of demuxer: Demuxer, warnings: Warnings) throws {
        let source = scanned.stream
        guard let first = scanned.firstFrame else {
            throw Problem.failed(
                nil, "none of its \(source.codecName) pictures can be decoded",
                advice: "it is damaged, or past the limit of \(Limits.sourcePixels / 1_000_000) million pixels")
        }
        let declaredRate =
            Rational(positive: source.pointee.avg_frame_rate) ?? Rational(positive: source.pointee.r_frame_rate)
        var (index, times) = FrameIndex.build(
            from: scanned.stamps, firstShown: first.pts, timeBase: source.timeBase,
            declaredRate: declaredRate.map(FrameRate.init))
        let isImage = demuxer.isStill || demuxer.format == "apng"
        if demuxer.format == "apng", times.count == scanned.stamps.count {
            times = FrameTimes(delays: scanned.stamps.map { Rational($0.duration ?? 0) * source.timeBase })
        }
        let exif = isImage ? scanned.firstPacket.flatMap { Orientation(ofImage: $0.bytes) } : nil

        stream = source.index
        start = Rational(first.pts ?? scanned.stamps.first?.dts ?? 0) * source.timeBase
        self.index = index
        orientation = exif ?? Orientation(of: source, firstFrame: first)
        pixelAspect = Rational(positive: source.pointee.sample_aspect_ratio)
        // PNG's interlacing is progressive loading, and has no fields.
        mayBeInterlaced = !isImage && source.codec.codec_id != AV_CODEC_ID_PNG
        var format = try PictureFormat(of: first)
        // Colour tags take priority over an ICC profile, since only they can say that a picture is HDR.
        profile = (format.conversion == nil ? first.sideData(AV_FRAME_DATA_ICC_PROFILE) : nil).flatMap {
            ColorProfile.conversion(from: $0, of: demuxer.file.name, warnings: warnings)
        }
        format.conversion = profile ?? format.conversion
        facts = PictureFacts(
            kind: !isImage ? .video : times.count == 1 ? .still : .animatedImage,
            pixels: orientation.upright(first.size),
            size: orientation.upright(try first.shownSize(pixelAspect: pixelAspect)), format: format, frames: times)
        cachedStill = facts.kind == .still && !first.isDamaged ? CachedStill(first) : nil
        try scanned.checkSupport(of: first, format: format, in: demuxer.file.name, warnings: warnings)
    }
}

extension SoundTrack {
    init?(_ scanned: TrackScan) {
        guard let first = scanned.firstFrame?.raw.pointee, first.sample_rate > 0 else { return nil }
        let shown = scanned.stamps.lazy.filter { !$0.isHidden }
        let stamps = Array(shown.suffix(4))
        stream = scanned.stream.index
        timeBase = scanned.stream.timeBase
        firstTick = timestamp(first.pts)
        firstFrameLength = Int(first.nb_samples)
        sampleRate = Int(first.sample_rate)
        channels = Int(first.ch_layout.nb_channels)
        depth = Int(
            max(av_get_exact_bits_per_sample(scanned.stream.codec.codec_id), scanned.stream.codec.bits_per_raw_sample))

        let frameDuration = Rational(firstFrameLength, sampleRate)
        guard let firstTick, let last = stamps.last, let lastStart = last.pts else {
            duration = Rational(shown.count) * frameDuration
            return
        }
        let interval = stamps.dropLast().last?.pts.map { lastStart - $0 }
        let lastDuration = (last.duration ?? interval).map { Rational($0) * scanned.stream.timeBase } ?? frameDuration
        // Some containers shorten the last packet for its padding as well, which must not be taken off twice.
        let isWhole = interval.map { (last.duration ?? $0) >= $0 - 1 } ?? true
        let padding = stamps.dropLast(isWhole ? 0 : 1).reduce(0) { $0 + $1.trailingPadding }
        duration = max(0, Rational(lastStart - firstTick) * timeBase + lastDuration - Rational(padding, sampleRate))
    }
}
