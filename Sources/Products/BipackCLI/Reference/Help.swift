private let lineLength = 100

extension Command {
    var help: String {
        let groups = optionGroups.map {
            "\($0.title):\n" + table($0.options.map { ($0.signature, $0.help) }, column: 24)
        }
        let examples = (["Examples:"] + exampleLines).joined(separator: "\n  ")
        return (["Usage: \(usage)"] + paragraphs.map { wrapped($0) } + groups + [examples]).joined(separator: "\n\n")
    }
}

extension Program {
    static let version = "1.1.0"
    static let summary =
        "Bipack composites video: chroma keys, matte videos, layers and mixed sound, exact to the frame."
    static let exitStatuses = "0 done, 2 wrong call or invalid project, 1 any other failure, 130 interrupted."

    static var help: String {
        """
        \(summary)

        Usage: bipack COMMAND [options]

        Commands:
        \(table(commands.map { ($0.name, $0.summary) }, column: 15))

        "bipack COMMAND --help" explains one, and "bipack --version" prints the version.
        Exit status: \(exitStatuses)
        """
    }
}

/// Names at the left, and their texts wrapped in a column.
func table(_ rows: [(name: String, text: String)], column: Int) -> String {
    let indent = String(repeating: " ", count: column)
    return rows.map { name, text in
        let padding = column - 2 - name.count
        return "  " + name + (padding > 1 ? String(indent.prefix(padding)) : "\n" + indent)
            + wrapped(text, indent: indent)
    }.joined(separator: "\n")
}

/// The first line is taken to begin after the indent already.
func wrapped(_ text: String, indent: String = "", width: Int = lineLength) -> String {
    var lines: [String] = []
    for word in text.split(separator: " ") {
        if let last = lines.last, indent.count + last.count + 1 + word.count <= width {
            lines[lines.count - 1] += " " + word
        } else {
            lines.append(String(word))
        }
    }
    return lines.joined(separator: "\n" + indent)
}
