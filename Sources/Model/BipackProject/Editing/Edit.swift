import BipackCore

/// Which layer an edit is about.
package enum LayerLocator: Hashable, Sendable, CustomStringConvertible {
    case id(String)
    /// Its place in each list of layers, from the project's inwards. Empty is the project.
    case places([Int])

    /// From a path such as `layers[2].layers[0]`.
    package init(path: String) { self = .places(JSONPath(parsing: path).layerPlaces) }

    package var description: String {
        switch self {
        case .id(let id): JSON.string(id).excerpt
        case .places(let places): JSONPath(places: places).description
        }
    }
}

/// One operation on a project's timeline. Its times are written as in a project, and are the project's.
package enum Edit: Hashable, Sendable {
    package struct Span: Hashable, Sendable {
        let start: JSON
        let end: JSON

        package init(from start: JSON, to end: JSON) {
            self.start = start
            self.end = end
        }
    }

    case split(LayerLocator, at: JSON)
    case trimStart(LayerLocator, to: JSON, ripples: Bool)
    case trimEnd(LayerLocator, to: JSON, ripples: Bool)
    case roll(LayerLocator, by: JSON)
    case slip(LayerLocator, by: JSON)
    case move(LayerLocator, parent: LayerLocator?, place: Int?, start: JSON?)
    case delete(LayerLocator, ripples: Bool)
    case remove([Span], within: LayerLocator)
    case duplicate(LayerLocator)
    case group([LayerLocator], id: String?)
    case ungroup(LayerLocator)
    case setTransition([LayerLocator], JSON?, ripples: Bool)
    /// It ripples only if the two layers have too little footage to spare around their cut.
    case fitTransition(LayerLocator, JSON?)
    case fitToCanvas([LayerLocator], CanvasFit)
    case setSpeed(LayerLocator, JSON?)
    case setReversed(LayerLocator, Bool)
    case insert([JSON], into: LayerLocator, place: Int?, start: JSON)
    /// Splits, moves, duplicates or deletes several layers at once. Their places are those from before any of it.
    case together([Edit])

    /// Why a removal of all that there is is refused.
    package static let nothingLeft = "nothing would be left"

    /// An edited project, and the layers that an editor would select afterwards.
    package struct Outcome: Sendable {
        package let project: JSON
        package let selection: [[Int]]
    }

    /// Copies of some layers that `insert` takes, in this project or another.
    package static func copies(of layers: [LayerLocator], in project: JSON, folder: String, media: any MediaInspector)
        throws -> [JSON]
    {
        let tree = try LayerTree(project, reader: TimingReader(isTemplate: true, folder: folder, media: media))
        return tree.standaloneCopies(of: try layers.map(tree.node))
    }

    /// It rewrites only the keys that must change, and throws if it cannot be done.
    ///
    /// - Parameters:
    ///   - isTemplate: Whether the project's variables have not been filled in. They stay as they are written.
    ///   - prepared: If it is of this same project, its timing is not worked out again.
    package func applied(
        to project: JSON, isTemplate: Bool = false, folder: String, media: any MediaInspector,
        prepared: KnownMedia? = nil
    ) throws -> Outcome {
        let reader = TimingReader(isTemplate: isTemplate, folder: folder, media: media, prepared: prepared)
        let tree = try LayerTree(project, reader: reader)
        let selection = try apply(to: tree)
        return Outcome(project: try tree.settled(), selection: selection.map(\.places))
    }

    private func apply(to tree: LayerTree) throws -> [LayerNode] {
        switch self {
        case .split(let layer, let time):
            return [try tree.split(tree.timedNode(layer), at: tree.instant(time))]
        case .trimStart(let layer, let time, let ripples):
            return [try tree.trimStart(of: tree.timedNode(layer), to: tree.instant(time), ripples: ripples)]
        case .trimEnd(let layer, let time, let ripples):
            return [try tree.trimEnd(of: tree.timedNode(layer), to: tree.instant(time), ripples: ripples)]
        case .roll(let layer, let shift):
            return [try tree.roll(tree.timedNode(layer), by: tree.wholeFrames(shift))]
        case .slip(let layer, let shift):
            return [try tree.slip(tree.timedNode(layer), by: tree.seconds(shift))]
        case .move(let layer, let parent, let place, let start):
            return [
                try tree.move(
                    tree.node(layer), into: parent.map(tree.container), at: place, start: start.map(tree.instant))
            ]
        case .delete(let layer, let ripples):
            try tree.delete(tree.node(layer), ripples: ripples)
            return []
        case .remove(let spans, let scope):
            try tree.remove(spans.map(tree.range), within: tree.container(scope))
            return []
        case .duplicate(let layer):
            return [try tree.duplicate(tree.node(layer))]
        case .group(let layers, let id):
            return [try tree.group(layers.map(tree.timedNode), id: id)]
        case .ungroup(let layer):
            return try tree.ungroup(tree.container(layer))
        case .setTransition(let layers, let transition, let ripples):
            return try tree.setTransition(transition, into: layers.map(tree.timedNode), ripples: ripples)
        case .fitTransition(let layer, let transition):
            return try tree.fitTransition(transition, into: tree.timedNode(layer))
        case .fitToCanvas(let layers, let fit):
            tree.fitToCanvas(try layers.map(tree.node), as: fit)
            return []
        case .setSpeed(let layer, let speed):
            return [try tree.setSpeed(of: tree.timedNode(layer), to: speed)]
        case .setReversed(let layer, let isReversed):
            return [try tree.setReversed(isReversed, of: tree.timedNode(layer))]
        case .insert(let layers, let parent, let place, let start):
            return try tree.insert(layers, into: tree.container(parent), at: place, start: tree.instant(start))
        case .together(let edits):
            return try edits.flatMap { try $0.apply(to: tree) }
        }
    }
}
