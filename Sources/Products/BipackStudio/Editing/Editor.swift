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
    /// The revision at which the project was opened, or a file that it names was last found changed.
    private(set) var filesRevision: Int
    /// The text as it was last loaded or saved. Any other text has unsaved edits.
    private var baseline: String
    /// Of the version that the last gesture began with.
    private var timelineBeforeGesture: Timeline?
    private let folder: Folder
    private let preview: Preview

    /// Opens a project, or starts one from a timeline or around a media file, or else an empty one.
    ///
    /// - Parameter isNew: Whether an empty project that has unsaved edits is left alone, and another begun.
    init(opening name: String?, in folder: Folder, on preview: Preview, revision: Int = 0, isNew: Bool = false) throws {
        let isProject = try name.map { try $0.fileExtension != "otio" && Document.isProject(folder.file($0)) } ?? false
        if let name, isProject, !name.folder.isEmpty {
            throw Problem.invalid(name, "is in another folder", advice: "start a studio for it there")
        }
        let blank = try FirstProject.json(of: isProject ? nil : name, in: folder, warnings: preview.warnings)
        let unsaved = isProject ? ProjectFile(name!, in: folder).baseOfUnsavedProject : nil
        let start = try JSONText(unsaved ?? blank.formatted() + "\n")
        // An unsaved project of another clip with the same stem has its name already.
        let own = folder.unusedName(name?.stem ?? "project", type: "json") {
            ProjectFile($0, in: folder).draft().map { isNew || $0.base != start.text } ?? false
        }
        file = ProjectFile(isProject ? name! : own, in: folder)
        history = History(start)
        baseline = start.text
        self.folder = folder
        self.preview = preview
        self.revision = revision + 1
        filesRevision = revision + 1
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

    var currentProject: Bipack.Project { get throws { try project(history.current.value) } }

    var timeline: Timeline {
        get throws {
            guard let timeline = preview.timeline else { throw Problem.invalid(nil, "no project is open") }
            return timeline
        }
    }

    private func project(_ json: JSON) throws -> Bipack.Project {
        Bipack.Project(try Document(json, folder: folder.path).filling([:]))
    }

    /// What a request's `operations` or `changes` would make of the project. Nothing is changed.
    func trial(_ body: JSON) throws -> Bipack.Project {
        guard body["operations"] != nil else {
            return try project(history.current.value.applying(JSONChange.list(in: body)))
        }
        return try project(operations(in: body, on: history.current.value, timeline: timeline).project)
    }

    func copies(of layers: [JSONPath]) throws -> [JSON] {
        try Edit.copies(
            of: layers.map(\.locator), in: history.current.value, folder: folder.path, media: preview.resources)
    }

    /// Makes a request's `operations` or `changes`, as one step of undo or as the next step of its `gesture`.
    ///
    /// - Returns: The layers to select, or nil to leave the selection alone.
    mutating func edit(as body: JSON) throws -> [JSONPath]? {
        guard try body.required("revision", .whole(0...1 << 50)) == revision else {
            throw HTTPError(status: 409, reason: "The project changed meanwhile, so that edit was not made.")
        }
        let gesture = body["gesture"]?.string
        if !history.continues(gesture) { timelineBeforeGesture = try timeline }
        guard body["operations"] == nil else { return try apply(operationsIn: body, gesture: gesture) }
        try apply(JSONChange.list(in: body), gesture: gesture)
        return nil
    }

    private mutating func apply(_ changes: [JSONChange], gesture: String?) throws {
        let edited = try history.current.value.applying(changes)
        guard edited != history.current.value else { return }
        try add(history.current.rewritten(as: edited), gesture: gesture)
    }

    /// Each step of a drag is an edit of the version that the drag began with, so that dragging back loses nothing.
    private mutating func apply(operationsIn body: JSON, gesture: String?) throws -> [JSONPath]? {
        let base = history.before(gesture).current
        let operations = try operations(in: body, on: base.value, timeline: timelineBeforeGesture ?? timeline)
        guard operations.project != history.current.value else { return operations.selection }
        // A layer keeps its comments if it moves unchanged, so the move into a new main track is written by itself.
        let moved = try operations.withMainTrack.map(base.rewritten) ?? base
        try add(moved.rewritten(as: operations.project), gesture: gesture)
        return operations.selection
    }

    /// A drag that comes back to where it began leaves no step of undo.
    private mutating func add(_ version: JSONText, gesture: String?) throws {
        let earlier = history.before(gesture)
        try go(to: version.value == earlier.current.value ? earlier : history.adding(version, gesture: gesture))
    }

    /// The draft is written before the page gets a frame of the version, so all that the page has shown outlasts a crash.
    mutating func go(to next: History<JSONText>) throws {
        let draft = draft(of: next.current)
        try show(next) { [file, preview] in file.keep(draft, warnings: preview.warnings) }
    }

    /// Looks at the project's files afresh. What was made of the old ones is then of an older revision.
    mutating func reopenFiles() throws {
        try preview.open(currentProject, keepsPlace: true)
        revision += 1
        filesRevision = revision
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

    private func operations(in body: JSON, on project: JSON, timeline: Timeline) throws -> Operations {
        var operations = Operations(on: project, timeline: timeline, folder: folder, resources: preview.resources)
        try operations.apply(listedIn: body)
        return operations
    }

    private mutating func show(_ next: History<JSONText>, willShow: @escaping @Sendable () -> Void = {}) throws {
        try preview.show(project(next.current.value), willShow: willShow)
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

    private func draft(of version: JSONText) -> ProjectFile.Draft? {
        version.text == baseline ? nil : ProjectFile.Draft(project: version, base: baseline)
    }

    private func keepDraft() { file.keep(draft(of: history.current), warnings: preview.warnings) }
}
