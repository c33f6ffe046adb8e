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

    /// The names of the variables that it declares, in order.
    package var variables: [String] { document.json["variables"]?.members?.map(\.key) ?? [] }

    /// Its variables with some values in place of the defaults.
    package func scope(with values: [String: JSON]) throws -> VariableScope {
        try VariableScope(declared: document.json["variables"], given: values)
    }

    /// - Parameter folders: For each variable, the folder that its value is relative to when it is a whole file name.
    package func project(with values: [String: JSON], folders: [String: String] = [:]) throws -> Project {
        Project(try document.filling(values, folders: folders))
    }
}
