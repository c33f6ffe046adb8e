import BipackCore

/// Reads the values of variables from a file that is one JSON object.
package struct DataFile {
    package let values: [String: JSON]

    /// - Parameter names: What its keys are matched to. Others are ignored.
    package init(named name: String, bytes: [UInt8], names: [String], warnings: Warnings) throws {
        var columns = Columns(names: names)
        let decoded = DecodedText(bytes)
        values = try within(name) {
            let json = try JSON(parsing: decoded.text)
            guard let members = json.members else {
                throw Problem.invalid(
                    nil, "is not an object in { }", advice: #"give each value its name, as in {"items": […]}"#)
            }
            let values = try columns.values(of: members)
            guard members.isEmpty || !columns.found.isEmpty else { throw columns.noneFound(called: "key") }
            return values
        }
        decoded.warnUnlessUnicode(of: name, in: warnings)
        let unset = names.filter { !columns.found.contains($0) }
        for key in columns.others.sorted().prefix(1000) {
            guard let meant = key.nearest(in: unset) else { continue }
            warnings.add(name, "\"\(key)\" is not a variable, and is left out", advice: "did you mean \"\(meant)\"?")
        }
    }
}
