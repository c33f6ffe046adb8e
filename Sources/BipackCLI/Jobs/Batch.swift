import Bipack
import BipackCore
import BipackEngine
import BipackMedia
import BipackProject

/// A template, and the values and the output of each of its rows. Making it finds all that stops a batch before it starts.
struct Batch {
    struct Job {
        /// As messages call it.
        let name: String
        let task: Result<(values: [String: String], output: String), Problem>
    }

    private static let numberName = "row"

    let jobs: [Job]
    private let isPicture: Bool
    private let template: Document
    private let given: [String: String]
    /// What a cell that is a whole path is relative to, as the project sees it.
    private let cellFolder: String

    init(_ call: Invocation) throws {
        (template, given) = (try Document(at: call.operands[0], library: call.library), try call.variables)
        _ = try template.filling(given)
        let declared = (template.json["variables"]?.members ?? []).map {
            ($0.key, $0.value.string ?? $0.value.description)
        }
        let defaults = Dictionary(declared) { $1 }.merging(given) { $1 }
        let pattern = try within(Option.output.name) { try TextTemplate(call.output) }
        let extra = pattern.names.filter { defaults[$0] == nil && $0 != Self.numberName }

        let path = call.operands[1]
        let file = try path == "-" ? InputFile.standardInput() : InputFile(path, allowsPipe: true)
        let rows = try RowsFile(
            named: file.name, bytes: file.readWhole(), names: declared.map(\.0) + extra, warnings: call.library.warnings
        )
        if let unknown = extra.first(where: { !rows.found.contains($0) }) {
            let advice = unknown.advice(choosingFrom: declared.map(\.0) + [Self.numberName])
            throw Problem.invalid(
                Option.output.name, "\"\(unknown)\" is neither a variable nor a column", advice: advice)
        }
        let folder = file.status.isRegular ? path.folder : ""
        cellFolder = folder == template.folder ? "" : (folder + ".").realPath?.asFolder ?? folder

        let isPicture = try Container(forOutput: call.output).isImage
        self.isPicture = isPicture
        jobs = rows.rows.enumerated().map { index, row in
            let task = row.values.flatMap { values in
                let known = [Self.numberName: "\(index + 1)"].merging(defaults) { $1 }.merging(values) { $1 }
                return Self.output(pattern, with: known, isPicture: isPicture).map {
                    (values: values.filter { defaults[$0.key] != nil }, output: $0)
                }
            }
            return Job(name: "\(file.name): row \(index + 1) (line \(row.line))", task: task)
        }
        try refuseTwins()
        try refuseBrokenTemplate(named: call.operands[0])
    }

    func document(with values: [String: String]) throws -> Document {
        try template.filling(given.merging(values) { $1 }, folders: values.mapValues { _ in cellFolder })
    }

    func hasOutput(_ job: Job) -> Bool {
        guard let output = try? job.task.get().output else { return false }
        return FileStatus(of: isPicture ? NumberedName(output)?.path(of: 0) ?? output : output) != nil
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

    private func refuseTwins() throws {
        var owners: [String: Int] = [:]
        for (index, job) in jobs.enumerated() {
            guard let output = try? job.task.get().output else { continue }
            if let earlier = owners.updateValue(index, forKey: output.split(separator: "/").joined(separator: "/")) {
                throw Problem.invalid(
                    output, "is the output of both row \(earlier + 1) and row \(index + 1)",
                    advice: "put {{row}} in the name")
            }
        }
    }

    /// A mistake that the defaults and every row have alike is the template's, and is not worth telling once a row.
    private func refuseBrokenTemplate(named name: String) throws {
        func mistakes(with values: [String: String]) throws -> [Problem] {
            var problems = Problems()
            _ = BipackProject.Project(try document(with: values).json, problems: &problems)
            return problems.all
        }
        var common = try mistakes(with: [:])
        for case .success(let task) in jobs.lazy.map(\.task) where !common.isEmpty {
            common = common.filter(try mistakes(with: task.values).contains)
        }
        if let first = common.first { throw first.within(name) }
    }
}
