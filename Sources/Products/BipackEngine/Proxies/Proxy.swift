import BipackCore
import BipackMedia
import BipackProject

/// A small copy of a heavy video, in short GOPs, that a preview shows in its place while it moves.
struct Proxy: Sendable {
    private static let longestSide = 1280
    private static let gop = 10
    private static let fullHD = 1920 * 1080
    /// A seek that may have to decode more pixels of H.264 than this takes over a quarter of a second on two cores.
    private static let mostPixelsInASeek = 100 * fullHD

    let file: MediaFile
    private let own: FrameTimes
    private let source: FrameTimes

    /// Nil if the file has no pictures.
    init?(_ file: MediaFile, of source: FrameTimes) {
        guard let own = file.facts.picture?.frames else { return nil }
        self.file = file
        self.own = own
        self.source = source
    }

    /// Its frame for one of the source's. Its rate is constant, so for a source whose rate varies that may be a neighbour.
    func frame(for index: Int) -> Int { min(own.rate.nearestFrame(to: source.start(ofFrame: index)), own.count - 1) }

    /// Whether a file is slow enough to seek in or to play. One with alpha gets none, since H.264 could not hold that.
    static func isWorthMaking(of file: MediaFile) -> Bool {
        guard let picture = file.facts.picture, picture.kind == .video, !picture.format.hasAlpha else { return false }
        let keys = file.keyFrames
        let longestGOP = zip(keys, keys.dropFirst() + [picture.frames.count]).map { $1 - $0 }.max() ?? 1
        let weight = file.videoCodec == "h264" ? 1 : 2
        return picture.pixels.area > 5 * fullHD / 4 || longestGOP * picture.pixels.area * weight > mostPixelsInASeek
    }

    /// It changes when the source is written to or replaced. Nil if there is no such file.
    static func key(of path: String) -> String? {
        guard let status = FileStatus(of: path) else { return nil }
        let sum = SHA256()
        sum.add(Array("\(longestSide) \(gop) \(path.realPath ?? path) \(status.byteCount) \(status.modified)".utf8))
        return sum.finishAsText()
    }

    /// It keeps the source's colour space, so that it is converted as the source would be.
    static func write(
        of source: MediaFile, to path: String, in environment: RenderEnvironment,
        progress: @escaping @Sendable (Double) -> Void
    )
        throws
    {
        guard let picture = source.facts.picture else { return }
        let project: JSON = [
            "fps": picture.frames.ownRate.json, "colorSpace": "source",
            "layers": [["type": "video", "src": .string(source.path)]],
        ]
        var overrides = Overrides()
        overrides.width = min(longestSide, picture.size.width)
        overrides.height = min(longestSide, picture.size.height)
        var request = ExportRequest(output: path)
        request.isFitted = true
        request.sound = nil
        request.video.codec = "h264"
        request.video.preset = "superfast"
        request.video.crf = 24
        request.video.longestGOP = gop
        let composition = try Document(project).prepare(overrides: overrides, in: environment)
        _ = try Export(composition, request: request).run { _, _, fraction in progress(fraction) }
    }
}
