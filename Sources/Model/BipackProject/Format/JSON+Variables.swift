import BipackCore

/// Fills `{{name}}` into the strings of a parsed project, once, so that no value can change its structure.
private struct VariableFiller {
    /// Under these keys a value stays text even if it reads as a number. Under any other, `007` is 7.
    private static let textKeys: Set = ["text", "src", "id", "font", "of", "under", "plate", "name"]
    /// Likewise, but not as the names of a shader's uniforms.
    private static let textKeysOutsideUniforms: Set = [
        "title", "artist", "comment", "date", "language", "layer", "d", "path",
    ]

    /// What a variable may hold where it stands for a switch. In a spreadsheet an `x` marks a yes, and a blank a no.
    private static let flags = ["yes": true, "1": true, "x": true, "no": false, "0": false, "": false]

    var values: [String: String] = [:]
    /// The variables whose default is text. They stay text in custom parameters, whose keys have no declared type.
    var textual = Set<String>()
    /// For each variable that comes from a spreadsheet: the folder that its value is relative to, where it is a whole
    /// file name.
    var folders: [String: String] = [:]
    var problems = Problems()

    mutating func filled(_ json: JSON, key: String, path: String) -> JSON {
        switch json {
        case .array(let elements):
            return .array(elements.enumerated().map { filled($1, key: key, path: "\(path)[\($0)]") })
        case .object(let members):
            let prefix = path.isEmpty ? "" : path + "."
            return .object(members.map { JSON.Member($0.key, filled($0.value, key: $0.key, path: prefix + $0.key)) })
        case .string(let text) where text.utf8.contains(UInt8(ascii: "{")):
            let result = filled(text, isShown: key == "text", path: path)
            let name = String(text.dropFirst(2).dropLast(2).trimmed)
            let isWhole = text.hasPrefix("{{") && text.hasSuffix("}}") && values[name] != nil
            if isWhole, let folder = folders[name], Self.isFile(result, key: key, path: path) {
                return .string(result.resolved(in: folder))
            }
            let isText = path.contains(".parameters.") ? textual.contains(name) : Self.isText(key: key, path: path)
            guard isWhole, !isText else { return .string(result) }
            if let flag = Self.flag(result, key: key, path: path) { return .bool(flag) }
            return (folders[name] == nil ? nil : Self.withDecimalComma(result)) ?? Self.typed(result)
        default:
            return json
        }
    }

    private mutating func filled(_ text: String, isShown: Bool, path: String) -> String {
        let pieces = problems.attempt(within: path) { try TextTemplate(text) }
        guard !isShown else { return pieces?.filledKeepingDirection { value(of: $0, path: path) } ?? "" }
        return pieces?.filled { value(of: $0, path: path) } ?? ""
    }

    mutating func value(of name: String, path: String?) -> String {
        if values[name] == nil {
            let names = values.keys.sorted()
            let others = names.isEmpty ? "" : ", or use one of " + names.prefix(20).joined(separator: ", ")
            let advice = name.nearest(in: names).map { "did you mean \"\($0)\"?" } ?? "declare it in variables" + others
            problems.add(.invalid(path, "\"\(name)\" is not a variable", advice: advice))
        }
        return values[name] ?? ""
    }

    private static func isText(key: String, path: String) -> Bool {
        textKeys.contains(key) || (textKeysOutsideUniforms.contains(key) && !path.contains(".uniforms."))
    }

    private static func flag(_ text: String, key: String, path: String) -> Bool? {
        guard let flag = flags[text.trimmed.lowercased()], !path.contains(".uniforms."), !path.contains(".parameters.")
        else { return nil }
        return Layer.Kind.switchNames.contains(key) ? flag : nil
    }

    private static func isFile(_ text: String, key: String, path: String) -> Bool {
        guard !path.contains(".uniforms.") else { return typed(text).string != nil && Color(text: text) == nil }
        return key == "src" || key == "plate" || (key == "font" && text.isFontFile)
    }

    /// `0,5`, as much of the world's spreadsheets save it. `1,250` could be either of two numbers, and is neither.
    private static func withDecimalComma(_ text: String) -> JSON? {
        let parts = text.split(separator: ",", omittingEmptySubsequences: false)
        guard parts.count == 2, let whole = Int(parts[0]), whole == 0 || parts[1].count != 3 else { return nil }
        let number = typed(parts.joined(separator: "."))
        return number.string == nil ? number : nil
    }

    private static func typed(_ text: String) -> JSON {
        let word = String(text.trimmed)
        if let flag = ["true": true, "false": false][word.lowercased()] { return .bool(flag) }
        if case .number(let digits)? = try? JSON(parsing: word) { return .number(digits) }
        return Rational(decimal: word[...]).map { JSON($0.double) } ?? .string(text)
    }
}

extension JSON {
    /// The project with its variables filled in, and without their declaration.
    ///
    /// - Parameters:
    ///   - given: Values in place of the declared defaults.
    ///   - folders: For each variable that comes from a spreadsheet, the folder that its value is relative to, where it
    ///     is a whole file name.
    package func fillingVariables(_ given: [String: String], folders: [String: String] = [:]) throws -> JSON {
        var filler = VariableFiller(folders: folders)
        var project = self
        project["variables"] = nil
        if let declared = self["variables"], declared.members == nil {
            throw Problem.invalid(
                "variables", "\(declared.excerpt) is not valid", advice: "allowed: names and values in { }")
        }
        for member in self["variables"]?.members ?? [] {
            guard member.value.members == nil, member.value.elements == nil, member.value != .null else {
                throw Problem.invalid(
                    "variables.\(member.key)", "is not valid", advice: "allowed: text, a number, true, false")
            }
            if member.value.string != nil {
                filler.textual.insert(member.key)
            }
            filler.values[member.key] = given[member.key] ?? member.value.string ?? member.value.description
        }
        for name in given.keys.sorted() {
            _ = filler.value(of: name, path: nil)
        }
        project = filler.filled(project, key: "", path: "")
        try filler.problems.throwIfAny()
        return project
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
