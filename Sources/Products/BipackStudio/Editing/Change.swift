import BipackCore
import BipackProject

/// One change of a project's JSON, as the page sends it: a `path` of keys and places, and what happens there.
struct Change {
    private enum Action {
        case set(JSON)
        case remove
        /// Into a list, before the place that the path ends in.
        case insert(JSON)
        /// To another place of the same list.
        case move(to: Int)
    }

    private static let deepest = 3 * Limits.nesting

    private let path: [JSON]
    private let action: Action

    /// The `changes` of a request.
    static func list(in body: JSON) throws -> [Change] {
        guard let changes = body["changes"]?.elements else { throw Problem.invalid("changes", "is not a list") }
        return try changes.map(Change.init)
    }

    private init(_ json: JSON) throws {
        guard let path = json["path"]?.elements, (1...Self.deepest).contains(path.count) else {
            throw Problem.invalid("path", "is not a list of keys and places")
        }
        self.path = path
        let place = try json.value("moveTo", .whole(0...Limits.layers))
        action = json["set"].map(Action.set) ?? json["insert"].map(Action.insert) ?? place.map(Action.move) ?? .remove
    }

    func applied(to json: JSON) throws -> JSON { try applied(to: json, at: path[...]) }

    private func applied(to json: JSON, at path: ArraySlice<JSON>) throws -> JSON {
        let step = path[path.startIndex]
        let rest = path.dropFirst()
        if let place = step.double.flatMap(Int.init(exactly:)), let elements = json.elements {
            return .array(try applied(to: elements, place: place, rest: rest))
        }
        guard let key = step.string, json.members != nil else { throw badPath }
        var object = json
        if let next = rest.first {
            object[key] = try applied(to: json[key] ?? (next.string == nil ? [] : [:]), at: rest)
        } else if case .set(let value) = action {
            object[key] = value
        } else if case .remove = action {
            object[key] = nil
        } else {
            throw badPath
        }
        return object
    }

    private func applied(to list: [JSON], place: Int, rest: ArraySlice<JSON>) throws -> [JSON] {
        var list = list
        if rest.isEmpty, case .insert(let value) = action, (0...list.count).contains(place) {
            list.insert(value, at: place)
            return list
        }
        guard list.indices.contains(place) else { throw badPath }
        switch action {
        case _ where !rest.isEmpty: list[place] = try applied(to: list[place], at: rest)
        case .set(let value): list[place] = value
        case .remove: list.remove(at: place)
        case .move(let to) where to < list.count: list.insert(list.remove(at: place), at: to)
        default: throw badPath
        }
        return list
    }

    private var badPath: Problem { .invalid(JSON.array(path).excerpt, "is not a place in the project") }
}

extension JSON {
    func applying(_ changes: [Change]) throws -> JSON { try changes.reduce(self) { try $1.applied(to: $0) } }
}
