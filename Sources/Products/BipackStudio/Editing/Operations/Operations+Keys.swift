import BipackCore
import BipackProject

/// The operations on a layer's keys, or the project's.
extension Operations {
    /// What each way of framing a picture sets. A key with nil goes back to its default.
    private static let framings: [String: KeyValuePairs<String, JSON?>] = [
        "fit": ["fit": "contain", "backdrop": nil], "fill": ["fit": "cover", "backdrop": nil],
        "blur": ["fit": "contain", "backdrop": "blur"],
    ]
    private static let keysOfPlacing = ["size", "position", "scale", "rotation", "offset", "corners"]

    mutating func set(_ request: JSON) throws {
        try apply(routing: .set(JSONPath(request["path"]), request["value"], frame: request.frame()))
    }

    mutating func insert(_ request: JSON) throws {
        let place = try request.value("place", .whole(0...Limits.captionWords))
        try apply(.insert(request["value"] ?? .null, into: JSONPath(request["path"]), place: place))
    }

    mutating func reorder(_ request: JSON) throws {
        try apply(.reorder(JSONPath(request["path"]), to: request.required("place", .whole(0...Limits.captionWords))))
    }

    mutating func addKeyframe(_ request: JSON) throws {
        try apply(routing: .addKeyframe(JSONPath(request["path"]), request["value"] ?? .null, frame: request.frame()))
    }

    mutating func moveKeyframes(_ request: JSON) throws { try changeKeyframes(.move(to: request.frame("to")), request) }
    mutating func easeKeyframes(_ request: JSON) throws { try changeKeyframes(.ease(request["easing"]), request) }
    mutating func removeKeyframes(_ request: JSON) throws { try changeKeyframes(.remove, request) }

    /// Makes pictures fit the whole canvas, fill it, or fit it over a blurred copy.
    mutating func frame(_ request: JSON) throws {
        let keys = Self.framings[try request.required("mode", .choice(Self.framings.keys.sorted()))] ?? [:]
        for layer in try request.layers {
            for (key, value) in Self.keysOfPlacing.map({ ($0, nil) }) + keys.map({ ($0.key, $0.value) }) {
                try apply(.set(layer.appending(key), value, frame: 0))
            }
        }
    }

    /// Gives one `word` of some layers of captions another `text`. Its own text takes the correction away.
    mutating func correct(_ request: JSON) throws {
        let word = (request["word"] ?? .null).escapingVariables
        let text = (request["text"] ?? .null).escapingVariables
        let correction: JSON = ["time": request["time"] ?? .null, "word": word, "text": text]
        for path in try request.layers.map({ $0.appending("corrections") }) {
            let others = (project[at: path]?.elements ?? []).filter { $0.setting("text", text) != correction }
            try apply(.set(path, .array(others + (text == word ? [] : [correction])), frame: 0))
        }
    }

    private mutating func changeKeyframes(_ change: KeyEdit.KeyframeChange, _ request: JSON) throws {
        try apply(routing: .changeKeyframes(under: JSONPath(request["path"]), frame: request.frame(), change))
    }

    /// A key that decides when a layer ends, or what it plays, is set by the edit that keeps all else as it was.
    private mutating func apply(routing edit: KeyEdit) throws {
        let layer = edit.path.layer
        let edited = try edit.applied(to: project, timeline: timeline)
        guard let entry = try? entry(of: layer), entry.path == layer.description, edited != project else {
            return update { $0 = edited }
        }
        let name = edit.path.stepsInLayer.first?.key ?? ""
        let value = edited[at: layer.appending(name)]
        switch name {
        case "speed": try apply(.setSpeed(layer.locator, value))
        case "reverse": try apply(.setReversed(layer.locator, value?.flag == true))
        case "transition": try setTransition(value, into: layer)
        case "duration": try setDuration(value, of: layer, entry, or: edited)
        default: update { $0 = edited }
        }
    }

    /// Whole clips have nothing to spare around their cut, so they overlap, and the sequence gets shorter.
    private mutating func setTransition(_ transition: JSON?, into layer: JSONPath) throws {
        let use = transition?.setting("part", nil)
        guard (try? apply(.setTransition([layer.locator], use, ripples: false))) == nil else { return }
        try apply(.setTransition([layer.locator], use, ripples: true))
    }

    private mutating func setDuration(
        _ value: JSON?, of layer: JSONPath, _ entry: TimelineOverview.Entry, or edited: JSON
    )
        throws
    {
        guard let length = try? value.map({ try ValueFormat.time.value(of: $0, named: "duration") }) else {
            return update { $0 = edited }
        }
        let end = entry.span.lowerBound + length.seconds(at: timeline.rate)
        try apply(.trimEnd(layer.locator, to: end.timeJSON, ripples: isInSequence(layer)))
    }
}
