import BipackCore
import BipackEngine
import BipackProject
import FoundationEssentials

/// How far an export is.
public struct ExportProgress: Hashable, Sendable {
    /// The frames that have been drawn, copied, or found in the cache.
    public let framesDone: Int
    /// The frames in all.
    public let frameCount: Int

    /// The share of the work that is done, from 0 to 1. A frame that is copied or cached counts for very little.
    public let fraction: Double
}

extension Project {
    /// Writes the project to a file, whose extension chooses the format, and returns the warnings.
    ///
    /// The file is replaced only when it is complete. If the export fails or its task is cancelled, what was there stays,
    /// and nothing else is left behind. `progress` is called after each frame, on the export's own thread.
    @discardableResult
    public func export(
        to url: URL, settings: ExportSettings = ExportSettings(), in context: RenderContext = RenderContext(),
        progress: @escaping @Sendable (ExportProgress) -> Void = { _ in }
    ) async throws -> [Diagnostic] {
        try await exportWithReport(to: url, settings: settings, in: context, progress: progress).warnings
    }

    /// Does the same as `export`, and also tells how many frames were copied, cached and encoded.
    public func exportWithReport(
        to url: URL, settings: ExportSettings = ExportSettings(), in context: RenderContext = RenderContext(),
        progress: @escaping @Sendable (ExportProgress) -> Void = { _ in }
    ) async throws -> ExportReport {
        try await export(
            toPath: withBipackErrors { try url.filePath }, settings: settings, in: context, progress: progress)
    }

    /// Writes the frame that shows at a time as a PNG or JPEG file, and returns the warnings.
    @discardableResult
    public func exportFrame(
        at time: MediaTime, to url: URL, scale: Double = 1, in context: RenderContext = RenderContext()
    )
        async throws -> [Diagnostic]
    {
        var settings = ExportSettings()
        settings.scale = scale
        return try await export(
            toPath: withBipackErrors { try url.filePath }, frameAt: time, settings: settings, in: context
        ).warnings
    }

    /// The path stays as it was typed, for messages, and may be `-` for standard output.
    package func export(
        toPath path: String, frameAt time: MediaTime? = nil, settings: ExportSettings, in context: RenderContext,
        progress: @escaping @Sendable (ExportProgress) -> Void = { _ in }
    ) async throws -> ExportReport {
        try await context.perform { environment in
            let export = try checkedExport(to: path, frameAt: time, settings: settings, in: environment)
            let outcome = try export.run { progress(ExportProgress(framesDone: $0, frameCount: $1, fraction: $2)) }
            return ExportReport(outcome, warnings: environment.resources.warnings.all.map(Diagnostic.init))
        }
    }

    package func checkExport(
        toPath path: String, frameAt time: MediaTime?, settings: ExportSettings, in context: RenderContext
    ) async throws {
        try await context.perform { _ = try checkedExport(to: path, frameAt: time, settings: settings, in: $0) }
    }

    /// Checks an export that is to be shared out.
    package func segmentCount(toPath path: String, settings: ExportSettings, in context: RenderContext) throws -> Int {
        try checkedExport(to: path, frameAt: nil, settings: settings, in: context.environment()).segmentCount()
    }

    package func checkedExport(
        to path: String, frameAt time: MediaTime?, settings: ExportSettings, in environment: RenderEnvironment
    )
        throws -> Export
    {
        var request = try settings.request(for: path)
        request.cache.map(environment.resources.media.keepScans)
        let instant = try time?.moment(named: "time")
        request.selection = instant.map { .frame(at: $0) } ?? request.selection
        let overrides = try settings.overrides
        request.isFitted = overrides.hasBox
        return try Export(
            document.prepare(drawnAt: instant?.fromStart ?? .zero, overrides: overrides, in: environment),
            request: request)
    }
}

extension MediaTime {
    func time(named name: String) throws -> Time { try ValueFormat.time.value(of: projectValue.json, named: name) }

    /// It may also be a percentage of the project, or count from its end.
    func moment(named name: String) throws -> Moment {
        try ValueFormat.layerMoment.value(of: projectValue.json, named: name)
    }
}
