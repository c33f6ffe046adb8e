import BipackCore

@main
enum Program {
    static let commands: [Command] = [
        .render, .trim, .join, .key, .matte, .filter, .frame, .sheet, .layout, .probe, .check, .convert, .effects,
        .schema,
        .studio, .batch, .farm,
        .manual, .completions,
    ]

    static func main() {
        MemoryCap.prepareProgram()
        Interruption.watch()
        do {
            guard !CommandLine.arguments.isEmpty else {
                throw Problem.failed(nil, "its arguments cannot be read", advice: "mount /proc")
            }
            try run(Array(CommandLine.arguments.dropFirst()))
            Interruption.yieldToInterruption()
            Interruption.exit(0)
        } catch {
            Interruption.yieldToInterruption()
            Terminal.showStatus("")
            Interruption.exit(report(error))
        }
    }

    private static func run(_ words: [String]) throws {
        let isHelp = { (word: String) in word == "--help" || word == "-h" }
        guard let first = words.first else {
            Terminal.message(help)
            Interruption.exit(2)
        }
        if isHelp(first) || first == "help" {
            return try Terminal.output(words.count > 1 ? command(named: words[1]).help : help)
        }
        guard first != "--version" else { return try Terminal.output("bipack \(version)") }
        Message.style = Invocation.asksForJSONMessages(words) ? .json : .text
        let command = try command(named: first)
        if words.prefix(while: { $0 != "--" }).contains(where: isHelp) {
            return try Terminal.output(command.help)
        }
        try command.run(Invocation(command, words: Array(words.dropFirst())))
    }

    private static func command(named name: String) throws -> Command {
        guard let command = commands.first(where: { $0.name == name }) else {
            guard FileStatus(of: name)?.isRegular != true else {
                throw Problem.invalid(
                    name, "is a file, and a command must come first", advice: "try: bipack render \(name) -o out.mp4")
            }
            throw Problem.invalid(name, "is not a command", advice: name.advice(choosingFrom: commands.map(\.name)))
        }
        return command
    }

    /// Prints the first problem and a count of the others, or all for a program to read. Returns the exit status.
    private static func report(_ error: any Error) -> Int32 {
        let list = error as? ProblemList
        let problems = list?.problems ?? Problems(error).all
        let told = list?.isTold == true ? 0 : list != nil || Message.style == .json ? problems.count : 1
        for problem in problems.prefix(told) {
            Message(problem).tell()
        }
        if list == nil, problems.count > told {
            let more = problems.count == 2 ? "1 more problem" : "\(problems.count - 1) more problems"
            Message(note: "and \(more); bipack check lists them all").tell()
        }
        return problems.contains { $0.kind == .invalid } ? 2 : 1
    }
}

/// Problems that are all to be printed.
struct ProblemList: Error {
    let problems: [Problem]
    /// Whether they have been, so that they only decide the exit status.
    var isTold = false
}
