import BipackCPU
import BipackCore
import BipackMedia
import BipackPlan
import Synchronization

/// The media files of one job. Each is looked through once, however many layers use it.
package final class MediaLibrary: SourceInspector, Sendable {
    /// About this many points in a survey: enough for steady statistics, and quick to sort.
    private static let surveyPoints = 10_000.0

    package let warnings: Warnings
    private let files = Mutex<[String: Result<MediaFile, Problems>]>([:])
    private let surveys = Mutex<[String: [ColorSurvey]]>([:])

    package init(warnings: Warnings) {
        self.warnings = warnings
    }

    package func file(_ path: String) throws -> MediaFile {
        let known = files.withLock { $0[path] }
        let result = known ?? Result { try MediaFile(path, warnings: warnings) }.mapError(Problems.init)
        files.withLock { $0[path] = result }
        return try result.get()
    }

    package func facts(of file: String) throws -> MediaFacts { try self.file(file).facts }

    package func colorSurveys(of path: String) throws -> [ColorSurvey] {
        if let known = surveys.withLock({ $0[path] }) { return known }
        let file = try file(path)
        let reader = try PictureReader(file, threads: 1, warnings: warnings)
        let renderer = CPURenderer(output: .rgba, threads: 1)
        let found = try Self.framesToSurvey(in: file).map {
            Self.survey(of: try reader.picture(at: $0), with: renderer)
        }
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
    private static func survey(of picture: Picture, with renderer: CPURenderer) -> ColorSurvey {
        let frame = SourceFrame(file: "", index: 0, hasAlpha: picture.format.hasAlpha)
        let whole = Placement(frame: Rect(size: picture.size.size))
        let layer = LayerPlan(content: .frame(frame), resolution: picture.size, placement: whole)
        let plan = FramePlan(size: picture.size, background: .transparent, layers: [layer])
        let rgb = renderer.render(plan, pictures: [frame: picture])

        let step = max(1, Int((Double(picture.size.area) / surveyPoints).squareRoot()))
        let (columns, rows) = (
            stride(from: 0, to: rgb.size.width, by: step), stride(from: 0, to: rgb.size.height, by: step)
        )
        let colors = rows.flatMap { y in
            columns.map { x in Components((0..<3).map { Double(rgb.sample(plane: $0, x: x, y: y)) / 255 }) }
        }
        return ColorSurvey(size: PixelSize(Array(columns).count, Array(rows).count), colors: colors)
    }
}
