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

    private static let formats = ["mp4", "webm", "mov", "gif", "webp", "m4a", "mp3"]
    private static let cacheLimit = 2_000_000_000

    private let folder: Folder
    private let preview: Preview
    private let state = Locked(State())

    init(into folder: Folder, preview: Preview) {
        self.folder = folder
        self.preview = preview
    }

    func start(_ project: Bipack.Project, named stem: String, as request: JSON) throws {
        let name = folder.unusedName("exports/" + stem, type: try request.required("format", .choice(Self.formats)))
        let path = try folder.file(name)
        var settings = ExportSettings()
        settings.scale = try request.value("scale", .number(0.01...4))
        settings.preset = try request.value("preset", .choice(VideoOptions.presets))
        if try Container(forOutput: name).isMovie {
            _ = try folder.file(Folder.hidden + SegmentCache.folderName)
            settings.cacheFolder = try folder.file(Folder.hidden)
            settings.cacheLimit = Self.cacheLimit
        }
        try state.withLock { [settings] state in
            guard state.running == nil else { throw HTTPError(status: 409, reason: "An export is running already.") }
            report("running", ["name": .string(name), "fraction": JSON(0)])
            state.running = Task { await run(project, to: path, name: name, settings: settings) }
        }
    }

    func cancel() { state.withLock { $0.running }?.cancel() }

    func download() throws -> Response {
        guard let name = state.withLock({ $0.finished }) else { throw HTTPError.notFound }
        return Response(type: "application/octet-stream", body: .file(try InputFile(folder.file(name))))
    }

    private func run(_ project: Bipack.Project, to path: String, name: String, settings: ExportSettings) async {
        let began = ContinuousClock.now
        var outcome: (phase: String, fields: JSON)
        do {
            _ = try await project.export(toPath: path, settings: settings, in: preview.newContext()) {
                [self] progress in
                let elapsed = began.duration(to: .now) / .seconds(1)
                report("running", ["name": .string(name), "fraction": progress.fraction.json, "elapsed": elapsed.json])
            }
            outcome = ("done", ["name": .string(name), "bytes": JSON(FileStatus(of: path)?.byteCount ?? 0)])
        } catch is CancellationError {
            outcome = ("cancelled", [:])
        } catch {
            outcome = ("failed", ["error": .string(error.summary)])
        }
        state.withLock { state in
            state = State(finished: outcome.phase == "done" ? name : state.finished)
            report(outcome.phase, outcome.fields)
        }
    }

    private func report(_ phase: String, _ fields: JSON) {
        var fields = fields
        fields["phase"] = .string(phase)
        preview.pages.show("export", fields)
    }
}
