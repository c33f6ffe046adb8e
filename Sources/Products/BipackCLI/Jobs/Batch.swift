import Bipack
import BipackCore
import BipackMedia
import BipackProject

/// A template, and the values and the output of each row. The initialiser throws for anything that stops the whole
/// batch.
struct Batch {
    struct Job {
        /// From 1.
        let number: Int
        /// As messages call it.
        let name: String
        let task: Result<Task, Problem>
    }

    struct Task {
        let values: [String: JSON]
        let output: String
        /// Nil unless each row has a report of its own.
        let report: String?
    }

    let jobs: [Job]
    /// The report that adds up all rows, if that was asked for.
    let report: ReportFile?
    /// Of the one frame that is written of each row, if that was asked for.
    let time: MediaTime?
    private let isPicture: Bool
    private let template: ProjectTemplate
    private let given: GivenValues
    /// The folder that a cell is relative to when it is a whole file name, as seen from the project.
    private let cellFolder: String

    init(_ call: Invocation) throws {
        guard !["csv", "tsv", "jsonl"].contains(call.operands[0].fileExtension) else {
            throw Problem.invalid(call.operands[0], "is not a project", advice: "usage: \(call.command.usage)")
        }
        template = try ProjectTemplate(at: call.operands[0], in: call.session)
        given = try call.values(for: template)
        _ = try template.scope(with: given.values)
        time = try call.moments.last
        isPicture = try Container(forOutput: call.output).isImage
        guard time == nil || isPicture else {
            throw Problem.invalid(Option.at.name, "makes pictures", advice: "write .png or .jpg, or leave it out")
        }
        let names = try OutputNames(call, template: template, given: given, isPicture: isPicture)
        report = try names.hasReports ? nil : call.reportFile
        let file = try InputFile.operand(call.operands[1])
        cellFolder = template.folder(of: file)
        let variables = template.variables
        let rows = try Self.rows(in: file, setting: variables, given: given, naming: names.columns, for: call)
        jobs = rows.enumerated().map { index, row in
            let task = Result {
                let values = try row.values.get()
                let (output, report) = try names.names(ofRow: index + 1, with: values)
                return Task(values: values.filter { variables.contains($0.key) }, output: output, report: report)
            }
            return Job(
                number: index + 1, name: "\(file.name): row \(index + 1) (line \(row.line))",
                task: task.mapError { Problems($0).all[0] })
        }
        try refuseDuplicateOutputs()
        try refuseBrokenTemplate(in: call.context())
    }

    func project(with values: [String: JSON]) throws -> Bipack.Project {
        try template.project(with: given.adding(values, from: cellFolder))
    }

    func hasOutput(_ job: Job) -> Bool {
        guard let output = try? job.task.get().output else { return false }
        return FileStatus(of: isPicture && time == nil ? NumberedName(output)?.path(of: 0) ?? output : output) != nil
    }

    /// - Parameter extra: The columns that only the outputs' names use.
    private static func rows(
        in file: InputFile, setting variables: [String], given: GivenValues, naming extra: [String],
        for call: Invocation
    ) throws -> [RowsFile.Row] {
        let rows = try RowsFile(
            named: file.name, bytes: file.readWhole(), names: variables + extra, warnings: call.session.warnings)
        if let unknown = extra.first(where: { !rows.columns.found.contains($0) }) {
            throw Problem.invalid(
                Option.output.name, "\"\(unknown)\" is neither a variable nor a column",
                advice: unknown.advice(choosingFrom: variables + [OutputNames.numberName]))
        }
        // A variable and a column that are both left over were most likely meant for each other.
        let unset = variables.filter { !rows.columns.found.contains($0) && given.values[$0] == nil }
        let unused = rows.columns.others.union(extra).filter { !$0.isEmpty }.sorted()
        if !unset.isEmpty, !unused.isEmpty {
            call.session.warnings.add(
                file.name, "has no column for \(unset.joined(separator: ", ")), so every row gets the default",
                advice: "rename one of \(unused.prefix(10).joined(separator: ", ")), or use --set")
        }
        return rows.rows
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
