import BipackCore
import BipackProject

extension Edit {
    /// An operation as the page asks for it: its `name`, the `layer` by its places, and a `time` or a `place`.
    init(request: JSON) throws {
        let places = try request["layer"]?.elements?.map {
            try ValueFormat.whole(0...Limits.layers).value(of: $0, named: "layer")
        }
        let layer = LayerLocator.places(places ?? [])
        let time = request["time"] ?? .null
        let ripples = request["ripples"]?.flag == true
        switch try request.required("name", .choice(["split", "trimStart", "trimEnd", "move", "delete", "duplicate"])) {
        case "split": self = .split(layer, at: time)
        case "trimStart": self = .trimStart(layer, to: time, ripples: ripples)
        case "trimEnd": self = .trimEnd(layer, to: time, ripples: ripples)
        case "move":
            self = .move(
                layer, parent: nil, place: try request.value("place", .whole(0...Limits.layers)), start: request["time"]
            )
        case "delete": self = .delete(layer, ripples: ripples)
        default: self = .duplicate(layer)
        }
    }
}
