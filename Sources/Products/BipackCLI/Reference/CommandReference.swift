/// The reference of the commands, as a page of the manual and as a man page. What several share is told once.
struct CommandReference {
    private let commands: [Command]
    private let shared = OptionGroup.export

    init(_ commands: [Command]) { self.commands = commands }

    var markdown: String {
        var blocks = [
            "# Commands", "<!-- Made by `make docs` from the command table in Sources/Products/BipackCLI. -->",
            "[The command line](command-line.md) has the output formats and the exit statuses.",
        ]
        for command in commands {
            blocks += ["## \(command.name)", "`\(command.usage)`"] + command.paragraphs.map { wrapped($0) }
            blocks += markdownTable(ownOptions(of: command))
            blocks += exports(command) ? ["It also takes the [options of every export](#options-of-every-export)."] : []
            blocks.append("```sh\n\(command.exampleLines.joined(separator: "\n"))\n```")
        }
        blocks.append("## Options of every export")
        blocks += shared.flatMap { ["### \($0.title)"] + markdownTable($0.options) }
        blocks += ["## Options of every command"] + markdownTable(OptionGroup.everyCommand.options)
        return blocks.joined(separator: "\n\n")
    }

    var manPage: String {
        var lines = [
            ".TH BIPACK 1 \"\" \"Bipack \(Program.version)\"", ".SH NAME", "bipack \\- a video compositor",
            ".SH SYNOPSIS", ".B bipack", "COMMAND [options]", ".SH DESCRIPTION", roff(Program.summary), ".SH COMMANDS",
        ]
        for command in commands {
            let notes = command.paragraphs + (exports(command) ? ["It also takes the options of every export."] : [])
            lines += [".SS \(roff(command.usage))"] + notes.flatMap { [".PP", roff($0)] }
            lines += roffList(ownOptions(of: command))
            lines += [".PP", ".EX"] + command.exampleLines.map(roff) + [".EE"]
        }
        lines.append(".SH OPTIONS OF EVERY EXPORT")
        lines += shared.flatMap { [".SS \($0.title)"] + roffList($0.options) }
        lines += [".SH OPTIONS OF EVERY COMMAND"] + roffList(OptionGroup.everyCommand.options)
        lines += [".SH EXIT STATUS", Program.exitStatuses, ".SH SEE ALSO", "The manual, in share/doc/bipack."]
        return lines.joined(separator: "\n")
    }

    private func markdownTable(_ options: [Option]) -> [String] {
        let rows = options.map { "| `\($0.signature.replacing("|", with: "\\|"))` | \($0.help) |" }
        return rows.isEmpty ? [] : [(["| option | |", "|---|---|"] + rows).joined(separator: "\n")]
    }

    private func roffList(_ options: [Option]) -> [String] {
        options.flatMap { [".TP", ".B \(roff($0.signature))", roff($0.help)] }
    }

    private func exports(_ command: Command) -> Bool { command.allOptions.contains(.output) }

    private func ownOptions(of command: Command) -> [Option] {
        command.options.flatMap(\.options).filter { !exports(command) || !shared.flatMap(\.options).contains($0) }
    }

    /// Nothing in it is read as a request, and what must be typed can be copied.
    private func roff(_ text: String) -> String {
        let signs: [Character: String] = ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq"]
        let escaped = text.unicodeScalars.map { scalar in
            let code = String(0x10000 + scalar.value, radix: 16, uppercase: true).dropFirst()
            return signs[Character(scalar)] ?? (scalar.isASCII ? String(scalar) : "\\[u\(code)]")
        }
        return "\\&" + escaped.joined()
    }
}
