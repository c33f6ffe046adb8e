import BipackCore
import BipackProject

/// A project's JSON, with where it came from.
package struct Document: Sendable {
    package struct Origin: Sendable {
        /// The name that problems are reported under; nil for a project that was built in memory.
        fileprivate var name: String?
        /// The file that it was read from.
        fileprivate var path: String?
        /// Where the layers were written. It holds only for as long as the project is as its variables left it.
        fileprivate var filled: (project: JSON, layerPaths: LayerPaths)?

        package init() {}
    }

    package let json: JSON
    /// What its file names are relative to.
    package private(set) var folder: String
    package private(set) var origin: Origin

    package init(_ json: JSON, folder: String = "", origin: Origin = Origin()) {
        self.json = json
        self.folder = folder
        self.origin = origin
    }

    package init(parsing text: String) throws {
        let json = try JSON(parsing: String(text.unicodeScalars.trimmingPrefix(["\u{FEFF}"])))
        guard json.members != nil else {
            throw Problem.invalid(nil, "\(json.excerpt) is not valid", advice: "allowed: a project in { }")
        }
        self.init(json)
    }

    /// Reads a project file, or standard input for `-`. Its variables are not filled in yet.
    ///
    /// - Parameter resources: With them, a media file stands for a project of that one layer, and an OpenTimelineIO file
    ///   for the project that it converts to.
    package init(at path: String, resources: JobResources? = nil) throws {
        try Self.checkIsNoOtherEditorsFile(path)
        let file = try path == "-" ? InputFile.standardInput() : InputFile(path, allowsPipe: true)
        if let resources, path != "-", file.status.isRegular, try !Self.isProject(path) {
            self.init(["layers": [try Self.layer(showing: path, resources: resources).escapingVariables]])
            return
        }
        let text = try DecodedText(file.readWhole()).projectText(named: file.name)
        let regularPath = path != "-" && file.status.isRegular ? path : nil
        let folder = regularPath?.folder ?? ""
        if OTIO.isTimeline(text, named: path) {
            guard let resources else {
                throw Problem.invalid(
                    file.name, "is a timeline of OpenTimelineIO", advice: "read it with Project(contentsOfOTIO:)")
            }
            self.init(
                try OTIO.project(from: text, named: file.name, folder: folder, files: resources).escapingVariables)
        } else {
            self = try within(file.name) { try Document(parsing: text) }
        }
        origin.name = file.name
        origin.path = regularPath
        self.folder = folder
    }

    /// Writes it as a project or, if the name ends in `.otio`, as a timeline.
    package func convert(to path: String, resources: JobResources) throws {
        guard ["json", "jsonc", "otio"].contains(path.fileExtension) else {
            throw Problem.invalid(path, "is neither a project nor a timeline", advice: "write .json or .otio")
        }
        guard origin.path.flatMap(FileStatus.init).map({ $0.identity != FileStatus(of: path)?.identity }) ?? true else {
            throw Problem.invalid(path, "is the input, and would be overwritten", advice: "choose another name")
        }
        let text =
            try path.fileExtension == "otio"
            ? OTIO.text(of: json, named: origin.name, title: path.stem, folder: folder, files: resources)
            : json.movingFileNames(from: folder, to: path.folder).escapingVariables.formatted() + "\n"
        try Array(text.utf8).save(as: path)
    }

    package func filling(_ variables: [String: JSON], folders: [String: String] = [:]) throws -> Document {
        let filled = try within(origin.name) { try json.fillingVariables(variables, folders: folders) }
        var document = Document(filled.project, folder: folder, origin: origin)
        document.origin.filled = filled
        return document
    }

    /// The same, with each layer known by its place in the filled project and not by where it was written.
    package var withoutLayerPaths: Document {
        var document = self
        document.origin.filled = nil
        return document
    }

    /// The layer that a media file is by itself, with all its sound.
    package static func layer(showing path: String, resources: JobResources) throws -> JSON {
        let facts = try resources.facts(of: path)
        let type: JSON =
            switch facts.picture?.kind {
            case .still: "image"
            case .video, .animatedImage: "video"
            case nil: "audio"
            }
        var layer: JSON = ["type": type, "src": .string(path)]
        layer["sourceEnd"] = facts.lateSoundEnd.map { JSON(Double(($0 * 1000).ceiling) / 1000) }
        return layer
    }

    /// Checks the project and its files, and throws every problem of both.
    ///
    /// - Parameter drawnAt: The time of the one picture that is wanted, if that is all.
    package func prepare(drawnAt: Time = .zero, overrides: Overrides = Overrides(), in environment: RenderEnvironment)
        throws
        -> Composition
    {
        try within(origin.name) {
            var problems = Problems()
            let layerPaths = origin.filled.flatMap { $0.project == json ? $0.layerPaths : nil }
            let project = Project(json, layerPaths: layerPaths ?? LayerPaths(), problems: &problems)
            let timeline = problems.attempt {
                try project.prepare(
                    in: folder.asFolder, drawnAt: drawnAt, overrides: overrides, with: environment.resources)
            }
            problems.attempt { try environment.code.check(timeline?.customReferences ?? []) }
            problems.attempt { try Renderer.check(timeline?.shaders ?? []) }
            guard var timeline, problems.all.isEmpty else { throw problems }
            if layerPaths?.isEmpty != false { timeline.media.note(project: json) }
            return Composition(
                timeline: timeline, environment: environment,
                inputs: timeline.files.union(origin.path.map { [$0] } ?? []))
        }
    }

    private static func checkIsNoOtherEditorsFile(_ path: String) throws {
        guard ["edl", "xml", "fcpxml", "aaf", "otioz", "otiod"].contains(path.fileExtension) else { return }
        throw Problem.invalid(
            path, "is another editor's timeline", advice: "make an .otio file of it with OpenTimelineIO's otioconvert")
    }

    /// Whether it is text that describes a video, and no media.
    package static func isProject(_ path: String) throws -> Bool {
        guard !["json", "jsonc", "otio"].contains(path.fileExtension) else { return true }
        // Byte order marks and the zeros of UTF-16 are passed over with the blanks.
        let blanks: Set<UInt8> = [0, 9, 10, 13, 32, 0xEF, 0xBB, 0xBF, 0xFE, 0xFF]
        let start = try InputFile(path).read(upTo: 256).filter { !blanks.contains($0) }
        return ["{\"", "{/", "{}", "//", "/*"].contains { start.starts(with: $0.utf8) }
    }
}
