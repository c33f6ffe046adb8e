import BipackCore
import BipackProject

extension JSONChange {
    /// The `changes` of a request. Each has a `path`, and `set`, `insert` or `moveTo`; with none of those it removes.
    static func list(in body: JSON) throws -> [JSONChange] {
        try body.list("changes").map { change in
            let path = try JSONPath(change["path"])
            guard !path.steps.isEmpty else { throw Problem.invalid("path", "is not a list of keys and places") }
            let place = try change.value("moveTo", .whole(0...Limits.layers))
            let action = change["set"].map(Action.set) ?? change["insert"].map(Action.insert) ?? place.map(Action.move)
            return JSONChange(action ?? .remove, at: path)
        }
    }
}
