import BipackCore

/// The copies that a layer's `each` makes of it. A layer without one is its only copy.
struct LayerCopies {
    /// The variables of each.
    let scopes: AnySequence<VariableScope>

    init(of layer: JSON, in scope: VariableScope) throws {
        guard let each = layer["each"] else {
            scopes = AnySequence([scope])
            return
        }
        let list = try Self.list(each, in: scope)
        guard let entries = list.json == .null ? [] : list.json.elements else {
            throw Problem.invalid(
                nil, "\(each.excerpt) is \(list.json.excerpt), and no list", advice: "declare it in variables as [ ]")
        }
        guard let name = (layer["as"] ?? "item").string, !name.isEmpty, name != "index" else {
            throw Problem.invalid(nil, "its as is not valid", advice: #"allowed: a name in quotes, other than "index""#)
        }
        scopes = AnySequence(
            entries.enumerated().lazy.map { index, entry in
                scope.setting("index", to: VariableScope.Value(json: JSON(index), isText: false))
                    .setting(name, to: list.with(entry))
            })
    }

    /// Refuses too many layers before any is made. Those that an `if` leaves out count too.
    static func checkCount(in project: JSON, scope: VariableScope) throws {
        var count = 0
        func add(layersOf parent: JSON, in scope: VariableScope) throws {
            for layer in (parent["layers"]?.elements ?? []) + (parent["defaults"]?["layers"]?.elements ?? []) {
                for inner in (try? LayerCopies(of: layer, in: scope).scopes) ?? AnySequence([]) {
                    count += 1
                    guard count <= Limits.layers else {
                        throw Problem.invalid("layers", "is past the limit of \(Limits.layers) layers")
                    }
                    if (try? inner.holds(layer["if"])) == true { try add(layersOf: layer, in: inner) }
                }
            }
        }
        try add(layersOf: project, in: scope)
    }

    private static func list(_ each: JSON, in scope: VariableScope) throws -> VariableScope.Value {
        guard let text = each.string else { return VariableScope.Value(json: each, isText: false) }
        return try scope.value(named: TextTemplate(text).soleName ?? text)
    }
}

extension VariableScope {
    /// Whether a layer with this `if` stays. A key that an object lacks counts as empty.
    func holds(_ condition: JSON?) throws -> Bool {
        guard let text = condition?.string else { return condition?.countsAsTrue ?? true }
        let template = try TextTemplate(text)
        if let name = template.soleName { return try value(named: name, mayLack: true).json.countsAsTrue }
        guard !template.names.isEmpty || root(of: text) == nil else {
            throw Problem.invalid(nil, "\"\(text)\" is a text, and always true", advice: "write \"{{\(text)}}\"")
        }
        guard template.names.isEmpty || template.filled(with: { _ in "" }).trimmed.isEmpty else {
            throw Problem.invalid(
                nil, "\"\(text)\" is a text, and always true",
                advice: "it takes no expression, so give the answer as a variable")
        }
        return JSON.string(try template.filled { try self.text(of: $0, mayLack: true) }).countsAsTrue
    }
}

/// Keeps ids unique among the copies of a layer, and makes what names one inside a copy name that copy's.
struct RepeatedIDs {
    private static let keysOfIDs: Set = ["id", "layer", "of", "under"]

    /// Of the copies around the current place, from the outermost, as in `-2-0`.
    private var suffix = ""
    /// By the ids as they are written.
    private var suffixes: [String: String] = [:]

    var isInCopy: Bool { !suffix.isEmpty }

    mutating func enter(copy number: Int, of layer: JSON) {
        suffix += "-\(number)"
        add(idsOf: layer)
    }

    func renamed(in text: String, key: String) -> String {
        guard !Self.keysOfIDs.contains(key) else { return text + (suffixes[text] ?? "") }
        guard key == "start" || key == "end", let id = LayerReference(text)?.id else { return text }
        return id + (suffixes[id] ?? "") + text.dropFirst(id.count)
    }

    private mutating func add(idsOf layer: JSON) {
        layer["id"]?.string.map { suffixes[$0] = suffix }
        for inner in layer["layers"]?.elements ?? [] where inner["each"] == nil {
            add(idsOf: inner)
        }
    }
}
