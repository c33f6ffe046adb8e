import BipackProject

extension Command {
    static let manual = Command(
        name: "manual", operands: [], summary: "Prints the man page.", details: "Prints the man page.",
        options: [OptionGroup(title: "Options", options: [.markdown])], examples: ["> bipack.1"]
    ) { call in
        let reference = CommandReference(Program.commands)
        try Terminal.output(call.has(.markdown) ? reference.markdown : reference.manPage)
    }

    static let completions = Command(
        name: "completions", operands: ["SHELL"], summary: "Prints the completions for bash, zsh or fish.",
        details: "Prints the completions for bash, zsh or fish. An installed Bipack has them in place already.",
        options: [], examples: ["bash > bipack.bash"]
    ) { call in
        let shell = try ValueFormat<Shell>.cases.value(of: .string(call.operands[0]), named: "SHELL")
        try Terminal.output(shell.completions(for: Program.commands))
    }
}
