import Bipack
import BipackCore
import BipackProject

/// A command as it was typed.
struct Invocation {
    let command: Command
    private(set) var operands: [String] = []
    private var values: [String: [String]] = [:]
    /// The media of this run. Warnings are printed as they come.
    private(set) var session = MediaSession(warnings: Warnings { Message($0).tell() })

    init(_ command: Command, words: [String]) throws {
        self.command = command
        var words = words[...]
        while let word = words.popFirst() {
            if word == "--" {
                operands += words
                break
            } else if word.hasPrefix("-"), word != "-" {
                try take(word, from: &words)
            } else {
                operands.append(word)
            }
        }
        try checkOperands()
        Message.style = try value(.messages, .cases) ?? .text
        if let folder = text(.root) {
            session = MediaSession(
                warnings: session.warnings, root: try within(Option.root.name) { try RootFolder(folder) })
        }
        text(.cache).map(session.keepScans)
    }

    /// It is asked before the words are read, so that a mistake in them is told in that style too.
    static func asksForJSONMessages(_ words: [String]) -> Bool {
        let name = Option.messages.name
        let options = words.prefix { $0 != "--" }
        return options.contains("\(name)=json") || options.contains([name, "json"])
    }

    /// The same call, whose warnings are only collected.
    var quiet: Invocation {
        get throws {
            var call = self
            call.session = MediaSession(warnings: Warnings(), root: try text(.root).map(RootFolder.init))
            return call
        }
    }

    func has(_ option: Option) -> Bool { values[option.name] != nil }

    /// If the option was given more than once, the last counts.
    func text(_ option: Option) -> String? { values[option.name]?.last }

    func texts(_ option: Option) -> [String] { values[option.name] ?? [] }

    /// An option's value, read as the same value would be in a project.
    func value<Value>(_ option: Option, _ format: ValueFormat<Value>) throws -> Value? {
        try text(option).map { try format.value(of: JSON(typed: $0), named: option.name) }
    }

    /// The words that would make this call again, without some options.
    func words(without left: [Option]) -> [String] {
        let kept = values.filter { name, _ in !left.contains { $0.name == name } }.sorted { $0.key < $1.key }
        return kept.flatMap { name, texts in texts.isEmpty ? [name] : texts.map { "\(name)=\($0)" } } + ["--"]
            + operands
    }

    var helpHint: String { "see bipack \(command.name) --help" }

    private mutating func take(_ word: String, from words: inout ArraySlice<String>) throws {
        let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        let options = command.allOptions
        guard let option = options.first(where: { $0.names.contains(parts[0]) }) else {
            let nearest = parts[0].nearest(in: options.map(\.name)).map { "did you mean \($0)?" }
            throw Problem.invalid(parts[0], "is not an option of \(command.name)", advice: nearest ?? helpHint)
        }
        guard let valueName = option.value else {
            guard parts.count == 1 else { throw Problem.invalid(option.name, "takes no value") }
            values[option.name] = []
            return
        }
        let isForgotten = parts.count == 1 && options.contains { $0.names.contains(words.first ?? "") }
        guard !isForgotten, let value = parts.count == 2 ? parts[1] : words.popFirst(), !value.isEmpty else {
            let hint =
                valueName == "COLOR" ? "a # starts a comment in the shell, so put the colour in quotes" : helpHint
            throw Problem.invalid(parts[0], "needs a value, \(valueName)", advice: hint)
        }
        values[option.name, default: []].append(value)
    }

    private func checkOperands() throws {
        let wanted = command.operands
        if let missing = wanted.dropFirst(operands.count).first, !missing.hasPrefix("[") {
            throw Problem.invalid(command.name, "\(missing) is missing", advice: "usage: \(command.usage)")
        }
        if operands.count > wanted.count, wanted.last?.hasSuffix("…") != true {
            throw Problem.invalid(operands[wanted.count], "is one argument too many", advice: "usage: \(command.usage)")
        }
    }
}
