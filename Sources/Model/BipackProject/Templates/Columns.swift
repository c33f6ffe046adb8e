import BipackCore

/// Matches the columns of a spreadsheet, or the keys of an object, with the variables of a project.
package struct Columns {
    /// The names that there is a column for.
    package private(set) var found = Set<String>()
    /// The columns that are no variable's.
    package private(set) var others = Set<String>()
    private let names: [String]

    init(names: [String]) {
        self.names = names
    }

    /// - Parameter word: What the file's kind calls a column.
    func noneFound(called word: String) -> Problem {
        .invalid(
            nil, "has no \(word) that is named as a variable",
            advice: names.isEmpty ? "declare variables in the project" : "allowed: " + names.joined(separator: ", "))
    }

    /// `First name`, `first_name` and `firstName` are one, unless the project tells them apart.
    func name(of column: String) -> String? {
        guard !names.contains(column) else { return column }
        let plain = { (text: String) in text.lowercased().filter(\.isLetterOrNumber) }
        let wanted = plain(column)
        return names.first { plain($0) == wanted && !wanted.isEmpty }
    }

    mutating func match(_ columns: [String]) throws -> [String?] {
        let matched = columns.map(name)
        for (index, name) in matched.enumerated() {
            guard let name else {
                others.insert(columns[index])
                continue
            }
            guard !matched[..<index].contains(name) else {
                throw Problem.invalid(nil, "has two columns for \"\(name)\"")
            }
            found.insert(name)
        }
        return matched
    }

    /// Of an object, under the names. A null gives none.
    mutating func values(of members: [JSON.Member]) throws -> [String: JSON] {
        var values: [String: JSON] = [:]
        for case (let name?, let member) in zip(try match(members.map(\.key)), members) where member.value != .null {
            values[name] = member.value
        }
        return values
    }
}
