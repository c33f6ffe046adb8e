import Bipack
import BipackCore
import BipackProject

/// Makes the names of a row's output and report, from the patterns of `-o` and `--report`.
struct OutputNames {
    static let numberName = "row"

    /// The names in OUT that are no variables, and so must be columns.
    let columns: [String]
    private let output: TextTemplate
    /// Nil unless the name of the report differs from row to row.
    private let report: TextTemplate?
    private let template: ProjectTemplate
    private let given: GivenValues
    private let isPicture: Bool

    init(_ call: Invocation, template: ProjectTemplate, given: GivenValues, isPicture: Bool) throws {
        let scope = try template.scope(with: [:])
        let isColumn = { (name: String) in scope.root(of: name) == nil && name != Self.numberName }
        self.template = template
        self.given = given
        self.isPicture = isPicture
        output = try within(Option.output.name) { try TextTemplate(call.output) }
        let columns = output.names.filter(isColumn)
        self.columns = columns
        let pattern = try within(Option.report.name) { try call.text(.report).map(TextTemplate.init) }
        report = pattern?.names.isEmpty == false ? pattern : nil
        if let unknown = pattern?.names.first(where: { isColumn($0) && !columns.contains($0) }) {
            throw Problem.invalid(
                Option.report.name, "\"\(unknown)\" is neither a variable nor in OUT",
                advice: unknown.advice(choosingFrom: template.variables + columns + [Self.numberName]))
        }
        guard pattern == nil || report != nil || !(call.has(.farm) || call.has(.shard)) else {
            throw Problem.invalid(
                Option.report.name, "cannot add up rows that are shared out", advice: "put {{row}} in the name")
        }
    }

    var hasReports: Bool { report != nil }

    func names(ofRow number: Int, with values: [String: JSON]) throws -> (output: String, report: String?) {
        let own = values.filter { !columns.contains($0.key) }
        let scope = try template.scope(with: given.adding(own, from: nil).values)
        func text(of name: String) throws -> String {
            guard scope.root(of: name) == nil else { return try scope.text(of: name) }
            return name == Self.numberName ? "\(number)" : values[name].map { $0.string ?? $0.description } ?? ""
        }
        return try (
            Self.name(output, isPicture: isPicture, text: text),
            report.map { try Self.name($0, isPicture: false, text: text) }
        )
    }

    private static func name(_ pattern: TextTemplate, isPicture: Bool, text: (String) throws -> String) throws -> String
    {
        // In a picture's name, a percent sign could ask for a numbered sequence.
        func part(_ name: String) throws -> String {
            try text(name).asFileName.replacing("%", with: isPicture ? "_" : "%")
        }
        let name = try pattern.filled(with: part)
        let empty = try pattern.names.filter { try part($0).isEmpty }
        guard let first = empty.first else { return name }
        // Without a folder's name the path would lead elsewhere, even to the root, and without a stem it would be hidden.
        let nameless = { (path: String) in
            path.split(separator: "/", omittingEmptySubsequences: false).count { $0.isEmpty || $0.first == "." }
        }
        let whole = try pattern.filled { try empty.contains($0) ? "_" : part($0) }
        guard nameless(name) == nameless(whole), empty.count < pattern.names.count else {
            throw Problem.invalid(first, "is empty, and the output has no name without it")
        }
        return name
    }
}
