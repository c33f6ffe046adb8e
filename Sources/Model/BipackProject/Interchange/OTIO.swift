import BipackCore

/// What a conversion asks about files.
package protocol InterchangeFiles: MediaInspector {
    var warnings: Warnings { get }

    /// Whether it lies outside the root folder, and so is not even looked for.
    func isBarred(_ path: String) -> Bool
}

extension InterchangeFiles {
    func exists(_ path: String) -> Bool { !isBarred(path) && FileStatus(of: path)?.isRegular == true }
}

/// Converts projects from and to OpenTimelineIO. Whatever is not carried is a warning.
package enum OTIO {
    /// Whether a file of JSON is a timeline and no project.
    package static func isTimeline(_ text: String, named name: String) -> Bool {
        name.fileExtension == "otio" || text.drop { $0 != "\"" }.hasPrefix(#""OTIO_SCHEMA""#)
    }

    /// The project's file names count from the timeline's folder, and it has no variables.
    ///
    /// - Parameter name: What messages call the timeline.
    package static func project(from text: String, named name: String?, folder: String, files: any InterchangeFiles)
        throws
        -> JSON
    {
        try within(name) {
            var decoder = OTIODecoder()
            let timeline = try decoder.timeline(JSON(parsingOTIO: text))
            let importer = OTIOImporter(
                timeline, finder: MediaFinder(folder: folder, files: files), losses: decoder.losses)
            let project = try importer.project()
            importer.losses.report(in: files.warnings, subject: name)
            return project
        }
    }

    /// The text of an `.otio` file.
    ///
    /// - Parameter title: The timeline's name, unless the project has a title.
    package static func text(
        of project: JSON, named name: String?, title: String, folder: String, files: any InterchangeFiles
    )
        throws -> String
    {
        try within(name) {
            let exporter = try OTIOExporter(project, folder: folder, files: files)
            let encoder = OTIOEncoder(rate: exporter.rate)
            var timeline = OTIOTimeline(
                name: project["metadata"]?["title"]?.string ?? title, stack: try exporter.stack())
            // The digest is of what a reader gets, whose times have been doubles.
            var decoder = OTIODecoder()
            let digest = try decoder.timeline(encoder.json(of: timeline)).digest
            timeline.original = OTIOTimeline.Original(project: project, folder: exporter.absoluteFolder, digest: digest)
            exporter.losses.report(in: files.warnings, subject: name)
            return encoder.json(of: timeline).formatted() + "\n"
        }
    }
}
