import BipackCore
import BipackProject

/// The operations on a layer's keys, or the project's.
extension Operations {
    mutating func set(_ request: JSON) throws {
        try apply(.set(JSONPath(request["path"]), request["value"], frame: request.frame()))
    }

    mutating func insert(_ request: JSON) throws {
        let place = try request.value("place", .whole(0...Limits.captionWords))
        try apply(.insert(request["value"] ?? .null, into: JSONPath(request["path"]), place: place))
    }

    mutating func reorder(_ request: JSON) throws {
        try apply(.reorder(JSONPath(request["path"]), to: request.required("place", .whole(0...Limits.captionWords))))
    }

    mutating func addKeyframe(_ request: JSON) throws {
        try apply(.addKeyframe(JSONPath(request["path"]), request["value"] ?? .null, frame: request.frame()))
    }

    /// Those at a layer's end may stay there, although none can be put there.
    mutating func moveKeyframes(_ request: JSON) throws {
        let frame = try request.frame("to")
        guard try frame != request.frame() else { return }
        try changeKeyframes(.move(to: frame), request)
    }

    mutating func easeKeyframes(_ request: JSON) throws { try changeKeyframes(.ease(request["easing"]), request) }
    mutating func removeKeyframes(_ request: JSON) throws { try changeKeyframes(.remove, request) }

    mutating func fitToCanvas(_ request: JSON) throws {
        try apply(.fitToCanvas(request.layers.map(\.locator), request.required("mode", ValueFormat<CanvasFit>.cases)))
    }

    mutating func correct(_ request: JSON) throws {
        guard let word = request["word"]?.string, let text = request["text"]?.string else {
            throw Problem.invalid("correct", "needs a word and a text")
        }
        for layer in try request.layers {
            try apply(.correct(in: layer, word: word, time: request["time"] ?? .null, text: text))
        }
    }

    private mutating func changeKeyframes(_ change: KeyEdit.KeyframeChange, _ request: JSON) throws {
        try apply(.changeKeyframes(under: JSONPath(request["path"]), frame: request.frame(), change))
    }
}
