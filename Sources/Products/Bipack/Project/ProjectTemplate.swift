import BipackEngine
import BipackProject

/// A project file whose variables are not filled in yet.
package struct ProjectTemplate: Sendable {
    private let document: Document

    /// - Parameter path: A project file, `-` for standard input, or a media file, which stands for one layer.
    package init(at path: String, in session: MediaSession) throws {
        document = try Document(at: path, resources: session.resources)
    }

    /// What its file names are relative to.
    package var folder: String { document.folder }

    /// The variables that it declares, in order.
    package var variables: [(name: String, defaultValue: String)] {
        (document.json["variables"]?.members ?? []).map { ($0.key, $0.value.string ?? $0.value.description) }
    }

    /// - Parameter folders: For each variable, the folder that its value is relative to when it is a whole file name.
    package func project(with values: [String: String], folders: [String: String] = [:]) throws -> Project {
        Project(try document.filling(values, folders: folders))
    }
}
