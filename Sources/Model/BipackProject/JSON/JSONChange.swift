import BipackCore

/// One change of a project's JSON, which knows nothing of what the keys mean.
package struct JSONChange: Sendable {
    package enum Action: Sendable {
        case set(JSON)
        case remove
        /// Into a list, before the place that the path ends in.
        case insert(JSON)
        /// To another place of the same list.
        case move(to: Int)
    }

    private let path: JSONPath
    private let action: Action

    package init(_ action: Action, at path: JSONPath) {
        self.path = path
        self.action = action
    }

    package func applied(to json: JSON) throws -> JSON {
        if path.steps.isEmpty, case .set(let whole) = action { return whole }
        return try applied(to: json, at: path.steps[...])
    }

    private func applied(to json: JSON, at steps: ArraySlice<JSONPath.Step>) throws -> JSON {
        let rest = steps.dropFirst()
        if let place = steps.first?.place, let elements = json.elements {
            return .array(try applied(to: elements, place: place, rest: rest))
        }
        guard let key = steps.first?.key, json.members != nil else { throw path.unknownPlace }
        if let next = rest.first {
            return json.setting(key, try applied(to: json[key] ?? (next.key == nil ? [] : [:]), at: rest))
        }
        switch action {
        case .set(let value): return json.setting(key, value)
        case .remove: return json.setting(key, nil)
        case .insert, .move: throw path.unknownPlace
        }
    }

    private func applied(to list: [JSON], place: Int, rest: ArraySlice<JSONPath.Step>) throws -> [JSON] {
        var list = list
        if rest.isEmpty, case .insert(let value) = action, (0...list.count).contains(place) {
            list.insert(value, at: place)
            return list
        }
        guard list.indices.contains(place) else { throw path.unknownPlace }
        switch action {
        case _ where !rest.isEmpty: list[place] = try applied(to: list[place], at: rest)
        case .set(let value): list[place] = value
        case .remove: list.remove(at: place)
        case .move(let to) where list.indices.contains(to): list.insert(list.remove(at: place), at: to)
        default: throw path.unknownPlace
        }
        return list
    }
}

extension JSON {
    package func applying(_ changes: [JSONChange]) throws -> JSON {
        try changes.reduce(self) { try $1.applied(to: $0) }
    }

    /// With a value at a path, or without it for nil.
    package func setting(_ value: JSON?, at path: JSONPath) throws -> JSON {
        try JSONChange(value.map { .set($0) } ?? .remove, at: path).applied(to: self)
    }
}
