import BipackCore

/// Reads the rows of a batch: a spreadsheet's text, or JSON Lines.
package struct RowsFile {
    package struct Row: Sendable {
        package let line: Int
        /// Under the names that were asked for. An empty cell has none.
        package let values: Result<[String: JSON], Problem>
    }

    /// A header is looked for this far down, under titles and notes.
    private static let mostRowsAboveHeader = 50
    private static let totalLabels: Set = ["total", "totals", "grandtotal", "sum"]

    package private(set) var rows: [Row] = []
    package private(set) var columns: Columns

    /// - Parameter names: What its columns are matched to. Others are ignored.
    package init(named name: String, bytes: [UInt8], names: [String], warnings: Warnings) throws {
        guard !bytes.starts(with: "PK\u{3}\u{4}".utf8), !bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) else {
            throw Problem.invalid(name, "is a workbook", advice: "save it as CSV")
        }
        columns = Columns(names: names)
        let decoded = DecodedText(bytes)
        let lines = Self.withoutCodeFence(decoded.text.lines)
        let written = lines.indices.filter { index in
            let line = lines[index].trimmed
            return !line.isEmpty && !line.hasPrefix("#") && !line.hasPrefix("//")
        }
        try within(name) {
            if written.first.map({ lines[$0].trimmed.first }) == "{" {
                rows = written.map { read(json: lines[$0], line: $0 + 1) }
            } else if decoded.isUnicode, decoded.text.trimmed.first == "[", (try? JSON(parsing: decoded.text)) != nil {
                throw Problem.invalid(
                    nil, "is one JSON list", advice: "put an object on each line, as jq -c '.[]' does")
            } else {
                let last = try read(table: Array(lines.joined(separator: "\n").utf8))
                if let label = last.first(where: { !$0.isEmpty }),
                    Self.totalLabels.contains(label.lowercased().filter(\.isLetter))
                {
                    warnings.add(
                        name, "its last row begins with \"\(label)\", and gets a video too",
                        advice: "delete it if it is a sum")
                }
            }
            guard !columns.found.isEmpty else { throw columns.noneFound(called: "column") }
            guard !rows.isEmpty else { throw Problem.invalid(nil, "has no rows under its header") }
        }
        decoded.warnUnlessUnicode(of: name, in: warnings, saveAs: "CSV UTF-8")
    }

    /// Rows that were copied from a Markdown text come between two lines of backticks, which become empty.
    private static func withoutCodeFence(_ lines: some Sequence<Substring>) -> [Substring] {
        var lines = Array(lines)
        let ends = [lines.firstIndex { !$0.trimmed.isEmpty }, lines.lastIndex { !$0.trimmed.isEmpty }].compactMap { $0 }
        guard ends.allSatisfy({ lines[$0].trimmed.hasPrefix("```") }) else { return lines }
        for end in ends {
            lines[end] = ""
        }
        return lines
    }

    /// The header is the row that names the most variables, under the separator that makes it so. Ties go to the
    /// separator that leaves no other separator inside those names, then to the one that more rows fit, then to the one
    /// that the header holds. Returns the last row's cells.
    private mutating func read(table bytes: [UInt8]) throws -> [String] {
        let separators = ",;\t".utf8
        let readings = separators.compactMap { separator -> (text: DelimitedText, header: Int, fit: [Int])? in
            let text = DelimitedText(bytes, separator: separator)
            let matches = text.rows.prefix(Self.mostRowsAboveHeader).map {
                Set($0.cells.compactMap(columns.name)).count
            }
            guard let most = matches.max(), most > 0, let header = matches.firstIndex(of: most) else { return nil }
            let unsplit = text.rows[header].cells.count {
                columns.name(of: $0) != nil && $0.utf8.contains(where: separators.contains)
            }
            let overlong = text.rows[header...].count { $0.cells.count > text.rows[header].width }
            return (text, header, [most, -unsplit, -overlong, text.rows[header].width])
        }
        guard let (text, header, _) = readings.max(by: { $0.fit.lexicographicallyPrecedes($1.fit) }) else {
            throw columns.noneFound(called: "column")
        }
        if let line = text.openQuote {
            throw Problem.invalid("line \(line)", "a quote is never closed")
        }
        let names = try columns.match(text.rows[header].cells)
        let width = text.rows[header].width
        rows = text.rows[(header + 1)...].map { row in
            guard row.cells.count <= width else {
                let cause = "has \(row.cells.count) cells, and the header has \(width)"
                return Row(
                    line: row.line,
                    values: .failure(.invalid(nil, cause, advice: "put quotes around a cell that holds the separator")))
            }
            let values = zip(names, row.cells).compactMap { name, cell in
                cell.isEmpty ? nil : name.map { ($0, JSON.string(cell)) }
            }
            return Row(line: row.line, values: .success(Dictionary(uniqueKeysWithValues: values)))
        }
        return text.rows.last?.cells ?? []
    }

    private mutating func read(json text: Substring, line: Int) -> Row {
        do {
            guard let members = try JSON(parsing: String(text)).members else {
                throw Problem.invalid(nil, "is not an object in { }")
            }
            return Row(line: line, values: .success(try columns.values(of: members)))
        } catch {
            var problem = Problems(error).all[0]
            problem.subjects.removeAll { $0.hasPrefix("line ") }
            return Row(line: line, values: .failure(problem))
        }
    }
}
