import BipackCore

/// The variables that can be named at one place of a project.
package struct VariableScope {
    struct Value {
        var json: JSON
        /// For a value from a file of data: the folder that it is relative to, where it is a whole file name.
        var folder: String?
        /// Whether it stays text in custom parameters, whose keys have no declared type.
        var isText: Bool

        /// A part of it.
        func with(_ part: JSON) -> Value { Value(json: part, folder: folder, isText: part.string != nil) }
    }

    private var values: [String: Value] = [:]

    /// - Parameters:
    ///   - declared: A project's `variables`.
    ///   - given: Values in place of the declared ones. A text in place of a list or an object is read as JSON.
    package init(declared: JSON?, given: [String: JSON], folders: [String: String] = [:]) throws {
        if let declared, declared.members == nil {
            throw Problem.invalid(
                "variables", "\(declared.excerpt) is not valid", advice: "allowed: names and values in { }")
        }
        for member in declared?.members ?? [] {
            let name = member.key
            guard member.value != .null else {
                throw Problem.invalid(
                    "variables.\(name)", "is not valid",
                    advice: "allowed: text, a number, true, false, a list, an object")
            }
            let json = try within(name) { try given[name]?.replacing(member.value) } ?? member.value
            values[name] = Value(json: json, folder: folders[name], isText: member.value.string != nil)
        }
        var problems = Problems()
        for name in given.keys.sorted() where values[name] == nil {
            problems.add(unknown(name))
        }
        try problems.throwIfAny()
    }

    func setting(_ name: String, to value: Value) -> VariableScope {
        var scope = self
        scope.values[name] = value
        return scope
    }

    /// `product.name` is a key of `product` and `items.0` an entry of `items`, unless that whole name is declared.
    ///
    /// - Parameter mayLack: Whether a key or an entry that is not there counts as empty.
    func value(named name: String, mayLack: Bool = false) throws -> Value {
        guard let root = root(of: name), var value = values[root] else { throw unknown(name) }
        for step in name.dropFirst(root.count).split(separator: ".").map(String.init) {
            let entry = Int(step).flatMap { $0 < 0 ? nil : value.json.elements?.dropFirst($0).first }
            guard let part = value.json[step] ?? entry ?? (mayLack ? .null : nil) else {
                let keys = value.json.members?.prefix(20).map(\.key) ?? []
                let advice = keys.isEmpty ? "it is \(value.json.excerpt)" : step.advice(choosingFrom: keys)
                throw Problem.invalid(nil, "\"\(name)\": the value has no \"\(step)\"", advice: advice)
                    .coded(.unknownVariable)
            }
            value = value.with(part)
        }
        return value
    }

    /// A value as it stands in a text. Null is empty.
    package func text(of name: String, mayLack: Bool = false) throws -> String {
        let json = try value(named: name, mayLack: mayLack).json
        guard json.isContainer else { return json == .null ? "" : json.string ?? json.description }
        let advice = json.members?.first.map { "name a key, as in {{\(name).\($0.key)}}" } ?? "use it with each"
        throw Problem.invalid(nil, "\"\(name)\" is \(json.excerpt), which cannot stand here", advice: advice)
    }

    /// The variable that a name is, or names a part of.
    package func root(of name: String) -> String? {
        guard values[name] == nil else { return name }
        return name.indices.reversed().lazy.filter { name[$0] == "." }.map { String(name[..<$0]) }
            .first { values[$0] != nil }
    }

    private func unknown(_ name: String) -> Problem {
        let names = values.keys.sorted()
        let others = names.isEmpty ? "" : ", or use one of " + names.prefix(20).joined(separator: ", ")
        let asPart = root(of: name).map { "give all of \($0), as JSON" }
        let advice =
            asPart ?? name.nearest(in: names).map { "did you mean \"\($0)\"?" } ?? "declare it in variables" + others
        return Problem.invalid(nil, "\"\(name)\" is not a variable", advice: advice).coded(.unknownVariable)
    }
}

extension JSON {
    var isContainer: Bool { members != nil || elements != nil }

    /// As the `if` of a layer.
    var countsAsTrue: Bool {
        guard !isContainer else { return members?.isEmpty == false || elements?.isEmpty == false }
        let word = (string ?? description).trimmed.lowercased()
        return self != .null && !["", "false", "no"].contains(word) && Rational(decimal: word) != 0
    }

    /// This value in place of a declared one. An object's keys are matched as columns are, and it keeps the declared
    /// keys that it lacks.
    fileprivate func replacing(_ declared: JSON) throws -> JSON {
        guard declared.isContainer else { return self }
        let value = string.flatMap { try? JSON(parsing: $0) } ?? self
        guard value.isContainer, (value.members == nil) == (declared.members == nil) else {
            let allowed = declared.members == nil ? "a list in [ ]" : "an object in { }"
            throw Problem.invalid(
                nil, "\(excerpt) is not valid", advice: "allowed: \(allowed), as the project declares"
            )
            .coded(.invalidValue)
        }
        guard let members = value.members, let defaults = declared.members else { return value }
        let columns = Columns(names: defaults.map(\.key))
        let named = members.map { Member(columns.name(of: $0.key) ?? $0.key, $0.value) }
        let given = Set(named.map(\.key))
        return .object(named + defaults.filter { !given.contains($0.key) })
    }
}
