import Bipack
import BipackCore
import BipackMedia
import BipackProject

/// A template, and the values and the output of each row. The initialiser throws for anything that stops the whole
/// batch.
struct Batch {
    struct Job {
        /// As messages call it.
        let name: String
        let task: Result<Task, Problem>
    }

    struct Task {
        let values: [String: String]
        let output: String
        /// Nil unless each row has a report of its own.
        let report: String?
    }

    private static let numberName = "row"

    let jobs: [Job]
    /// The report that adds up all rows, if that was asked for.
    let report: ReportFile?
    private let isPicture: Bool
    private let template: ProjectTemplate
    private let given: [String: String]
    /// The folder that a cell is relative to when it is a whole file name, as seen from the project.
    private let cellFolder: String

    init(_ call: Invocation) throws {
        guard !["csv", "tsv", "jsonl"].contains(call.operands[0].fileExtension) else {
            throw Problem.invalid(call.operands[0], "is not a project", advice: "usage: \(call.command.usage)")
        }
        template = try ProjectTemplate(at: call.operands[0], in: call.session)
        given = try call.variables
        _ = try template.project(with: given)
        let variables = template.variables
        let defaults = Dictionary(variables.map { ($0.name, $0.defaultValue) }) { $1 }.merging(given) { $1 }
        let pattern = try within(Option.output.name) { try TextTemplate(call.output) }

        let reportPattern = try Self.reportPattern(of: call, knowing: variables.map(\.name) + pattern.names)
        report = try reportPattern == nil ? call.reportFile : nil
        let path = call.operands[1]
        let file = try path == "-" ? InputFile.standardInput() : InputFile(path, allowsPipe: true)
        let rows = try Self.rows(in: file, setting: variables.map(\.name), naming: pattern, for: call)
        let folder = file.status.isRegular ? path.folder : ""
        cellFolder = folder == template.folder ? "" : (folder + ".").realPath?.asFolder ?? folder

        let isPicture = try Container(forOutput: call.output).isImage
        self.isPicture = isPicture
        jobs = rows.enumerated().map { index, row in
            let task = row.values.flatMap { values in
                let known = [Self.numberName: "\(index + 1)"].merging(defaults) { $1 }.merging(values) { $1 }
                let report = reportPattern.map { Self.output($0, with: known, isPicture: false).map(Optional.some) }
                return Self.output(pattern, with: known, isPicture: isPicture).flatMap { output in
                    (report ?? .success(nil)).map {
                        Task(values: values.filter { defaults[$0.key] != nil }, output: output, report: $0)
                    }
                }
            }
            return Job(name: "\(file.name): row \(index + 1) (line \(row.line))", task: task)
        }
        try refuseDuplicateOutputs()
        try refuseBrokenTemplate(in: call.context())
    }

    func project(with values: [String: String]) throws -> Bipack.Project {
        try template.project(with: given.merging(values) { $1 }, folders: values.mapValues { _ in cellFolder })
    }

    func hasOutput(_ job: Job) -> Bool {
        guard let output = try? job.task.get().output else { return false }
        return FileStatus(of: isPicture ? NumberedName(output)?.path(of: 0) ?? output : output) != nil
    }

    /// Nil unless the name of the report differs from row to row.
    private static func reportPattern(of call: Invocation, knowing names: [String]) throws -> TextTemplate? {
        guard let text = call.text(.report) else { return nil }
        let pattern = try within(Option.report.name) { try TextTemplate(text) }
        let known = names + [numberName]
        if let unknown = pattern.names.first(where: { !known.contains($0) }) {
            throw Problem.invalid(
                Option.report.name, "\"\(unknown)\" is neither a variable nor in OUT",
                advice: unknown.advice(choosingFrom: known))
        }
        guard !pattern.names.isEmpty || !(call.has(.farm) || call.has(.shard)) else {
            throw Problem.invalid(
                Option.report.name, "cannot add up rows that are shared out", advice: "put {{row}} in the name")
        }
        return pattern.names.isEmpty ? nil : pattern
    }

    private static func rows(
        in file: InputFile, setting variables: [String], naming pattern: TextTemplate, for call: Invocation
    ) throws -> [RowsFile.Row] {
        let extra = pattern.names.filter { !variables.contains($0) && $0 != numberName }
        let rows = try RowsFile(
            named: file.name, bytes: file.readWhole(), names: variables + extra, warnings: call.session.warnings)
        if let unknown = extra.first(where: { !rows.found.contains($0) }) {
            throw Problem.invalid(
                Option.output.name, "\"\(unknown)\" is neither a variable nor a column",
                advice: unknown.advice(choosingFrom: variables + [numberName]))
        }
        // A variable and a column that are both left over were most likely meant for each other.
        let given = try call.variables
        let unset = variables.filter { !rows.found.contains($0) && given[$0] == nil }
        let unused = rows.otherColumns.union(extra).filter { !$0.isEmpty }.sorted()
        if !unset.isEmpty, !unused.isEmpty {
            call.session.warnings.add(
                file.name, "has no column for \(unset.joined(separator: ", ")), so every row gets the default",
                advice: "rename one of \(unused.prefix(10).joined(separator: ", ")), or use --set")
        }
        return rows.rows
    }

    private static func output(
        _ pattern: TextTemplate, with values: [String: String], isPicture: Bool
    ) -> Result<String, Problem> {
        // In a picture's name, a percent sign could ask for a numbered sequence.
        let part = { (name: String) in (values[name] ?? "").asFileName.replacing("%", with: isPicture ? "_" : "%") }
        let output = pattern.filled(with: part)
        guard let empty = pattern.names.first(where: { part($0).isEmpty }) else { return .success(output) }
        // Without a folder's name the path would lead elsewhere, even to the root, and without a stem it would be hidden.
        let nameless = { (path: String) in
            path.split(separator: "/", omittingEmptySubsequences: false).count { $0.isEmpty || $0.first == "." }
        }
        let whole = pattern.filled { part($0).isEmpty ? "_" : part($0) }
        guard nameless(output) == nameless(whole), pattern.names.contains(where: { !part($0).isEmpty }) else {
            return .failure(.invalid(empty, "is empty, and the output has no name without it"))
        }
        return .success(output)
    }

    private func refuseDuplicateOutputs() throws {
        var owners: [String: Int] = [:]
        for (index, job) in jobs.enumerated() {
            guard let task = try? job.task.get() else { continue }
            for output in [task.output, task.report].compactMap({ $0 }) {
                guard
                    let earlier = owners.updateValue(index, forKey: output.split(separator: "/").joined(separator: "/"))
                else { continue }
                throw Problem.invalid(
                    output, "is the output of both row \(earlier + 1) and row \(index + 1)",
                    advice: "put {{row}} in the name")
            }
        }
    }

    /// A problem that the defaults and every row share is the template's, and is reported once and not for each row.
    private func refuseBrokenTemplate(in context: RenderContext) throws {
        var common: [Problem]?
        for values in jobs.compactMap({ try? $0.task.get().values }) + [[:]] where common != [] {
            var problems = Problems()
            problems.attempt { try project(with: values).checkAndWait(in: context) }
            common = problems.all.filter { $0.kind == .invalid && common?.contains($0) != false }
        }
        if let first = common?.first { throw first }
    }
}
