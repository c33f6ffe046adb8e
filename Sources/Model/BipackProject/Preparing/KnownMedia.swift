import BipackCore

/// What preparing a project has learnt of its media files. With it the project can be timed again, and no file opened.
package struct KnownMedia: MediaInspector, Sendable {
    var factsByFile: [String: MediaFacts] = [:]
    var entriesByFolder: [String: [String]] = [:]
    /// That of the project which was prepared, so that an edit of it need not work that out again.
    var timing: (json: JSON?, folder: String, result: TimingReader.Result)?

    package init() {}

    /// Says which JSON the prepared project was read from, with no layer repeated or left out by its variables.
    package mutating func note(project json: JSON) { timing?.json = json }

    package func facts(of file: String) throws -> MediaFacts {
        guard let facts = factsByFile[file] else {
            throw Problem.invalid(file, "has not been looked at", advice: "prepare a project that plays it")
        }
        return facts
    }

    package func entries(ofFolder folder: String) -> [String] { entriesByFolder[folder] ?? [] }
}
