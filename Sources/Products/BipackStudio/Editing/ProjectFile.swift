import BipackCore
import BipackProject

/// A project's file, which someone else may write too, and the draft that holds the edits which are not in it yet.
struct ProjectFile {
    struct Draft {
        let project: JSONText
        /// The text that the edits began from.
        let base: String
    }

    let name: String
    private let folder: Folder
    /// What the file held when it was last loaded or saved. Nil if there has been no file.
    private var known: [UInt8]?

    init(_ name: String, in folder: Folder) {
        self.name = name
        self.folder = folder
    }

    var status: FileStatus? { FileStatus(of: folder.path + name) }

    /// The file's bytes, or nil if they are as last loaded or saved.
    func changedContents() throws -> [UInt8]? {
        let bytes = try status == nil ? nil : InputFile(folder.file(name)).readWhole()
        return bytes == known ? nil : bytes
    }

    func text(of bytes: [UInt8]) throws -> JSONText {
        let text = try DecodedText(bytes).projectText(named: name)
        return try within(name) { try JSONText(text) }
    }

    mutating func acknowledge(_ bytes: [UInt8]) { known = bytes }

    /// Returns the name of the copy that was kept, if the file held anything that is lost by this.
    mutating func save(_ project: JSONText, overwrites: Bool) throws -> String? {
        let changedContents = try changedContents()
        guard changedContents == nil || overwrites else {
            throw HTTPError(status: 409, reason: "\(name) has been changed by another program.")
        }
        let losesComment = try known.map { project.lacksAComment(of: try text(of: $0)) } ?? false
        var copy: String?
        if let old = changedContents ?? (losesComment ? known : nil) {
            copy = folder.unusedName(name, type: "bak")
            try old.save(as: folder.file(copy!))
        }
        let bytes = Array(project.text.utf8)
        try bytes.save(as: folder.file(name))
        known = bytes
        return copy
    }

    /// The text that the edits of a project began from, if it has never been saved.
    var baseOfUnsavedProject: String? { status == nil ? draft()?.base : nil }

    private var draftName: String { Folder.hidden + name + Folder.draftSuffix }

    func draft() -> Draft? {
        guard let file = try? InputFile(folder.file(draftName)),
            let json = try? JSON(parsing: String(decoding: file.read(upTo: .max), as: UTF8.self)),
            let base = json["base"]?.string, let project = try? json["project"]?.string.map(JSONText.init)
        else { return nil }
        return Draft(project: project, base: base)
    }

    /// Nil removes it.
    func keep(_ draft: Draft?, warnings: Warnings) {
        do {
            try write(draft)
        } catch {
            warnings.add(nil, "unsaved edits will not outlast the studio: \(error.summary)")
        }
    }

    private func write(_ draft: Draft?) throws {
        let path = try folder.file(draftName)
        if let draft {
            let json: JSON = ["project": .string(draft.project.text), "base": .string(draft.base)]
            try Array(json.description.utf8).save(as: path, isDurable: false)
        } else if removeFile(path) {
            removeEmptyFolder(path.folder)
        }
    }
}
