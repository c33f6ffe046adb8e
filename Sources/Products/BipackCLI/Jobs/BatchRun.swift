import Bipack
import BipackCore

/// Exports the rows of a batch on this machine, several at once, so that the start and the end of one leave no core idle.
final class BatchRun: Sendable {
    private struct State: Sendable {
        var progress: Progress
        var finished = 0
        /// How far each row that is under way has come.
        var running: [Int: Double] = [:]
        var summary = BatchSummary()
        /// Kept only if they are to be added up.
        var reports: [ExportReport] = []
    }

    /// Trimming looks at the whole cache, which is too slow to do after every row.
    private static let rowsBetweenTrims = 50

    private let batch: Batch
    private let cache: ExportCache?
    private let cacheLimit: Int
    private let jobs: [Batch.Job]
    private let settings: ExportSettings
    private let context: RenderContext
    private let rowsAtOnce: Int
    private let isDry: Bool
    private let state: Locked<State>

    init(_ batch: Batch, call: Invocation) throws {
        let skipsExisting = call.has(.skipExisting)
        self.batch = batch
        isDry = call.has(.dryRun)
        var summary = BatchSummary()
        jobs = (try call.shard?.share(of: batch.jobs) ?? batch.jobs).filter { job in
            let isSkipped = skipsExisting && batch.hasOutput(job)
            if isSkipped { summary.add(BatchSummary.message(.skipped, of: job)) }
            return !isSkipped
        }
        var settings = try call.exportSettings()
        var context = try call.context()
        let threads = context.threads ?? usableCores
        rowsAtOnce = threads == 1 ? 1 : min(max(1, jobs.count), max(2, threads / 4))
        settings.shard = nil
        context.threads = min(threads, 2 * threads / rowsAtOnce)
        cache = isDry ? nil : settings.cacheFolder.map(ExportCache.init)
        cacheLimit = settings.cacheLimit
        settings.cacheLimit = .max
        self.settings = settings
        self.context = context
        state = Locked(State(progress: Progress(style: try call.progressStyle(), unit: "row"), summary: summary))
        Interruption.onInterrupt { [state] in state.withLock { $0.summary }.tellFailures() }
        Interruption.onInterrupt(call.session.cancel)
    }

    /// Ends with a summary, and throws if any row has failed.
    func run() throws {
        ThreadPool(size: rowsAtOnce).run(jobs.count) { index, _ in self.run(index) }
        cache?.trim(to: cacheLimit)
        Terminal.showStatus("")
        if !isDry { try batch.report?.write(state.withLock { $0.reports }) }
        try state.withLock { $0.summary }.finish(isDry: isDry)
    }

    private func run(_ index: Int) {
        var problems = Problems()
        problems.attempt { try run(jobs[index].task.get(), index: index) }
        Interruption.yieldToInterruption()
        let outcome: BatchSummary.Outcome = problems.all.isEmpty ? isDry ? .checked : .made : .failed
        update {
            $0.running[index] = nil
            $0.finished += 1
            $0.summary.add(BatchSummary.message(outcome, of: jobs[index], problem: problems.all.first))
        }
        if (index + 1).isMultiple(of: Self.rowsBetweenTrims) { cache?.trim(to: cacheLimit) }
    }

    private func run(_ task: Batch.Task, index: Int) throws {
        let project = try batch.project(with: task.values)
        var settings = settings
        settings.otherOutputs = task.report.map { [$0] } ?? settings.otherOutputs
        guard !isDry else {
            try blocking { [self, settings] in
                try await project.checkExport(toPath: task.output, frameAt: batch.time, settings: settings, in: context)
            }
            return try Terminal.output(task.output.withVisibleControls)
        }
        let report = try blocking { [self, settings] in
            try await project.export(toPath: task.output, frameAt: batch.time, settings: settings, in: context) {
                progress in
                self.update { $0.running[index] = min(progress.fraction, 0.99) }
            }
        }
        try task.report.map { try ReportFile($0, beside: task.output).write([report]) }
        if batch.report != nil { state.withLock { $0.reports.append(report) } }
    }

    private func update(_ change: (inout State) -> Void) {
        state.withLock { state in
            change(&state)
            let done = state.running.values.reduce(Double(state.finished), +)
            state.progress.show(done: done, of: jobs.count, failed: state.summary.failures.count)
        }
    }
}
