import BipackCore

/// Text as spreadsheets save it, cut into rows and cells by one separator.
struct DelimitedText {
    struct Row {
        /// Where it begins in the file, from 1.
        let line: Int
        /// Without the empty ones at its end.
        let cells: [String]
        /// With them.
        let width: Int
    }

    /// Those that hold anything.
    private(set) var rows: [Row] = []
    /// The line of a quote that is never closed, and that has so taken in all the rest.
    private(set) var openQuote: Int?
    private let separator: UInt8
    private var rest: ArraySlice<UInt8>
    private var line = 1

    /// - Parameter bytes: UTF-8, with every line ended by a line feed.
    init(_ bytes: [UInt8], separator: UInt8) {
        self.separator = separator
        rest = bytes[...]
        while !rest.isEmpty {
            let firstLine = line
            var cells = [String]()
            repeat {
                cells.append(quotedCell() ?? plainCell())
            } while rest.popFirst() == self.separator
            line += 1
            guard let last = cells.lastIndex(where: { !$0.isEmpty }) else { continue }
            rows.append(Row(line: firstLine, cells: Array(cells[...last]), width: cells.count))
        }
    }

    private mutating func plainCell() -> String {
        let cell = rest.prefix { $0 != separator && $0 != .lineFeed }
        rest = rest[cell.endIndex...]
        return String(String(decoding: cell, as: UTF8.self).trimmed)
    }

    /// Nil unless quotes enclose the whole cell. In `"Big" Al` they are text.
    private mutating func quotedCell() -> String? {
        var after = rest.drop { $0 == .blank }
        guard after.popFirst() == .quote else { return nil }
        var cell: [UInt8] = []
        while true {
            guard let close = after.firstIndex(of: .quote) else {
                openQuote = line
                rest = []
                return ""
            }
            cell += after[..<close]
            after = after[(close + 1)...]
            guard after.first == .quote else { break }
            cell.append(after.removeFirst())
        }
        after = after.drop { $0 == .blank }
        guard after.isEmpty || after.first == separator || after.first == .lineFeed else { return nil }
        rest = after
        line = line + cell.count { $0 == .lineFeed }
        return String(String(decoding: cell, as: UTF8.self).trimmed)
    }
}

extension UInt8 {
    fileprivate static let lineFeed = UInt8(ascii: "\n")
    fileprivate static let blank = UInt8(ascii: " ")
    fileprivate static let quote = UInt8(ascii: "\"")
}
