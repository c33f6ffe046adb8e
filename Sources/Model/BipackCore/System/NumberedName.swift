/// A file name with a place for a frame's number, such as `out/%04d.png`.
package struct NumberedName {
    package let folder: String
    /// With the folder.
    package let prefix: String
    package let digits: Int
    package let suffix: String

    /// Fails unless the file's own name holds `%d` or `%04d`. Any other `%`, and any in a folder, is plain.
    package init?(_ path: String) {
        let name = path.fileName
        for percent in name.indices where name[percent] == "%" {
            let rest = name[percent...].dropFirst()
            let width = rest.prefix { $0.isASCII && $0.isNumber }
            guard width.count <= 2, rest.dropFirst(width.count).first == "d" else { continue }
            folder = path.folder
            prefix = folder + name[..<percent]
            digits = Int(width) ?? 0
            suffix = String(rest.dropFirst(width.count + 1))
            return
        }
        return nil
    }

    package func path(of number: Int) -> String {
        prefix + String(repeating: "0", count: max(0, digits - String(number).count)) + String(number) + suffix
    }

    /// In order, those of the names in its folder that it stands for.
    package func numbers(among entries: [String]) -> [Int] { entries.compactMap { number(of: folder + $0) }.sorted() }

    /// Nil unless `path(of:)` gives exactly this path for some number.
    package func number(of path: String) -> Int? {
        let digits = String(decoding: path.utf8.dropFirst(prefix.utf8.count).dropLast(suffix.utf8.count), as: UTF8.self)
        guard let number = Int(digits), (0..<Int.max).contains(number), self.path(of: number) == path else {
            return nil
        }
        return number
    }
}
