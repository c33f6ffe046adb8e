import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// Works out which frames an export as the source would copy. It plans every frame, so it runs at a low priority.
final class CopyForecast: Sendable {
    private let preview: Preview
    private let worker = Locked(Worker(drawsFrames: true))

    init(_ preview: Preview) {
        self.preview = preview
        worker.withLock { _ = $0.submit(lowerThreadPriority) }
    }

    /// The `ranges` of frames, and the `reason` if there are none.
    func report(on project: Bipack.Project, as choice: ExportChoice) throws -> JSON {
        var context = RenderContext()
        context.resources = preview.resources
        context.threads = 1
        let environment = try context.environment()
        let pending = worker.withLock {
            $0.submit {
                try project.checkedExport(
                    to: Folder.exports + "forecast." + choice.format, frameAt: nil, settings: choice.settings,
                    in: environment)
            }
        }
        let export = try pending.wait()
        let ranges = export.copiedFrames.map { ["start": JSON($0.lowerBound), "end": JSON($0.upperBound)] as JSON }
        return ["ranges": .array(ranges), "reason": export.reason.map(JSON.string) ?? .null]
    }
}
