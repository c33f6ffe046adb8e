/// One command of the program. The table drives parsing, help, the manual and the shells' completions alike.
struct Command: Sendable {
    let name: String
    let operands: [String]
    /// One line, for the list of commands.
    let summary: String
    /// Paragraphs for the command's own help, one a line.
    let details: String
    let options: [OptionGroup]
    /// What follows its name.
    let examples: [String]
    let run: @Sendable (Invocation) throws -> Void

    /// With those that every command takes.
    var optionGroups: [OptionGroup] { options + [.everyCommand] }
    var allOptions: [Option] { optionGroups.flatMap(\.options) }
    var paragraphs: [String] { details.split(separator: "\n").map(String.init) }
    var exampleLines: [String] { examples.map { "bipack \(name)" + ($0.isEmpty ? "" : " " + $0) } }

    var usage: String {
        let output = allOptions.first { $0.short == "-o" }.map { ["-o \($0.value ?? "")"] } ?? []
        let others = options.flatMap(\.options).count > output.count ? ["[options]"] : []
        return (["bipack", name] + operands + output + others).joined(separator: " ")
    }
}

struct OptionGroup: Sendable {
    let title: String
    let options: [Option]

    static let everyCommand = OptionGroup(title: "Every command", options: [.messages])
}

struct Option: Equatable, Sendable {
    /// With its dashes.
    let name: String
    let short: String?
    /// What its value is called in help; nil for a switch.
    let value: String?
    /// The values that a shell offers.
    let choices: [String]
    let help: String

    init(_ name: String, short: String? = nil, _ value: String? = nil, choices: [String] = [], help: String) {
        self.name = name
        self.short = short
        self.value = value
        self.choices = choices
        self.help = help
    }

    static let messages = Option(
        "--messages", "STYLE", choices: Message.Style.names,
        help: "text, or json for a line of JSON for each warning and error, and for each row of a batch.")

    var names: [String] { (short.map { [$0] } ?? []) + [name] }
    var signature: String { names.joined(separator: ", ") + (value.map { " " + $0 } ?? "") }
}

extension CaseIterable where Self: RawRepresentable<String> {
    static var names: [String] { allCases.map(\.rawValue) }
}
