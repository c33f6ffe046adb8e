import BipackCore
import BipackEngine
import BipackMedia
import BipackProject

/// Lets several calls of the library share their files, so that each is scanned once and each warning is given once.
package struct MediaSession: Sendable {
    let resources: JobResources

    /// - Parameter root: If there is one, no file outside it is opened.
    package init(warnings: Warnings, root: RootFolder? = nil) {
        resources = JobResources(warnings: warnings, root: root)
    }

    package init(sharing resources: JobResources) { self.resources = resources }

    package var warnings: Warnings { resources.warnings }

    /// A context whose calls belong to this session.
    package var context: RenderContext {
        var context = RenderContext()
        context.resources = resources
        return context
    }

    /// Makes the scans of files use the cache of exports, before any export has begun.
    package func keepScans(inCache folder: String) {
        resources.media.keepScans(in: SegmentCache(in: folder, limit: .max))
    }

    package func facts(of path: String) throws -> MediaFacts { try resources.facts(of: path) }

    /// The layer that shows a media file as it is.
    package func layer(showing path: String) throws -> JSON { try Document.layer(showing: path, resources: resources) }

    /// Writes a project as the file that the name's extension chooses: `.json` or `.otio`.
    package func convert(_ project: Project, to path: String) throws {
        try project.document.convert(to: path, resources: resources)
    }

    /// An edit of a project whose file names count from the current folder.
    package func applying(_ edit: Edit, to project: JSON) throws -> JSON {
        try edit.applied(to: project, folder: "", media: resources).project
    }

    /// Stops every call of the session, and removes what they have written.
    package func cancel() { resources.cancellation.cancel() }
}

/// What an export keeps of the recordings that it is cut from, where its settings leave it open.
package struct Original: Hashable, Sendable {
    let date: String?
    let sampleRate: Int?
    let channels: Int?
    /// Whether any has samples of more than 16 bits.
    let hasDeepSound: Bool
    /// The codecs of those that have SDR pictures of more than 8 bits.
    let deepCodecs: Set<String>
}

extension MediaSession {
    /// The first date among these files, and the finest sound. It warns of what they hold that a cut leaves out.
    package func original(of paths: [String], warnings: Warnings) throws -> Original {
        let files = try paths.map(resources.media.file)
        for file in files {
            warnOfAnnotations(in: file, warnings)
        }
        let sounds = files.compactMap(\.facts.sound)
        let deep = files.filter { $0.facts.picture.map { $0.format.bitDepth > 8 && !$0.format.space.isHDR } == true }
        return Original(
            date: files.compactMap(\.date).first, sampleRate: sounds.map(\.sampleRate).max(),
            channels: sounds.map(\.channels).max(), hasDeepSound: files.contains { $0.soundDepth > 16 },
            deepCodecs: Set(deep.compactMap(\.videoCodec)))
    }

    private func warnOfAnnotations(in file: MediaFile, _ warnings: Warnings) {
        let kinds = (file.hasChapters ? ["chapters"] : []) + (file.hasSubtitles ? ["subtitle tracks"] : [])
        guard !kinds.isEmpty else { return }
        warnings.add(file.path, "its \(kinds.joined(separator: " and ")) are left out")
    }
}
