import BipackCore
import BipackEffects
import BipackPlan

extension Project {
    /// Works out all that the project leaves open, such as lengths and sizes, and throws every problem that it finds.
    ///
    /// - Parameters:
    ///   - folder: What `src` paths are relative to; empty, or ending in a slash.
    ///   - drawnAt: The time of a single picture. A project with no duration is taken to end a second after it.
    package func prepare(
        in folder: String = "", drawnAt: Time = .zero, overrides: Overrides = Overrides(),
        with inspector: any SourceInspector
    )
        throws -> Timeline
    {
        try Preparation(for: self, folder: folder, inspector: inspector)
            .timeline(of: self, drawnAt: drawnAt, overrides: overrides)
    }
}

/// The work of `prepare`. A layer with a problem is left out, and the others are still checked.
final class Preparation {
    let inspector: any SourceInspector
    let finder: SourceFinder
    var problems = Problems()
    var tracks: [MixPlan.Track] = []
    var buses: [MixPlan.Bus] = []
    var annotations = Annotations()
    var autoValues: [Timeline.AutoValue] = []
    var overview = TimelineOverview()
    var customReferences: [CustomReference] = []
    var shaders: [Shader] = []
    var tables: [String: ColorTable] = [:]
    var playsByFile: [String: [Play]] = [:]
    /// The pages that each layer of subtitles has before it is timed. The parts of one that is cut share them.
    var captionPages: [Layer.Subtitles: (pages: [Cue], words: CaptionWords)] = [:]
    /// The subtitle tracks that each has made.
    var subtitleTracks: [Layer.Subtitles: [Int]] = [:]
    /// Those of the project and of the groups around the layer that is being prepared.
    var groupSpans: [LayerSpans] = []
    private(set) var schedule = Schedule(rate: FrameRate(30), outputRate: FrameRate(30))
    private(set) var workingSpace = ColorSpace.bt709
    /// The shutter's angle for the layers that give none.
    private(set) var motionBlur = 0.0

    init(for project: Project, folder: String, inspector: any SourceInspector) {
        finder = SourceFinder(for: project.layers, folder: folder, inspector: inspector)
        self.inspector = inspector
    }

    var ids: LayerIDs { finder.ids }

    func timeline(of project: Project, drawnAt: Time, overrides: Overrides) throws -> Timeline {
        inspector.expect(SourceFinder.media(in: project.layers).map { $0.resolved(in: finder.folder) })
        let scheduled = ScheduledProject(project, finder: finder, outputRate: overrides.rate, problems: &problems)
        let sources = scheduled.sources
        let size = checked(overrides.outputSize(of: scheduled.canvas))
        schedule = scheduled.schedule
        let firstVideo = sources.firstPicture(usedAs: .video)
        workingSpace = (overrides.colorSpace ?? project.colorSpace).space(firstVideo: firstVideo)
        motionBlur = project.motionBlur

        let stated = scheduled.duration
        let duration = stated ?? drawnAt.seconds(at: schedule.rate) + 1
        let spans = LayerSpans(ofProject: 0..<duration)
        findPlays(in: scheduled.timings, within: [spans])
        let root = group(of: scheduled.timings, in: spans, canvas: scheduled.canvas.size, sound: SoundSettings())
        checkLimits(of: root)
        annotations.metadata = project.metadata
        annotations.chapters = chapters(of: project, duration: stated)
        try problems.throwIfAny()
        var media = finder.media
        media.timing = (nil, finder.folder, TimingReader.Result(project: project, scheduled: scheduled))
        return Timeline(
            size: size, rate: schedule.outputRate, projectRate: schedule.rate, workingSpace: workingSpace,
            hdr: sources.hdrMetadata(in: workingSpace, on: project.background), annotations: annotations,
            background: project.background,
            frameCount: schedule.outputRate.firstFrame(from: duration),
            hasDuration: stated != nil, hasLayers: !sources.isEmpty, mix: MixPlan(joining: tracks, buses: buses),
            files: finder.files, media: media,
            autoValues: autoValues,
            customReferences: customReferences, shaders: shaders, overview: overview, root: root)
    }

    /// The result of `work`, or nil after noting why it failed.
    @discardableResult
    func attempt<Result>(within subject: String? = nil, _ work: () throws -> Result) -> Result? {
        // Not through `problems.attempt`, since the work may note problems itself.
        var found = Problems()
        defer { problems.add(found) }
        return found.attempt(within: subject, work)
    }

    /// The path of a file that the project names.
    func file(_ src: String) -> String { finder.file(src) }

    private func checkLimits(of root: PreparedGroup) {
        if root.effectsInARow > Limits.effectsInARow {
            let cause =
                "one picture passes more than the limit of \(Limits.effectsInARow) effects and adjustment layers"
            problems.add(.invalid("layers", cause))
        }
        if root.drawnLayers > Double(Limits.drawnLayers) {
            let cause =
                "with each use as a matte or a backdrop, they are past the limit of \(Limits.drawnLayers) layers"
            problems.add(.invalid("layers", cause))
        }
    }

    private func checked(_ size: PixelSize) -> PixelSize {
        if max(size.width, size.height) > Limits.canvasSide || size.area > Limits.canvasArea {
            let cause =
                "a canvas of \(size) is past the limit of \(Limits.canvasSide) pixels a side and 8192×8192 in area"
            problems.add(.invalid("width", cause, advice: "give a smaller width and height, or scale it down"))
        }
        return size
    }
}
