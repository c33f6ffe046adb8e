import BipackCore
import BipackEffects
import BipackPlan

extension Project {
    /// Settles all that the project leaves open, and throws every problem that it finds.
    ///
    /// - Parameters:
    ///   - folder: What `src` paths are relative to; empty, or ending in a slash.
    ///   - drawnAt: The time of a single picture. A project with no duration is taken to end a second after it.
    package func prepare(in folder: String = "", drawnAt: Time = .zero, with inspector: any SourceInspector) throws
        -> Timeline
    {
        var preparation = Preparation(self, folder: folder, inspector: inspector)
        return try preparation.timeline(drawnAt: drawnAt)
    }
}

/// The work of `prepare`. A layer with a problem is left out, and the others are still checked.
struct Preparation {
    /// A layer, and what its files turned out to be.
    struct Source {
        let layer: Layer
        var file = ""
        var facts = MediaFacts()
        var matte: Footage?

        var footage: Footage? { layer.kind == .audio ? nil : facts.picture.map { Footage(file: file, facts: $0) } }
    }

    let project: Project
    let folder: String
    let inspector: any SourceInspector
    var problems = Problems()

    init(_ project: Project, folder: String, inspector: any SourceInspector) {
        self.project = project
        self.folder = folder
        self.inspector = inspector
    }

    mutating func timeline(drawnAt: Time) throws -> Timeline {
        let layers = project.layers.filter(\.isEnabled)
        checkIDs(of: layers)
        let sources = layers.compactMap { source(of: $0) }
        let size = canvasSize(sources)
        let firstVideo = sources.first { $0.layer.kind == .video }?.facts.picture
        let schedule = Schedule(rate: project.fps ?? firstVideo?.frames.rate ?? FrameRate(30))

        let timed = sources.compactMap { source in problems.attempt { try schedule.timing(of: source) } }
        let stated = problems.attempt { [project] in try schedule.duration(of: project, layers: timed) } ?? nil
        let duration = stated ?? drawnAt.seconds(at: schedule.rate) + 1
        let placed = timed.map { ($0, schedule.span(of: $0, parentEnd: duration)) }

        let pictures = placed.compactMap { pictureLayer($0, span: $1, canvas: size, schedule: schedule) }
        try problems.throwIfAny()
        return Timeline(
            size: size, rate: schedule.rate, background: project.background,
            frameCount: schedule.rate.firstFrame(from: duration), hasDuration: stated != nil,
            mix: MixPlan(placed), files: Set(sources.flatMap { [$0.file, $0.matte?.file ?? ""] }).subtracting([""]),
            pictures: pictures)
    }

    private mutating func checkIDs(of layers: [Layer]) {
        var owners: [String: String] = [:]
        for layer in layers {
            guard let id = layer.id, let owner = owners.updateValue(layer.path, forKey: id) else { continue }
            problems.add(
                .invalid(layer.path + ".id", "\"\(id)\" is the id of \(owner) already", advice: "choose another"))
        }
    }

    private mutating func canvasSize(_ sources: [Source]) -> PixelSize {
        let first = { (kind: Layer.Kind) in sources.first { $0.layer.kind == kind }?.facts.picture?.size }
        let stated = project.width.flatMap { width in project.height.map { PixelSize(width, $0) } }
        let size = stated ?? first(.video) ?? first(.image) ?? PixelSize(1920, 1080)
        if max(size.width, size.height) > Limits.canvasSide || size.area > Limits.canvasArea {
            let cause =
                "a canvas of \(size) is past the limit of \(Limits.canvasSide) pixels a side and 8192×8192 in area"
            problems.add(.invalid("width", cause, advice: "give a smaller width and height"))
        }
        return size
    }
}
