import BipackCore

/// One change of a layer's keys or the project's, as an editor's controls make it. Its frames are the project's.
///
/// A key that a layer takes from its group's `defaults` becomes its own first.
package enum KeyEdit: Hashable, Sendable {
    /// What is done to the keyframes that stand at one frame.
    package enum KeyframeChange: Hashable, Sendable {
        case move(to: Int)
        /// Nil is linear.
        case ease(JSON?)
        case remove
    }

    /// Nil leaves it to its default, or takes it out of its list. An animated value gets a keyframe at the frame.
    case set(JSONPath, JSON?, frame: Int)
    /// Makes a value animated, if it is not, and gives it a keyframe.
    case addKeyframe(JSONPath, JSON, frame: Int)
    /// Of every animation at the path or inside it, but for those of a group's layers.
    case changeKeyframes(under: JSONPath, frame: Int, KeyframeChange)
    /// Into the list at the path. Nil is its end.
    case insert(JSON, into: JSONPath, place: Int?)
    /// To another place of its list.
    case reorder(JSONPath, to: Int)
    /// Gives one word of a layer of captions another text. Its own text takes the correction away.
    case correct(in: JSONPath, word: String, time: JSON, text: String)

    package var path: JSONPath {
        switch self {
        case .set(let path, _, _), .addKeyframe(let path, _, _), .changeKeyframes(let path, _, _),
            .insert(_, let path, _), .reorder(let path, _):
            path
        case .correct(let layer, _, _, _):
            layer.appending("corrections")
        }
    }

    /// - Parameter timeline: Of this project, or of a version in which its layers have the same places and times.
    package func applied(to project: JSON, timeline: Timeline) throws -> JSON {
        var layer = try LayerKeys(at: path.layerPlaces, in: project, timeline: timeline)
        guard let name = path.stepsInLayer.first?.key else {
            guard case .changeKeyframes(_, let frame, let change) = self else { throw path.unknownPlace }
            try layer.changeKeyframes(under: path, frame: frame, change)
            return try project.setting(layer.keys, at: path.layer)
        }
        try apply(to: &layer)
        layer.dropKeys(overruledBy: path)
        layer.dropIfEmpty(name)
        return try project.setting(layer.keys, at: path.layer)
    }

    private func apply(to layer: inout LayerKeys) throws {
        switch self {
        case .set(_, let value, let frame):
            try layer.set(value, at: path, frame: frame)
        case .addKeyframe(_, let value, let frame):
            try layer.addKeyframe(value, at: path, frame: frame)
        case .changeKeyframes(_, let frame, let change):
            try layer.changeKeyframes(under: path, frame: frame, change)
        case .insert(let value, _, let place):
            let end = layer.value(at: path)?.elements?.count ?? 0
            try layer.change(.insert(value), at: path.appending(.place(place ?? end)))
        case .reorder(_, let place):
            try layer.change(.move(to: place), at: path)
        case .correct(_, let word, let time, let text):
            try layer.correct(word, at: time, to: text)
        }
    }
}
