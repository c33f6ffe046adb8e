import BipackCore
import BipackProject

/// Runs the shards of a job array to their end: shows their progress, and submits again those that are lost.
struct Farm {
    private static let usualShards = 16
    private static let mostTries = 3
    /// A controller that is restarting may not answer for a while.
    private static let mostFailedPolls = 20
    /// Slurm accepts a job that asks for more than its partition has, and lets it wait for ever.
    private static let permanentReasons: Set<Substring> = [
        "PartitionConfig", "PartitionNodeLimit", "PartitionTimeLimit", "BadConstraints",
    ]

    let array: JobArray
    private let style: Progress.Style

    /// - Parameter pieces: There are never more shards than these.
    init(_ call: Invocation, pieces: Int) throws {
        guard !call.operands.contains("-") else {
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
        var tries = Dictionary(uniqueKeysWithValues: (0..<array.count).map { ($0, 1) })
        var progress = Progress(style: style, unit: "shard")
        var polls = 0
        var failedPolls = 0
        try array.submit(Array(0..<array.count), words: words)
        while !tries.isEmpty {
            polls += 1
            // Polls often at first, and then less often, to spare Slurm's controller.
            sleepThread(for: .milliseconds(min(3000, 250 + 25 * polls)))
            Interruption.yieldToInterruption()
            do {
                try poll(at: &tries, words: words)
                failedPolls = 0
            } catch let problem as Problem where problem.isOfSlurm && failedPolls < Self.mostFailedPolls {
                failedPolls += 1
            }
            let running = tries.keys.reduce(0) { $0 + min(0.99, array.progress(of: $1)) }
            progress.show(done: Double(array.count - tries.count) + running, of: array.count)
        }
        Terminal.showStatus("")
    }

    /// Forgets the shards that are done, and submits again those that have ended otherwise.
    private func poll(at tries: inout [Int: Int], words: [String]) throws {
        let queued = try array.queued()
        if let reason = queued.values.first(where: Self.permanentReasons.contains) {
            throw Problem.failed(
                nil, "Slurm can never start the shards (\(reason))", advice: "ask for less with --threads or --sbatch")
        }
        var lost: [(shard: Int, cause: String)] = []
        for (shard, count) in tries.sorted(by: { $0.key < $1.key }) where queued[shard] == nil {
            if let cause = try failure(of: shard, after: count) {
                lost.append((shard, cause))
            } else {
                tries[shard] = nil
            }
        }
        guard !lost.isEmpty else { return }
        try array.submit(lost.map(\.shard), words: words)
        for (shard, cause) in lost {
            tries[shard]? += 1
            let warning = Problem.warning("shard \(shard)", cause, advice: "it is submitted again")
            Terminal.message("bipack: warning: \(warning)")
        }
    }

    /// Why a shard that has ended should be tried again; nil if it has done its work.
    private func failure(of shard: Int, after tries: Int) throws -> String? {
        let status = array.status(of: shard)
        guard status != 0, status != 1 || array.failedRows(of: shard) == 0 else { return nil }
        let cause = status.map { array.messages(of: shard).last ?? "ended with status \($0)" } ?? "was lost"
        // Status 2 is a wrong call, which would fail again. Any other failure may be due to the node.
        guard status != 2, tries < Self.mostTries else {
            let advice =
                status == nil ? "check its time and memory limits, and that the nodes share \(array.folder)" : nil
            throw Problem.failed("shard \(shard)", cause, advice: advice)
        }
        return cause
    }
}

extension Problem {
    fileprivate var isOfSlurm: Bool { subjects == ["squeue"] || subjects == ["sbatch"] }
}
