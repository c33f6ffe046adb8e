import BipackCore

@main
enum Program {
    static let commands: [Command] = [
        .render, .trim, .join, .key, .matte, .filter, .frame, .probe, .check, .effects, .schema, .studio, .batch, .farm,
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

    /// Prints the first problem and a count of the others, and returns the exit status.
    private static func report(_ error: any Error) -> Int32 {
        let listed = (error as? ProblemList)?.problems
        let problems = listed ?? Problems(error).all
        for problem in listed ?? Array(problems.prefix(1)) {
            Terminal.message("bipack: \(problem)")
        }
        if listed == nil, problems.count > 1 {
            let more = problems.count == 2 ? "1 more problem" : "\(problems.count - 1) more problems"
            Terminal.message("bipack: and \(more); bipack check lists them all")
        }
        return problems.contains { $0.kind == .invalid } ? 2 : 1
    }
}

/// Problems that are all to be printed.
struct ProblemList: Error {
    let problems: [Problem]
}
