import BipackCore
import BipackEngine
import FoundationEssentials

extension Project {
    /// From an OpenTimelineIO file, whose folder becomes the project's. It needs no media.
    ///
    /// What a project cannot hold goes to the context's `onWarning`, once for each kind, and its `root` holds.
    public init(contentsOfOTIO url: URL, in context: RenderContext = RenderContext()) async throws {
        self = try await context.perform {
            Project(try Document(at: url.filePath, resources: $0.resources).filling([:]))
        }
    }

    /// Writes it as an OpenTimelineIO file, whose name must end in `.otio`.
    ///
    /// - Returns: A warning for each kind of thing that other programs will not see. It travels in the file's metadata, so
    ///   Bipack reads the same project back.
    @discardableResult
    public func exportOTIO(to url: URL, in context: RenderContext = RenderContext()) async throws -> [Diagnostic] {
        try await context.perform { environment in
            let path = try url.filePath
            guard path.fileExtension == "otio" else { throw Problem.invalid(path, "does not end in .otio") }
            try document.convert(to: path, resources: environment.resources)
            return environment.resources.warnings.all.map(Diagnostic.init)
        }
    }
}
