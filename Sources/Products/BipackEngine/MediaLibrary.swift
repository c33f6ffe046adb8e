import BipackAudio
import BipackCPU
import BipackCore
import BipackMedia
import BipackPlan
import BipackText

/// The media files of one job. Each is looked through once, however many layers use it.
package final class MediaLibrary: SourceInspector, SoundSupply, Sendable {
    /// About this many points in a survey: enough for steady statistics, and quick to sort.
    private static let surveyPoints = 10_000.0
    private static let mostScansAtOnce = 4

    package let warnings: Warnings
    /// Of the job that the files are for.
    package let cancellation = Cancellation()
    let typesetter: Typesetter
    private let root: Root?
    private let files = Locked<[String: Result<MediaFile, Problems>]>([:])
    /// How each file stood when it was first looked at.
    private let statuses = Locked<[String: FileStatus]>([:])
    private let surveys = Locked<[String: [ColorSurvey]]>([:])

    /// - Parameter root: If there is one, no file outside it is opened.
    package init(warnings: Warnings = Warnings(), root: Root? = nil) {
        self.root = root
        self.warnings = warnings
        typesetter = Typesetter(warnings: warnings)
    }

    package func file(_ path: String) throws -> MediaFile {
        if let known = files.withLock({ $0[path] }) { return try known.get() }
        try root?.admit(path)
        _ = firstStatus(of: path)
        let result = Result { try MediaFile(path, warnings: warnings, cancellation: cancellation) }.mapError(
            Problems.init)
        files.withLock { $0[path] = result }
        return try result.get()
    }

    func firstStatus(of path: String) -> FileStatus? {
        statuses.withLock { statuses in
            statuses[path] = statuses[path] ?? FileStatus(of: path)
            return statuses[path]
        }
    }

    /// So that a file which was missing is looked for again.
    package func forgetFailures() { files.withLock { $0 = $0.filter { (try? $0.value.get()) != nil } } }

    package func expect(_ paths: [String]) {
        let different = Array(Set(paths))
        // What goes wrong is kept with the file, and thrown when that is asked for.
        Crew(size: min(usableCores, Self.mostScansAtOnce, different.count)).share(different.count) { index, _ in
            _ = try? self.file(different[index])
        }
    }

    package func facts(of file: String) throws -> MediaFacts { try self.file(file).facts }

    package func contents(of file: String) throws -> [UInt8] {
        try root?.admit(file)
        return try InputFile(file).readWhole()
    }

    package func size(of text: TextBlock) throws -> Size {
        if case .file(let font) = text.font {
            try root?.admit(font)
            _ = firstStatus(of: font)
        }
        return try typesetter.size(of: text)
    }

    package func sound(of file: String, from time: Rational, sampleRate: Int) throws -> any SoundStream {
        try self.file(file).sound(from: time, sampleRate: sampleRate, warnings: warnings)
    }

    package func stretched(_ sound: any SoundStream, speed: Double, sampleRate: Int) throws -> any SoundStream {
        try StretchedSound(sound, speed: speed, sampleRate: sampleRate)
    }

    package func colorSurveys(of path: String) throws -> [ColorSurvey] {
        if let known = surveys.withLock({ $0[path] }) { return known }
        let file = try file(path)
        // Each frame by itself and all at once, since nothing else can start until the screen is known.
        let frames = Self.framesToSurvey(in: file)
        let workers = frames.map { _ in Worker(isThreaded: usableCores > 1) }
        let pending = zip(workers, frames).map { [warnings] worker, frame in
            worker.submit {
                try Self.survey(of: try file.pictures(warnings: warnings).picture(at: frame))
            }
        }
        let found = try withExtendedLifetime(workers) { try pending.map { try $0.wait() } }
        surveys.withLock { $0[path] = found }
        return found
    }

    /// Key frames from the beginning, the middle and the end, since they decode at once.
    private static func framesToSurvey(in file: MediaFile) -> [Int] {
        let keys = file.keyFrames
        let spread = Set([1, 3, 5].map { keys[keys.count * $0 / 6] })
        // A clip's only key frame is its first, which may be the black start of a fade.
        let later = min(30, (file.facts.picture?.frames.count ?? 0) / 2)
        return (keys.count > 1 ? spread : spread.union([later])).sorted()
    }

    /// Single pixels and not averages, since the noise of the screen is part of what is measured.
    private static func survey(of picture: Picture) throws -> ColorSurvey {
        let frame = SourceFrame(.file(""), hasAlpha: picture.format.hasAlpha)
        var layer = LayerPlan(SourcePlan(.frame(frame), resolution: picture.size), size: picture.size.size)
        let renderer = CPURenderer(output: .rgba, threads: 1)
        let row = PixelSize(picture.size.width, 1)
        let step = max(1, Int((Double(picture.size.area) / surveyPoints).squareRoot()))
        // Only the rows that are looked at are drawn.
        let colors = try stride(from: 0, to: picture.size.height, by: step).flatMap { y in
            layer.transform = Transform(move: Point(0, -Double(y)))
            let plan = FramePlan(size: row, root: GroupPlan(canvas: row.size, layers: [layer]))
            let rgb = try renderer.render(plan, pictures: [frame: picture])
            return stride(from: 0, to: row.width, by: step).map { x -> Components? in
                let value = { (plane: Int) in Double(rgb.sample(plane: plane, x: x, y: 0)) / 255 }
                return value(3) < 0.5 ? nil : Components(value(0), value(1), value(2))
            }
        }
        let size = PixelSize((picture.size.width - 1) / step + 1, (picture.size.height - 1) / step + 1)
        return ColorSurvey(size: size, colors: colors)
    }
}
