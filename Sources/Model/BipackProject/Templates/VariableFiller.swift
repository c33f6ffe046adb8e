import BipackCore

/// Where in its file each layer of a filled project was written, for the lists that `each` and `if` have changed.
package struct LayerPaths: Sendable {
    /// By the path of the list.
    var lists: [String: [String]] = [:]

    package init() {}

    package var isEmpty: Bool { lists.isEmpty }
}

/// Fills `{{name}}` into the strings of a parsed project, once, so that no value can change its structure. It also
/// repeats and leaves out layers, as their `each` and `if` say.
struct VariableFiller {
    /// About what one value takes in a file.
    private static let bytesOfValue = 16

    private(set) var problems = Problems()
    private(set) var layerPaths = LayerPaths()
    private var scope: VariableScope
    private var ids = RepeatedIDs()
    /// What variables and copies have added to the project.
    private var addedBytes = 0

    init(scope: VariableScope) {
        self.scope = scope
    }

    /// It throws only when the project grows past the limit.
    mutating func filled(_ json: JSON, key: String, path: String) throws -> JSON {
        try grow(by: ids.isInCopy ? Self.bytesOfValue + (json.string?.utf8.count ?? 0) : 0, at: path)
        switch json {
        case .array(let layers) where key == "layers" && !path.contains(".parameters."):
            return try filled(layers: layers, path: path)
        case .array(let elements):
            return .array(try elements.enumerated().map { try filled($1, key: key, path: "\(path)[\($0)]") })
        case .object(let members):
            let prefix = path.isEmpty ? "" : path + "."
            return .object(
                try members.map { JSON.Member($0.key, try filled($0.value, key: $0.key, path: prefix + $0.key)) })
        case .string(let written):
            let text = ids.isInCopy && !path.contains(".parameters.") ? ids.renamed(in: written, key: key) : written
            guard text.utf8.contains(UInt8(ascii: "{")) else { return .string(text) }
            let result =
                problems.attempt(within: path) { [scope] in try scope.filled(text, key: key, path: path) } ?? ""
            try grow(by: (result.string ?? result.description).utf8.count, at: path)
            return result
        default:
            return json
        }
    }

    private mutating func filled(layers: [JSON], path: String) throws -> JSON {
        var kept: [JSON] = []
        var paths: [String] = []
        for (index, layer) in layers.enumerated() {
            let own = "\(path)[\(index)]"
            let repetition = problems.attempt(within: own + ".each") { [scope] in try LayerCopies(of: layer, in: scope)
            }
            for (number, scope) in (repetition?.scopes ?? AnySequence([])).enumerated() {
                let copy = layer["each"] == nil ? nil : number
                let path = own + (copy.map { "#\($0)" } ?? "")
                guard let filled = try filled(layer: layer, copy: copy, in: scope, path: path) else { continue }
                kept.append(filled)
                paths.append(path)
            }
        }
        if layers.contains(where: { $0["each"] != nil || $0["if"] != nil }) { layerPaths.lists[path] = paths }
        return .array(kept)
    }

    /// Nil if its `if` leaves it out.
    private mutating func filled(layer: JSON, copy: Int?, in inner: VariableScope, path: String) throws -> JSON? {
        guard problems.attempt(within: path + ".if", { try inner.holds(layer["if"]) }) == true else { return nil }
        let outer = (scope, ids)
        defer { (scope, ids) = outer }
        scope = inner
        var plain = layer
        plain["if"] = nil
        if let copy {
            plain["each"] = nil
            plain["as"] = nil
            ids.enter(copy: copy, of: plain)
        }
        return try filled(plain, key: "", path: path)
    }

    private mutating func grow(by bytes: Int, at path: String) throws {
        addedBytes += bytes
        guard addedBytes > Limits.textFileBytes else { return }
        throw Problem.invalid(
            path, "with its data filled in, the project is past the limit of \(Limits.textFileBytes >> 20) MB")
    }
}

extension VariableScope {
    fileprivate func filled(_ text: String, key: String, path: String) throws -> JSON {
        let template = try TextTemplate(text)
        if let name = template.soleName,
            let whole = VariableSlot(key: key, path: path).filled(with: try value(named: name))
        {
            return whole
        }
        var problems = Problems()
        let value = { (name: String) in problems.attempt { try self.text(of: name) } ?? "" }
        let result = key == "text" ? template.filledKeepingDirection(with: value) : template.filled(with: value)
        try problems.throwIfAny()
        return .string(result)
    }
}

extension JSON {
    /// The project with its variables filled in, and without their declaration.
    ///
    /// - Parameters:
    ///   - given: Values in place of the declared defaults.
    ///   - folders: For each variable that comes from a file of data, the folder that its value is relative to, where
    ///     it is a whole file name.
    package func fillingVariables(_ given: [String: JSON], folders: [String: String] = [:]) throws
        -> (project: JSON, layerPaths: LayerPaths)
    {
        let scope = try VariableScope(declared: self["variables"], given: given, folders: folders)
        try LayerCopies.checkCount(in: self, scope: scope)
        var project = self
        project["variables"] = nil
        var filler = VariableFiller(scope: scope)
        project = try filler.filled(project, key: "", path: "")
        try filler.problems.throwIfAny()
        return (project, filler.layerPaths)
    }

    /// With every `{{` escaped, so that filling in variables gives the original.
    package var escapingVariables: JSON {
        switch self {
        case .array(let elements): .array(elements.map(\.escapingVariables))
        case .object(let members): .object(members.map { Member($0.key, $0.value.escapingVariables) })
        case .string(let text):
            .string(String(decoding: Array(text.utf8).replacing("{{".utf8, with: "{{{{".utf8), as: UTF8.self))
        default: self
        }
    }
}

extension String {
    /// A layer's path without the numbers of the copies that `each` has made: where it is written in the file.
    package var withoutCopyNumbers: String {
        guard utf8.contains(UInt8(ascii: "#")) else { return self }
        let parts = split(separator: "]#", omittingEmptySubsequences: false)
        return ([parts[0]] + parts.dropFirst().map { $0.drop(while: \.isNumber) }).joined(separator: "]")
    }
}
