import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// The open project: its undo history, and whether it differs from its file. An edit is accepted only if the preview
/// can show it.
struct Editor {
    private(set) var file: ProjectFile
    private(set) var history: History<JSONText>
    /// Why the file's own version cannot be shown.
    private(set) var loadError: String?
    /// Whether the file has changed while there were unsaved edits, so that the user must choose.
    private(set) var hasConflict = false
    /// Counts the versions, so that an edit of one that has been replaced is noticed.
    private(set) var revision: Int
    /// The places of the layer that the last operation made or changed.
    private(set) var lastEdited: [Int] = []
    /// The text as it was last loaded or saved. Any other text has unsaved edits.
    private var baseline: String
    private let folder: Folder
    private let preview: Preview

    /// Opens a project, or starts one from a timeline or around a media file, or else an empty one.
    init(opening name: String?, in folder: Folder, on preview: Preview, revision: Int = 0) throws {
        let isProject = try name.map { try $0.fileExtension != "otio" && Document.isProject(folder.file($0)) } ?? false
        if let name, isProject, !name.folder.isEmpty {
            throw Problem.invalid(name, "is in another folder", advice: "start a studio for it there")
        }
        let start = try JSONText(
            Self.project(of: isProject ? nil : name, in: folder, warnings: preview.warnings).formatted() + "\n")
        // An unsaved project of another clip with the same stem has its name already.
        let own = folder.unusedName(name?.stem ?? "project", type: "json") {
            ProjectFile($0, in: folder).draft().map { $0.base != start.text } ?? false
        }
        file = ProjectFile(isProject ? name! : own, in: folder)
        history = History(start)
        baseline = start.text
        self.folder = folder
        self.preview = preview
        self.revision = revision + 1
        try preview.open(project(start.value))
        takeFileChanges()
        history = History(history.current)
        if let draft = file.draft(), draft.project.text != baseline {
            restore(draft)
        } else {
            keepDraft()
        }
    }

    var hasEdits: Bool { history.current.text != baseline }

    func project(_ json: JSON) throws -> Bipack.Project {
        Bipack.Project(try Document(json, folder: folder.path).filling([:]))
    }

    mutating func edit(_ changes: [Change], gesture: String?) throws {
        let edited = try history.current.value.applying(changes)
        guard edited != history.current.value else { return }
        try go(to: history.adding(history.current.rewritten(as: edited), gesture: gesture))
    }

    /// Each step of a drag is an edit of the version that the drag began with, so that dragging back loses nothing.
    mutating func edit(_ edit: Edit, gesture: String?) throws {
        let base = history.version(before: gesture)
        let edited = try edit.applied(to: base.value, isTemplate: true, folder: folder.path, media: preview.resources)
        lastEdited = edited.selection.first ?? []
        guard edited.project != history.current.value else { return }
        try go(to: history.adding(base.rewritten(as: edited.project), gesture: gesture))
    }

    mutating func go(to next: History<JSONText>) throws {
        try show(next)
        keepDraft()
    }

    mutating func save(overwrites: Bool) throws {
        if let copy = try file.save(history.current, overwrites: overwrites) {
            preview.pages.notify("What \(file.name) held before is kept as \(copy).")
        }
        baseline = history.current.text
        loadError = nil
        hasConflict = false
        keepDraft()
    }

    /// Loads what another program has written to the file, unless there are unsaved edits.
    mutating func followFile() {
        let before = baseline
        takeFileChanges()
        if baseline != before { keepDraft() }
    }

    private mutating func takeFileChanges() {
        do {
            guard let changedContents = try file.changedContents() else {
                loadError = nil
                hasConflict = false
                return
            }
            let text = try file.text(of: changedContents)
            loadError = nil
            guard !hasEdits || text.text == history.current.text else {
                hasConflict = true
                return
            }
            try take(changedContents)
        } catch {
            loadError = error.summary
        }
    }

    /// Goes to the file's version. The edits are then one undo away.
    mutating func revert() throws {
        try take(InputFile(folder.file(file.name)).readWhole())
        keepDraft()
    }

    private mutating func take(_ bytes: [UInt8]) throws {
        let text = try file.text(of: bytes)
        try within(file.name) { try show(history.adding(text)) }
        file.acknowledge(bytes)
        baseline = text.text
        loadError = nil
        hasConflict = false
    }

    private mutating func show(_ next: History<JSONText>) throws {
        try preview.show(project(next.current.value))
        history = next
        revision += 1
    }

    private mutating func restore(_ draft: ProjectFile.Draft) {
        do {
            try show(history.adding(draft.project))
            if draft.base != baseline {
                file = ProjectFile(file.name, in: folder)
                baseline = draft.base
                hasConflict = true
            }
            preview.pages.notify("Your unsaved edits are back. Undo goes to the version without them.")
        } catch {
            let copy = folder.unusedName(file.name, type: "bak")
            let isKept = (try? Array(draft.project.text.utf8).save(as: folder.file(copy))) != nil
            let place = isKept ? "as \(copy)" : "in \(Folder.hidden) until the next edit"
            preview.pages.notify("Your unsaved edits cannot be shown, and are kept \(place): \(error.summary)")
            if isKept { keepDraft() }
        }
    }

    private func keepDraft() {
        do {
            try file.keep(hasEdits ? ProjectFile.Draft(project: history.current, base: baseline) : nil)
        } catch {
            preview.warnings.add(nil, "unsaved edits will not outlast the studio: \(error.summary)")
        }
    }

    /// The canvas is written out, so that it stays when layers are reordered.
    private static func project(of media: String?, in folder: Folder, warnings: Warnings) throws -> JSON {
        var project: JSON = ["version": JSON(BipackProject.Project.formatVersion)]
        guard let media else { return .object(project.members! + [JSON.Member("layers", [])]) }
        guard media.fileExtension != "otio" else {
            let timeline = try Document(
                at: folder.file(media), resources: JobResources(warnings: warnings, root: folder.root))
            return timeline.json.movingFileNames(from: timeline.folder, to: folder.path)
        }
        let resources = JobResources(root: folder.root)
        var layer = try Document.layer(showing: folder.file(media), resources: resources)
        layer["src"] = JSON.string(media).escapingVariables
        if let picture = try resources.facts(of: folder.file(media)).picture {
            let rate = picture.frames.rate.perSecond
            project["width"] = JSON(picture.size.width)
            project["height"] = JSON(picture.size.height)
            project["fps"] = picture.kind == .video ? JSON(typed: rate.description) : nil
            layer["duration"] = picture.kind == .still ? JSON(5) : nil
        }
        project["layers"] = [layer]
        return project
    }
}
