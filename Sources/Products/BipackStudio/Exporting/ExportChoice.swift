import Bipack
import BipackCore
import BipackEngine
import BipackMedia
import BipackProject

/// The format and the settings of one export.
struct ExportChoice {
    private static let formats = ["mp4", "webm", "mov", "gif", "webp", "m4a", "mp3"]
    /// The formats that video is copied into. Any other source's goes into MP4.
    private static let formatsOfSources = ["mov", "mkv", "webm"]

    private(set) var format = "mp4"
    private(set) var settings = ExportSettings()
    /// They go into the report of the export, and a forecast drops them.
    let warnings = Warnings()
    private let timeline: Timeline

    /// A request has a `purpose`, or else a `format` with a `scale` and an encoder's `preset`. `from` and `to` are frames.
    init(_ request: JSON, for project: JSON, timeline: Timeline, resources: JobResources) throws {
        self.timeline = timeline
        if let purpose = try request.value("purpose", ValueFormat<ExportPreset>.cases) {
            try suit(purpose, statesColorSpace: project["colorSpace"] != nil, resources: resources)
        } else {
            format = try request.required("format", .choice(Self.formats))
            settings.scale = try request.value("scale", .number(0.01...4))
            settings.preset = try request.value("preset", .choice(VideoOptions.presets))
        }
        settings.from = try request["from"].map { _ in MediaTime(stringLiteral: "\(try request.frame("from"))f") }
        settings.to = try request["to"].map { _ in MediaTime(stringLiteral: "\(try request.frame("to"))f") }
    }

    private mutating func suit(_ purpose: ExportPreset, statesColorSpace: Bool, resources: JobResources) throws {
        let videos = timeline.overview.layers.filter { $0.kind == .video }
        let footageSpace = try videos.first?.file.flatMap { try resources.facts(of: $0).picture?.format.space }
        switch purpose {
        case .source:
            format =
                videos.mostPlayedFile.map(\.fileExtension).flatMap { Self.formatsOfSources.contains($0) ? $0 : nil }
                ?? "mp4"
            settings.copiesUntouched = true
            settings.colorSpace = statesColorSpace ? nil : .source
            settings.original = try MediaSession(sharing: resources).original(
                of: Set(videos.compactMap(\.file)).sorted(), warnings: warnings)
        case .web:
            settings.colorSpace = .sdr
            fit(longSide: 1920, shortSide: 1080)
        case .hdr:
            settings.codec = "hevc"
            settings.colorSpace = timeline.workingSpace.isHDR ? nil : footageSpace?.isHDR == true ? .source : .hlg
        case .master:
            format = "mov"
            settings.codec = "prores"
            settings.colorSpace = statesColorSpace ? nil : .source
        case .gif:
            format = "gif"
            settings.frameRate = timeline.rate.perSecond > 15 ? 15 : nil
            fit(longSide: 640, shortSide: 640)
        case .sound:
            format = "m4a"
        }
    }

    /// A smaller canvas is not enlarged.
    private mutating func fit(longSide: Int, shortSide: Int) {
        let size = timeline.size
        let box = size.width > size.height ? PixelSize(longSide, shortSide) : PixelSize(shortSide, longSide)
        guard size.width > box.width || size.height > box.height else { return }
        settings.width = box.width
        settings.height = box.height
    }
}

extension [TimelineOverview.Entry] {
    fileprivate var mostPlayedFile: String? {
        let lengths = Dictionary(
            compactMap { entry in entry.file.map { ($0, entry.shown.length) } }, uniquingKeysWith: +)
        return lengths.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
    }
}
