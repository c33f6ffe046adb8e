import BipackEngine
import BipackProject
import FoundationEssentials

/// One video: layers on a canvas. It holds what its JSON file would, and opens no file until it is used.
///
/// Building and changing it never fail. What is wrong is reported by `check` and by whatever draws it.
public struct Project: Sendable, Equatable {
    /// The project as its file writes it. Any key can be read or set here.
    public var keys: ProjectValue
    /// What its file names are relative to. Empty is the current folder.
    public var folder = ""
    var origin = Document.Origin()

    /// From layers, the bottom one first.
    public init(@LayerBuilder layers: () throws -> [AnyLayer] = { [] }) rethrows {
        keys = ["version": ProjectValue(JSON(BipackProject.Project.formatVersion))]
        keys.layers = try layers()
    }

    /// From the text of a project file. `variables` override the defaults that it declares, and are filled in now.
    public init(json: String, folder: String = "", variables: [String: String] = [:]) throws(BipackError) {
        self.init(try withBipackErrors { try Document(parsing: json).filling(variables.mapValues(JSON.string)) })
        self.folder = folder
    }

    /// From a project file, whose folder becomes the project's.
    public init(contentsOf url: URL, variables: [String: String] = [:]) throws(BipackError) {
        self.init(try withBipackErrors { try Document(at: url.filePath).filling(variables.mapValues(JSON.string)) })
    }

    /// From the text of a template, with variables that may be lists and objects.
    public init(json: String, folder: String = "", data: [String: ProjectValue]) throws(BipackError) {
        self.init(try withBipackErrors { try Document(parsing: json).filling(data.mapValues(\.json)) })
        self.folder = folder
    }

    /// The same from a file, whose folder becomes the project's.
    public init(contentsOf url: URL, data: [String: ProjectValue]) throws(BipackError) {
        self.init(try withBipackErrors { try Document(at: url.filePath).filling(data.mapValues(\.json)) })
    }

    /// From JSON whose variables are filled in.
    package init(_ json: JSON) { self.init(Document(json)) }

    package init(_ document: Document) {
        keys = ProjectValue(document.json)
        folder = document.folder
        origin = document.origin
    }

    /// The text of its file, from which `init(json:folder:variables:)` makes an equal project.
    public var json: String { keys.json.escapingVariables.formatted() }

    /// From the bottom up.
    public var layers: [AnyLayer] {
        get { keys.layers }
        set { keys.layers = newValue }
    }

    /// The size in pixels, which is otherwise that of the first video or picture.
    public func canvas(width: Int, height: Int) -> Project { with(["width": Double(width), "height": Double(height)]) }
    /// Frames a second, which are otherwise those of the first video. 23.976, 29.97 and 59.94 mean the NTSC fractions.
    public func frameRate(_ fps: Double) -> Project { with(["fps": fps]) }
    /// Its length, which is otherwise the latest end among its layers.
    public func duration(_ time: MediaTime) -> Project { with(["duration": time]) }
    /// Ends it with the layer of this id.
    public func duration(of id: String) -> Project { with(["duration": ["of": ProjectValue(id)] as ProjectValue]) }

    /// The shutter's angle, from 0 to 360, for the layers that give none.
    public func motionBlur(_ shutterAngle: Double = 180) -> Project { with(["motionBlur": shutterAngle]) }

    /// What its files say of themselves.
    public func metadata(title: String? = nil, artist: String? = nil, comment: String? = nil, date: String? = nil)
        -> Project
    {
        let value = { (text: String?) in text.map { ProjectValue($0) } }
        return with([
            "metadata": ProjectValue(keys: [
                "title": value(title), "artist": value(artist), "comment": value(comment), "date": value(date),
            ])
        ])
    }

    /// Adds a chapter, which lasts until the next.
    public func chapter(_ title: String, at start: MediaTime) -> Project {
        let chapter = ProjectValue(keys: ["title": ProjectValue(title), "start": start])
        return with(["chapters": ProjectValue(elements: (keys["chapters"]?.elements ?? []) + [chapter])])
    }

    /// Where a project was read from does not count.
    public static func == (a: Project, b: Project) -> Bool { a.keys == b.keys && a.folder == b.folder }

    package var document: Document { Document(keys.json, folder: folder, origin: origin) }

    func with(_ changes: KeyValuePairs<String, (any ProjectValueConvertible)?>) -> Project {
        var project = self
        project.keys = keys.with(changes)
        return project
    }
}
