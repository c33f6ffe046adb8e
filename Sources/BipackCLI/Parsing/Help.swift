private let lineLength = 100

extension Command {
    var usage: String {
        let all = options.flatMap(\.options)
        let output = all.first { $0.short == "-o" }.map { ["-o \($0.value ?? "")"] } ?? []
        return (["bipack", name] + operands + output + (all.count > output.count ? ["[options]"] : [])).joined(
            separator: " ")
    }

    var help: String {
        let groups = options.map { group in
            let rows = group.options.map { option in
                (
                    [option.short.map { $0 + "," }, option.name, option.value].compactMap { $0 }.joined(separator: " "),
                    option.help
                )
            }
            return "\(group.title):\n" + table(rows, column: 24)
        }
        let paragraphs = details.split(separator: "\n").map { wrapped(String($0)) }
        let examples = "Examples:\n" + examples.map { "  bipack \(name) \($0)" }.joined(separator: "\n")
        return (["Usage: \(usage)"] + paragraphs + groups + [examples]).joined(separator: "\n\n")
    }
}

/// What `bipack --help` prints.
func overview(of commands: [Command]) -> String {
    """
    Bipack composites video: chroma keys, matte videos, layers and mixed sound, exact to the frame.

    Usage: bipack COMMAND [options]

    Commands:
    \(table(commands.map { ($0.name, $0.summary) }, column: 11))

    "bipack COMMAND --help" explains one. Exit status: 0 done, 2 wrong call or invalid project,
    1 any other failure, 130 interrupted.
    """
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
func wrapped(_ text: String, indent: String = "") -> String {
    var lines: [String] = []
    for word in text.split(separator: " ") {
        if let last = lines.last, indent.count + last.count + 1 + word.count <= lineLength {
            lines[lines.count - 1] += " " + word
        } else {
            lines.append(String(word))
        }
    }
    return lines.joined(separator: "\n" + indent)
}
