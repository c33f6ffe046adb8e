import BipackCore
import BipackEngine
import BipackProject

/// Turns what the page asks for into the library's edits. `Page/core/types.js` lists the operations and their keys.
///
/// A layer is named by its path, and a time by its frame. The clips of a sequence ripple, and no others do.
struct Operations {
    /// The project so far.
    private(set) var project: JSON
    /// The project as it was just after its main track became a sequence. Nil if that has not happened.
    private(set) var withMainTrack: JSON?
    /// The layers to select afterwards. Nil leaves the selection alone.
    var selection: [JSONPath]?
    /// Of the project before any of the operations.
    let timeline: Timeline
    let folder: Folder
    let resources: JobResources
    /// Whether the clip that was the main track by itself now lies in a sequence.
    private var hasMovedLowestClip = false

    init(on project: JSON, timeline: Timeline, folder: Folder, resources: JobResources) {
        self.project = project
        self.timeline = timeline
        self.folder = folder
        self.resources = resources
    }

    /// Those of a request, in order.
    mutating func apply(listedIn body: JSON) throws {
        for request in try body.list("operations") {
            let name = try request.required("name", .choice(Self.byName.keys.sorted()))
            try Self.byName[name]?(&self, request)
        }
    }

    private static let byName: [String: @Sendable (inout Operations, JSON) throws -> Void] = [
        "addFile": { try $0.addFile($1) }, "addLayers": { try $0.addLayers($1) },
        "split": { try $0.split($1) }, "trimStart": { try $0.trimStart($1) }, "trimEnd": { try $0.trimEnd($1) },
        "roll": { try $0.roll($1) }, "slip": { try $0.slip($1) }, "shift": { try $0.shift($1) },
        "move": { try $0.move($1) }, "delete": { try $0.delete($1) }, "removeRanges": { try $0.removeRanges($1) },
        "duplicate": { try $0.duplicate($1) }, "group": { try $0.group($1) }, "ungroup": { try $0.ungroup($1) },
        "set": { try $0.set($1) }, "insert": { try $0.insert($1) }, "reorder": { try $0.reorder($1) },
        "addKeyframe": { try $0.addKeyframe($1) }, "moveKeyframes": { try $0.moveKeyframes($1) },
        "easeKeyframes": { try $0.easeKeyframes($1) }, "removeKeyframes": { try $0.removeKeyframes($1) },
        "fitToCanvas": { try $0.fitToCanvas($1) }, "correct": { try $0.correct($1) },
    ]

    /// - Returns: The layers that the edit would have selected.
    @discardableResult
    mutating func apply(_ edit: Edit) throws -> [JSONPath] {
        let outcome = try edit.applied(
            to: project, isTemplate: true, folder: folder.path, media: resources, prepared: timeline.media)
        project = outcome.project
        return outcome.selection.map(JSONPath.init(places:))
    }

    mutating func apply(_ edit: KeyEdit) throws {
        let edited = try edit.applied(to: project, timeline: timeline)
        if edited != project, let timed = edit.timelineEdit(givingKeyOf: edited, timeline: timeline) {
            try apply(timed)
        } else {
            project = edited
        }
    }

    mutating func update(_ change: (inout JSON) -> Void) { change(&project) }

    /// Makes sure that the project has a sequence as its main track, and returns that.
    @discardableResult
    mutating func mainSequence() throws -> JSONPath {
        if let track = MainTrack(of: project), track.isSequence { return JSONPath(places: [track.place]) }
        hasMovedLowestClip = MainTrack(of: project) != nil
        project = try MainTrack.made(in: project)
        withMainTrack = project
        return JSONPath(places: [0])
    }

    /// Where a layer that the page has named is now. Making a main track moves one, or all.
    func current(_ layer: JSONPath) -> JSONPath {
        var places = layer.layerPlaces
        guard withMainTrack != nil, let first = places.first else { return layer.layer }
        places.replaceSubrange(0...0, with: !hasMovedLowestClip ? [first + 1] : first == 0 ? [0, 0] : [first])
        return JSONPath(places: places)
    }

    /// The same, for an edit after which a clip of the main track must close up with its neighbours.
    mutating func onTrack(_ layers: [JSONPath]) throws -> [JSONPath] {
        if MainTrack(of: project)?.isSequence == false, layers.contains(JSONPath(places: [0])) { try mainSequence() }
        return layers.map(current)
    }

    /// A main track that has just been made is not in the timeline yet.
    func isInSequence(_ layer: JSONPath) -> Bool {
        let parent = JSONPath(places: layer.layerPlaces.dropLast())
        return timeline.overview.isInSequence(layer) || project[at: parent]?["type"] == "sequence"
    }
}

extension JSONPath {
    var locator: LayerLocator { .places(layerPlaces) }
}
