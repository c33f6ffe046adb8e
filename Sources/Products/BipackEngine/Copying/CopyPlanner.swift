import BipackCore
import BipackMedia

/// Decides which frames of an export are copied, and in what format the others are encoded.
struct CopyPlanner {
    /// A file of which some frames are untouched.
    private struct Candidate {
        let file: MediaFile
        let video: Result<CopyableVideo, CopyObstacle>
        let untouched: [SourceRun]
        /// The whole GOPs among those.
        let runs: [SourceRun]
    }

    /// If the file with the most to copy cannot be the main source, this many are tried in all.
    private static let mostMainSources = 8

    let ordinary: VideoPlan
    let options: VideoOptions
    let container: Container

    func plan() throws -> VideoPlan {
        guard container.isMovie else { return ordinary.explained(".\(container) cannot hold a source's video") }
        let candidates = try candidates()
        var firstFailure: VideoPlan?
        for main in candidates.prefix(Self.mostMainSources) {
            let plan = try plan(main: main, others: candidates.filter { $0.file.path != main.file.path })
            guard plan.copied.isEmpty else { return plan }
            firstFailure = firstFailure ?? plan
        }
        return firstFailure ?? ordinary.explained("no frame is a video's own, with nothing done to it")
    }

    private var composition: Composition { ordinary.composition }

    /// The one with the most to copy first.
    private func candidates() throws -> [Candidate] {
        let byFile = try Dictionary(grouping: composition.untouchedRuns(in: ordinary.frames), by: \.file)
        let candidates = try byFile.map { path, untouched in
            let file = try composition.resources.media.file(path)
            let video =
                try (sizeObstacle(of: file) ?? colorObstacle(of: file)).map(Result.failure)
                ?? file.copyableVideo(cancellation: composition.resources.cancellation)
            let runs = (try? video.get()).map { video in untouched.flatMap { $0.wholeGOPs(of: video) } }
            return Candidate(file: file, video: video, untouched: untouched, runs: runs ?? [])
        }
        let rank = { (candidate: Candidate) in
            (candidate.runs.frameCount, candidate.untouched.frameCount, -candidate.untouched[0].frames.lowerBound)
        }
        return candidates.sorted { rank($0) > rank($1) }
    }

    private func sizeObstacle(of file: MediaFile) -> CopyObstacle? {
        guard let size = file.facts.picture?.size, size != composition.timeline.size else { return nil }
        return CopyObstacle("is \(size), and the output is \(composition.timeline.size)")
    }

    private func colorObstacle(of file: MediaFile) -> CopyObstacle? {
        let working = composition.timeline.workingSpace
        guard let space = file.facts.picture?.format.space, space != working else { return nil }
        let hint = space.isHDR && !working.isHDR ? "; the colour space source would keep it" : ""
        return CopyObstacle("is \(space.name), and the project converts it to \(working.name)\(hint)")
    }

    private func plan(main: Candidate, others: [Candidate]) throws -> VideoPlan {
        let isTransparent = !composition.timeline.background.isOpaque
        var splice: Splice
        do {
            splice = try Splice(
                main: main.video.get(), options: options, container: container, isTransparent: isTransparent)
        } catch {
            return ordinary.explained("\(main.file.path) \(error.cause)")
        }
        let (admitted, leftOut) = admit(others, to: &splice, beside: main)
        let runs = (main.runs + admitted).sorted { $0.frames.lowerBound < $1.frames.lowerBound }
        var plan = try plan(copying: runs, of: main, in: splice)
        plan.warnings += plan.copied.isEmpty ? [] : leftOut
        return plan
    }

    /// Returns the runs of the files that fit, and a warning for each that does not. One that is scaled needs none.
    private func admit(_ others: [Candidate], to splice: inout Splice, beside main: Candidate) -> (
        [SourceRun], [Problem]
    ) {
        var runs: [SourceRun] = []
        var warnings: [Problem] = []
        for other in others where sizeObstacle(of: other.file) == nil {
            do {
                let video = try other.video.get()
                guard !other.runs.isEmpty else { continue }
                try splice.admit(video, beside: main.file.path)
                runs += other.runs
            } catch {
                warnings.append(.warning(other.file.path, "\(error.cause), so it is encoded and not copied"))
            }
        }
        return (runs, warnings)
    }

    private func plan(copying runs: [SourceRun], of main: Candidate, in splice: Splice) throws -> VideoPlan {
        guard runs.frameCount < ordinary.frames.count else {
            return try ordinary.encoding(in: nil).copying(runs, in: splice)
        }
        let path = main.file.path
        let codec = splice.format.codec
        guard !splice.wouldMixInLossless(options) else {
            return ordinary.explained("a crf below 1 is lossless, and \(path) is not")
        }
        let matching = try splice.matchingTrack(
            options: options, container: container, rate: composition.timeline.rate,
            threads: composition.environment.threads)
        guard let (track, joinsSources) = matching else {
            return ordinary.explained("\(path) is in a form of \(codec) that this build of FFmpeg cannot encode")
        }
        var matched = ordinary.encoding(in: track)
        if !splice.takesQuality, options.crf != nil || options.preset != nil {
            matched.warnings.append(
                .warning(path, "is \(codec) that no crf or preset applies to, so they are left out"))
        }
        guard joinsSources else {
            return matched.explained(
                "\(path) is \(codec) that cannot be joined to newly encoded frames, and some are needed")
        }
        guard !runs.isEmpty else { return ordinary.explained(Self.lackOfGOPs(in: main.file)) }
        return try matched.copying(runs, in: splice)
    }

    private static func lackOfGOPs(in file: MediaFile) -> String {
        let varies = file.facts.picture?.frames.isConstant == false
        let hint = varies ? "; its rate varies, so the project may drop or repeat some of its frames" : ""
        return "no closed GOP of \(file.path) is shown whole and untouched\(hint)"
    }
}
