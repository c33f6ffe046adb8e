import Bipack
import BipackCore
import BipackEngine
import BipackMedia
import BipackProject

/// Runs one export at a time into the folder's `exports`, and tells the pages how it goes.
final class Exporter: Sendable {
    private struct State {
        var running: Task<Void, Never>?
        /// The name of the last one that was finished.
        var finished: String?
    }

    private static let cacheLimit = 2_000_000_000

    private let folder: Folder
    private let preview: Preview
    private let state = Locked(State())

    init(into folder: Folder, preview: Preview) {
        self.folder = folder
        self.preview = preview
    }

    /// - Parameter revision: That of the project. The page offers the file only for as long as it is the current one.
    func start(_ project: Bipack.Project, revision: Int, named stem: String, as choice: ExportChoice) throws {
        let name = folder.unusedName(Folder.exports + stem, type: choice.format)
        let path = try folder.file(name)
        var settings = choice.settings
        if try Container(forOutput: name).isMovie {
            _ = try folder.file(Folder.hidden + SegmentCache.folderName)
            settings.cacheFolder = try folder.file(Folder.hidden)
            settings.cacheLimit = Self.cacheLimit
        }
        let job: JSON = ["name": .string(name), "revision": JSON(revision)]
        let context = preview.newContext(warnings: choice.warnings)
        try state.withLock { [settings] state in
            guard state.running == nil else { throw HTTPError(status: 409, reason: "An export is running already.") }
            report("running", job, ["fraction": JSON(0)])
            state.running = Task { await run(project, to: path, job: job, settings: settings, in: context) }
        }
    }

    func cancel() { state.withLock { $0.running }?.cancel() }

    func download() throws -> Response {
        guard let name = state.withLock({ $0.finished }) else { throw HTTPError.notFound }
        return Response(type: "application/octet-stream", body: .file(try InputFile(folder.file(name))))
    }

    private func run(
        _ project: Bipack.Project, to path: String, job: JSON, settings: ExportSettings, in context: RenderContext
    ) async {
        let began = ContinuousClock.now
        var outcome: (phase: String, fields: JSON)
        do {
            let result = try await project.export(toPath: path, settings: settings, in: context) {
                [self] progress in
                let elapsed = began.duration(to: .now) / .seconds(1)
                report("running", job, ["fraction": progress.fraction.json, "elapsed": elapsed.json])
            }
            outcome = ("done", result.fields.setting("bytes", JSON(FileStatus(of: path)?.byteCount ?? 0)))
        } catch is CancellationError {
            outcome = ("cancelled", [:])
        } catch {
            outcome = ("failed", ["error": .string(error.summary)])
        }
        state.withLock { state in
            state = State(finished: outcome.phase == "done" ? job["name"]?.string : state.finished)
            report(outcome.phase, job, outcome.fields)
        }
    }

    private func report(_ phase: String, _ job: JSON, _ fields: JSON) {
        preview.pages.show("export", job.merging(fields).setting("phase", .string(phase)))
    }
}

extension ExportReport {
    fileprivate var fields: JSON {
        [
            "copied": JSON(copiedFrames), "cached": JSON(cachedFrames), "encoded": JSON(encodedFrames),
            "sound": sound.map { .string($0.name) } ?? .null, "reason": reason.map(JSON.string) ?? .null,
            "warnings": .array(warnings.map { .string($0.description) }),
        ]
    }
}
