import BipackCore

/// The first steps of preparing a project, which are all that an edit needs: its media, its rate and its timing.
struct ScheduledProject: Sendable {
    let sources: [LayerSource]
    let schedule: Schedule
    let canvas: PixelSize
    let timings: [Timing]
    /// Nil if nothing says how long the project is.
    let duration: Rational?

    /// A layer with a problem is left out.
    init(_ project: Project, finder: SourceFinder, outputRate: FrameRate? = nil, problems: inout Problems) {
        sources = finder.sources(of: project.layers)
        problems.add(finder.problems)
        let firstVideo = sources.firstPicture(usedAs: .video)
        let rate = project.fps ?? firstVideo?.frames.rate ?? Project.usualRate
        let schedule = Schedule(rate: rate, outputRate: outputRate ?? rate)
        let timings = Scheduler(schedule, ids: finder.ids, duration: project.duration)
            .timings(of: sources, problems: &problems)
        let statedSize = project.width.flatMap { width in project.height.map { PixelSize(width, $0) } }
        canvas = statedSize ?? (firstVideo ?? sources.firstPicture(usedAs: .image))?.size ?? PixelSize(1920, 1080)
        duration =
            problems.attempt { try schedule.duration(project.duration, of: project.layers, timings, at: "duration") }
            ?? nil
        self.schedule = schedule
        self.timings = timings
        if duration == 0 {
            problems.add(.invalid("duration", "the project lasts no time", advice: "make it longer"))
        }
    }
}

extension Project {
    /// Of one that states no rate and has no video.
    package static let usualRate = FrameRate(30)
}
