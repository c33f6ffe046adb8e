import BipackCore
import BipackImages
import CFFmpeg

/// What the scan of a file has found of its pictures.
struct PictureTrack: Sendable {
    private let locator: StreamLocator
    let codecName: String
    /// The container's time of the first picture, in seconds.
    let start: Rational
    let index: FrameIndex
    let orientation: Orientation
    let aperture: Aperture?
    /// The container's, if it has one.
    let pixelAspect: Rational?
    let mayBeInterlaced: Bool
    let color: DeclaredColor
    let facts: PictureFacts
    let cachedStill: CachedStill?
    /// Its failure says why none of it can be copied.
    private(set) var storedFormat = Result<StreamFormat, CopyObstacle>.failure(.damagedHeader)
    private let corrections: StreamClock.Corrections

    init(_ scanned: TrackScan, of demuxer: Demuxer, warnings: Warnings) throws {
        let source = scanned.stream
        guard let decoded = scanned.firstFrame else {
            throw Problem.failed(
                nil, "none of its \(source.codecName) pictures can be decoded",
                advice: "it is damaged, or past the limit of \(Limits.sourcePixels / 1_000_000) million pixels")
        }
        aperture = Aperture(of: source, in: demuxer, frameSize: decoded.size)
        let first = try aperture?.cropping(decoded) ?? decoded
        let times: FrameTimes
        (index, times) = Self.times(of: scanned, firstShown: first.pts, isAnimation: demuxer.format == "apng")
        let isSilentAVIF =
            AVIFSequence(of: demuxer) != nil && !demuxer.streams.contains { $0.isSound }
        let isImage = demuxer.isStill || demuxer.format == "apng" || isSilentAVIF
        let exif = isImage ? scanned.firstPacket.flatMap { Orientation(ofImage: $0.bytes) } : nil
        locator = source.locator
        codecName = source.codecName
        corrections = scanned.corrections
        start = Rational(first.pts ?? scanned.stamps.first?.dts ?? 0) * source.timeBase
        orientation = exif ?? Orientation(of: source, firstFrame: first)
        pixelAspect = aperture?.pixelAspect ?? Rational(positive: source.pointee.sample_aspect_ratio)
        // PNG's interlacing is progressive loading, and has no fields.
        mayBeInterlaced = !isImage && source.codec.codec_id != AV_CODEC_ID_PNG

        color = try Self.color(of: first, in: scanned, path: demuxer.file.name, warnings: warnings)
        let format = try color.format(of: first)
        var facts = PictureFacts(
            kind: !isImage ? .video : times.count == 1 ? .still : .animatedImage,
            pixels: orientation.upright(first.size),
            size: orientation.upright(try first.shownSize(pixelAspect: pixelAspect)), format: format, frames: times)
        facts.hdr = HDRMetadata(of: source, firstFrame: first)
        self.facts = facts
        cachedStill = facts.kind == .still && !first.isDamaged ? CachedStill(first) : nil
        try scanned.checkSupport(of: first, format: format, in: demuxer.file.name, warnings: warnings)
        storedFormat = Result { [track = self] () throws(CopyObstacle) in
            try StreamFormat(of: scanned, first: first, track: track)
        }
    }

    var stream: Int { locator.index }

    func openDemuxer(_ path: String) throws -> Demuxer {
        try Demuxer(path, keeping: locator, corrections: corrections)
    }

    private static func color(of first: Frame, in scanned: TrackScan, path: String, warnings: Warnings) throws
        -> DeclaredColor
    {
        var color = DeclaredColor(
            codec: scanned.stream.codecName,
            file: scanned.firstPacket?.bytes ?? UnsafeBufferPointer(start: nil, count: 0))
        // Colour tags take priority over an ICC profile, since only they can say that a picture is HDR.
        if color.space == nil, try PictureFormat(of: first).space == .bt709,
            let profile = first.sideData(AV_FRAME_DATA_ICC_PROFILE)
        {
            color.profile = ColorProfile.conversion(from: profile, of: path, warnings: warnings)
        }
        return color
    }

    private static func times(of scanned: TrackScan, firstShown: Int?, isAnimation: Bool) -> (FrameIndex, FrameTimes) {
        let source = scanned.stream
        let declaredRate =
            Rational(positive: source.pointee.avg_frame_rate) ?? Rational(positive: source.pointee.r_frame_rate)
        let (index, times) = FrameIndex.build(
            from: scanned.stamps, firstShown: firstShown, timeBase: source.timeBase,
            declaredRate: declaredRate.map(FrameRate.init))
        guard isAnimation, times.count == scanned.stamps.count else { return (index, times) }
        return (index, FrameTimes(delays: scanned.stamps.map { Rational($0.duration ?? 0) * source.timeBase }))
    }
}

extension DeclaredColor {
    /// Corrects the frame's own label too, where FFmpeg has mistaken its layout.
    func format(of frame: Frame) throws -> PictureFormat {
        if isGreyWithAlpha, frame.pixelFormat == AV_PIX_FMT_RGB555LE {
            frame.raw.pointee.format = AV_PIX_FMT_YA8.rawValue
        }
        if mayLackAlpha, frame.pixelFormat == AV_PIX_FMT_BGRA, frame.isAllClear {
            frame.raw.pointee.format = AV_PIX_FMT_BGR0.rawValue
        }
        return applied(to: try PictureFormat(of: frame))
    }
}

extension Frame {
    /// For BGRA.
    fileprivate var isAllClear: Bool {
        (0..<size.height).allSatisfy { y in
            (0..<size.width).allSatisfy { planes[0]?[y * Int(rowBytes[0]) + 4 * $0 + 3] == 0 }
        }
    }
}
