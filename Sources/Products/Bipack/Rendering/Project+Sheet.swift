import BipackCore
import BipackEngine
import BipackMedia
import BipackProject
import FoundationEssentials

/// The frames that a contact sheet shows, which are at most 400.
public struct SheetFrames: Hashable, Sendable {
    fileprivate let count: Int
    fileprivate var times: [MediaTime] = []

    /// The middle frames of so many equal stretches of the project. No frame is shown twice.
    public static func evenly(_ count: Int) -> SheetFrames { SheetFrames(count: count) }
    /// Those that show at these times, in this order.
    public static func at(_ times: [MediaTime]) -> SheetFrames { SheetFrames(count: times.count, times: times) }
}

extension Project {
    /// A picture of some of its frames in a grid, each with its time.
    public func contactSheet(_ frames: SheetFrames = .evenly(12), in context: RenderContext = RenderContext())
        async throws -> Bitmap
    {
        try await context.perform { environment in
            let sheet = try contactSheet(frames, in: environment)
            return Bitmap(try PreviewRenderer(sheet.environment).picture(0, of: sheet))
        }
    }

    /// Writes a contact sheet as a PNG or JPEG file.
    public func exportContactSheet(
        _ frames: SheetFrames = .evenly(12), to url: URL, in context: RenderContext = RenderContext()
    ) async throws {
        try await exportContactSheet(frames, toPath: withBipackErrors { try url.filePath }, in: context)
    }

    package func exportContactSheet(_ frames: SheetFrames, toPath path: String, in context: RenderContext) async throws
    {
        try await context.perform { environment in
            guard try Container(forOutput: path).isImage else {
                throw Problem.invalid(path, "is not a picture", advice: "write .png or .jpg")
            }
            var request = ExportRequest(output: path)
            request.selection = .frame(at: .start)
            _ = try Export(contactSheet(frames, in: environment), request: request).run { _, _, _ in }
        }
    }

    private func contactSheet(_ frames: SheetFrames, in environment: RenderEnvironment) throws -> Composition {
        let count = try ExportRanges.sheetFrames.value(of: JSON(frames.count), named: "count")
        let moments = try frames.times.map { try $0.moment(named: "time") }
        // A project with no duration is as long as it must be for the latest of them.
        let latest = moments.compactMap(\.fromStart).max {
            $0.seconds(at: FrameRate(30)) < $1.seconds(at: FrameRate(30))
        }
        let composition = try document.prepare(drawnAt: latest ?? .zero, in: environment)
        let timeline = composition.timeline
        let chosen = try moments.map { try ExportRequest.Selection.frame(at: $0).frames(of: timeline).lowerBound }
        let spread = timeline.hasDuration ? timeline.frames(spreadEvenly: min(count, timeline.frameCount)) : [0]
        return try ContactSheet(of: composition, frames: chosen.isEmpty ? spread : chosen).composition()
    }
}
