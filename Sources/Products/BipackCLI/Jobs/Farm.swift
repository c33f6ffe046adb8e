import BipackCore
import BipackProject

/// Runs the shards of a job array to their end: shows their progress, and submits again those that are lost.
struct Farm {
    private static let usualShards = 16
    private static let mostTries = 3
    /// Slurm's backup controller takes over after two minutes, by default, and then has to read its state.
    private static let longestSilence = Duration.seconds(300)

    /// A shard that has not done its work yet.
    private struct Unfinished {
        var tries = 0
        /// Whether it is to be submitted. A submission whose answer was lost may have reached Slurm all the same.
        var isDue = true
    }

    let array: JobArray
    private let style: Progress.Style

    /// - Parameter pieces: There are never more shards than these.
    init(_ call: Invocation, pieces: Int) throws {
        guard !(call.operands + call.texts(.data)).contains("-") else {
            throw Problem.invalid("standard input", "cannot be read by the nodes", advice: "save it as a file")
        }
        style = try call.progressStyle()
        // Beside the output, in the nearest folder that exists.
        var parent = String(try call.output.prefix { $0 != "{" }).folder
        while !parent.isEmpty, FileStatus(of: parent) == nil {
            parent = String(parent.dropLast()).folder
        }
        let cores = try call.threads.map { ["--cpus-per-task=\($0)"] } ?? []
        let count = try call.value(.shards, .whole(1...1000)) ?? Self.usualShards
        array = try JobArray(count: min(count, pieces), in: parent, options: cores + call.texts(.sbatch))
        Interruption.onInterrupt(array.close)
    }

    /// Returns once every shard has done its work.
    func run(_ words: [String]) throws {
        var tasks = Dictionary(uniqueKeysWithValues: (0..<array.count).map { ($0, Unfinished()) })
        var progress = Progress(style: style, unit: "shard")
        var notice = WaitingNotice()
        var polls = 0
        var lastAnswer = ContinuousClock.now
        while !tasks.isEmpty {
            do {
                let queued = try polls == 0 ? [:] : array.queued()
                try notice.tell(queued)
                try review(&tasks, queued: queued)
                // A second array would have a throttle of its own.
                if queued.isEmpty || !array.isThrottled { try submitDue(&tasks, words: words) }
                lastAnswer = .now
            } catch let problem as Problem where Slurm.isPassing(problem) && .now - lastAnswer < Self.longestSilence {
                notice.tell(ofSilence: problem)
            }
            let running = tasks.keys.reduce(0) { $0 + min(0.99, array.progress(of: $1)) }
            progress.show(done: Double(array.count - tasks.count) + running, of: array.count)
            polls += 1
            // Polls often at first, and then less often, to spare Slurm's controller.
            if !tasks.isEmpty { sleepThread(for: .milliseconds(min(3000, 250 + 25 * polls))) }
            Interruption.yieldToInterruption()
        }
        array.noteAllEnded()
        Terminal.showStatus("")
    }

    /// Forgets the shards that are done, and marks those that have ended otherwise to be submitted again.
    private func review(_ tasks: inout [Int: Unfinished], queued: [Int: Substring]) throws {
        for (shard, task) in tasks.sorted(by: { $0.key < $1.key }) {
            if task.isDue, queued[shard] != nil || (task.tries == 0 && array.hasStarted(shard)) {
                tasks[shard] = Unfinished(tries: task.tries + 1, isDue: false)
            }
            guard !task.isDue, queued[shard] == nil else { continue }
            guard let cause = try failure(of: shard, after: task.tries) else {
                tasks[shard] = nil
                continue
            }
            tasks[shard]?.isDue = true
            Message(.warning("shard \(shard)", cause, advice: "it is submitted again")).tell()
        }
    }

    private func submitDue(_ tasks: inout [Int: Unfinished], words: [String]) throws {
        let due = tasks.filter(\.value.isDue)
        guard !due.isEmpty else { return }
        try array.submit(due.keys.sorted(), words: words)
        for (shard, task) in due {
            tasks[shard] = Unfinished(tries: task.tries + 1, isDue: false)
        }
    }

    /// Why a shard that has ended should be tried again; nil if it has done its work.
    private func failure(of shard: Int, after tries: Int) throws -> String? {
        let status = array.status(of: shard)
        guard status != 0, status != 1 || array.failedRows(of: shard) == 0 else { return nil }
        let limit = status == nil ? array.exceededLimit(of: shard) : nil
        let messages = array.messages(of: shard)
        let reason = messages.first { $0.severity == .error } ?? messages.last
        let cause =
            status.map { reason?.text ?? "ended with status \($0)" }
            ?? limit.map { "was killed at its \($0) limit" } ?? "was lost"
        // Status 2 is a wrong call, which would fail again. Any other failure may be due to the node.
        guard status != 2, tries < Self.mostTries else {
            let advice =
                limit.map { "ask for more with --sbatch=--\($0 == "time" ? "time" : "mem")=…" }
                ?? "check its time and memory limits, and that the nodes share \(array.folder)"
            throw Problem.failed("shard \(shard)", cause, advice: status == nil ? advice : nil)
        }
        return cause
    }
}
