import BipackCore
import BipackEngine
import BipackProject

/// Lets several calls of the library share their files, so that each is scanned once and each warning is given once.
package struct MediaSession: Sendable {
    let resources: JobResources

    /// - Parameter root: If there is one, no file outside it is opened.
    package init(warnings: Warnings, root: RootFolder? = nil) {
        resources = JobResources(warnings: warnings, root: root)
    }

    package var warnings: Warnings { resources.warnings }

    /// A context whose calls belong to this session.
    package var context: RenderContext {
        var context = RenderContext()
        context.resources = resources
        return context
    }

    package func facts(of path: String) throws -> MediaFacts { try resources.facts(of: path) }

    /// The layer that shows a media file as it is.
    package func layer(showing path: String) throws -> JSON { try Document.layer(showing: path, resources: resources) }

    /// Stops every call of the session, and removes what they have written.
    package func cancel() { resources.cancellation.cancel() }
}
