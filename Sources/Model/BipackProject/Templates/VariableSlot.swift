import BipackCore

/// A string of a project that is nothing but `{{name}}`. Its value takes the type that its key needs.
struct VariableSlot {
    /// Under these keys a value stays text even if it reads as a number. Under any other, `007` is 7.
    private static let textKeys: Set = ["text", "src", "id", "font", "of", "under", "plate", "name", "follow"]
    /// Likewise, but not as the names of a shader's uniforms.
    private static let textKeysOutsideUniforms: Set = [
        "title", "artist", "comment", "date", "language", "layer", "d", "path",
    ]

    /// What a variable may hold where it stands for a switch. In a spreadsheet an `x` marks a yes, and a blank a no.
    private static let flags = ["yes": true, "1": true, "x": true, "no": false, "0": false, "": false]

    /// Under these, a value may be a list of objects. Elsewhere that could add layers, effects or spans.
    private static let dataKeys: Set = ["cues", "chapters"]

    let key: String
    let path: String

    /// Nil if it is a list or an object that cannot stand here.
    func filled(with value: VariableScope.Value) -> JSON? {
        guard !value.json.isContainer else {
            let isAllowed = Self.dataKeys.contains(key) || isParameter || (!isText && !value.json.holdsObject)
            return isAllowed ? value.json : nil
        }
        let text = value.json == .null ? "" : value.json.string ?? value.json.description
        if let folder = value.folder, isFile(text) { return .string(text.resolved(in: folder)) }
        guard !(isParameter ? value.isText : isText) else { return .string(text) }
        return flag(text).map(JSON.bool) ?? (value.folder == nil ? nil : Self.withDecimalComma(text))
            ?? Self.typed(text)
    }

    private var isParameter: Bool { path.contains(".parameters.") }
    private var isUniform: Bool { path.contains(".uniforms.") }
    private var isText: Bool {
        Self.textKeys.contains(key) || (Self.textKeysOutsideUniforms.contains(key) && !isUniform)
    }

    private func flag(_ text: String) -> Bool? {
        guard let flag = Self.flags[text.trimmed.lowercased()], !isUniform, !isParameter else { return nil }
        return Layer.Kind.switchNames.contains(key) ? flag : nil
    }

    func isFile(_ text: String) -> Bool {
        guard !text.isEmpty else { return false }
        guard !isUniform else { return Self.typed(text).string != nil && Color(text: text) == nil }
        return ["src", "plate", "follow"].contains(key) || (key == "font" && text.isFontFile)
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
    fileprivate var holdsObject: Bool { members != nil || elements?.contains(where: \.holdsObject) == true }
}
