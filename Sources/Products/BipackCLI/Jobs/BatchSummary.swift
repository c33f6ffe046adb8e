import BipackCore
import BipackProject

/// Counts what became of the rows of a batch, and tells it.
struct BatchSummary {
    enum Outcome: String {
        case made, skipped, failed
        /// In a dry run.
        case checked

        var code: String { "row-" + rawValue }
    }

    static let code = "summary"

    private var counts: [String: Int] = [:]
    private(set) var failures: [Message] = []

    /// What is told of a finished row.
    ///
    /// - Parameter problem: Why it has failed.
    static func message(_ outcome: Outcome, of job: Batch.Job, problem: Problem? = nil) -> Message {
        let output = try? job.task.get().output
        let text =
            problem?.within(job.name).description ?? "\(job.name): \(outcome) \(output ?? "")".withVisibleControls
        return Message(
            severity: problem == nil ? .info : .error, code: outcome.code, text: text,
            path: problem.flatMap { Message($0).path },
            details: ["row": JSON(job.number), "output": output.map(JSON.string) ?? .null])
    }

    /// A person is told of a failure at the end, and a program of every row as it comes.
    mutating func add(_ row: Message) {
        counts[row.code, default: 0] += 1
        if row.severity == .error { failures.append(row) }
        if Message.style == .json { row.tell() }
    }

    /// Tells the counts and why each row failed, and throws if any did.
    func finish(isDry: Bool = false) throws {
        let outcomes: [Outcome] = [isDry ? .checked : .made, .skipped, .failed]
        let figures = outcomes.map { (name: $0.rawValue, count: counts[$0.code] ?? 0) }
        var summary = Message(note: figures.map { "\($0.count) \($0.name)" }.joined(separator: ", "), code: Self.code)
        summary.details = .object(figures.map { JSON.Member($0.name, JSON($0.count)) })
        tellFailures()
        summary.tell()
        guard !failures.isEmpty else { return }
        throw Problem.failed(
            nil, "\(failures.count) of \(counts.values.reduce(0, +)) rows failed",
            advice: "mend them without moving any row, and run again with --skip-existing")
    }

    /// In the order of the rows.
    func tellFailures() {
        guard Message.style == .text else { return }
        for failure in failures.sorted(by: { $0.details["row"]?.double ?? 0 < $1.details["row"]?.double ?? 0 }) {
            failure.tell()
        }
    }
}
